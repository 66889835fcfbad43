#include "scripts/accounts/jobs.h"

#include "common/base/files.h"
#include "common/dat/locate.h"
#include "common/store/account_process.h"
#include "common/store/database.h"
#include "common/store/settings.h"
#include "scripts/accounts/keyring.h"
#include "scripts/accounts/playing.h"

static const seconds LEDGER_PATIENCE = 2;

static void list_realm_accounts(const char *realm, account_job_done_event *answer, arena *memory) {
    VECTOR(realm_account) found = {0};
    database db = {0};
    database_begin_read(&db, LEDGER_PATIENCE);
    sqlite3_stmt *query = database_query(
        &db, "SELECT DISTINCT account FROM characters WHERE server = ? AND account <> '' ORDER BY account",
        SQL_VALUES(SQL_TEXT(realm)));
    while (database_next(&db, query))
        vector_push(&found, (realm_account){.account = database_text(query, 0, memory)});
    database_end_read(&db);
    database_close(&db);
    realm_account *kept = arena_take(memory, found.count + 1, sizeof *kept);
    for (size_t i = 0; i < found.count; i++) kept[i] = found.items[i];
    answer->realm_accounts.items = kept;
    answer->realm_accounts.count = found.count;
    vector_free(&found);
}

// The folder that an account logged in with; if that is gone, the player's usual one, or none.
static const char *find_game_data(const char *last_used, arena *memory) {
    if (last_used[0] && file_exists(dat_folder_on_disk(last_used).text)) return last_used;
    settings saved;
    file_path found;
    settings_load(&saved, memory, &(failure){0});
    if (!dat_locate(saved.dat_dir, &found, &(failure){0})) return "";
    return arena_format(memory, "%s", dat_folder_as_text(found.text).text);
}

static bool list(const account_job *job, account_job_done_event *answer, arena *memory, failure *why) {
    if (job->server[0]) list_realm_accounts(job->server, answer, memory);
    remembered_accounts all;
    bool listed = keyring_list(&all, memory, why);
    remembered_account *with_data = arena_take(memory, all.accounts.count + 1, sizeof *with_data);
    for (size_t i = 0; i < all.accounts.count; i++) {
        with_data[i] = all.accounts.items[i];
        with_data[i].dat_dir = find_game_data(with_data[i].dat_dir, memory);
    }
    answer->remembered.items = with_data;
    answer->remembered.count = all.accounts.count;
    return listed;
}

static bool look_up(const account_job *job, account_job_done_event *answer, arena *memory, failure *why) {
    const char *password = keyring_look_up(job->address, job->account, memory, why);
    if (password) answer->password = password;
    return password != NULL;
}

// The check comes last, since the keyring may wait a long time for the player.
static bool prepare(const account_job *job, account_job_done_event *answer, arena *memory, failure *why) {
    bool found = job->open || look_up(job, answer, memory, why);
    answer->playing = playing_find(job, memory);
    if (answer->playing[0]) answer->password = "";
    return found;
}

static bool run(const run_account_job_request *request, account_job_done_event *answer, arena *memory,
                failure *why) {
    const account_job *job = &request->job;
    remembered_account login = {.address = job->address, .account = job->account, .dat_dir = job->dat_dir};
    switch (job->task) {
    case ACCOUNT_TASK_LIST: return list(job, answer, memory, why);
    case ACCOUNT_TASK_PREPARE: return prepare(job, answer, memory, why);
    case ACCOUNT_TASK_LOOK_UP: return look_up(job, answer, memory, why);
    case ACCOUNT_TASK_STORE: return keyring_store(&login, request->password, memory, why);
    case ACCOUNT_TASK_FORGET: return keyring_forget(job->address, job->account, memory, why);
    case ACCOUNT_TASK_NONE: break;
    }
    return failed(why, "The accounts program is of another version of Arwic. Start Arwic again.");
}

account_job_done_event jobs_run(const run_account_job_request *request, arena *memory) {
    account_job_done_event answer = account_process_failure(request->job.task, request->job.number, "");
    failure why;
    if (!run(request, &answer, memory, &why)) answer.problem = arena_format(memory, "%s", why.text);
    return answer;
}
