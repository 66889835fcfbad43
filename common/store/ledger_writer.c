#include "common/store/ledger_writer.h"

#include "common/rules/quest_flags.h"
#include "common/store/gazetteer.h"
#include "common/store/ledger_builds.h"
#include "common/store/ledger_definitions.h"
#include "common/store/ledger_edits.h"
#include "common/store/ledger_flag_tables.h"
#include "common/store/ledger_import.h"
#include "common/store/ledger_tables.h"

static seconds deadline_of(seconds left, seconds counted_from) {
    return contract_timer_is_running(left) ? counted_from + left : left > 0 ? NEVER : 0;
}

// `known` may be NULL.
static ledger_contract to_keep(const held_contract *held, const dat_contract *known) {
    ledger_contract kept = known ? ledger_definitions_of(known) : (ledger_contract){.id = held->id};
    kept.stage = held->stage;
    kept.done_at = deadline_of(held->done_in, held->arrived);
    kept.repeats_at = deadline_of(held->repeats_in, held->arrived);
    kept.arrived = held->arrived;
    return kept;
}

write_ledger_request ledger_update_of(const app_state *s, const dat_contract_table *table, arena *memory) {
    const connection_state *c = s->connection;
    ledger_contract *kept = arena_take(memory, s->contracts.count, sizeof *kept);
    for (size_t i = 0; i < s->contracts.count; i++)
        kept[i] = to_keep(s->contracts.rows[i], dat_contract_find(table, s->contracts.rows[i]->id));
    kill_task *tasks = arena_take(memory, s->kill_tasks.count, sizeof *tasks);
    for (size_t i = 0; i < s->kill_tasks.count; i++) tasks[i] = *s->kill_tasks.rows[i];
    quest_timer *timers = arena_take(memory, s->timers.count, sizeof *timers);
    for (size_t i = 0; i < s->timers.count; i++) timers[i] = *s->timers.rows[i];
    const object_looks *looks = state_find(s, PART_looks, c->character);
    return (write_ledger_request){.server = c->server,
                                  .account = c->account,
                                  .character_id = c->character,
                                  .character = c->character_name,
                                  .contracts = {kept, s->contracts.count},
                                  .kill_tasks = {tasks, s->kill_tasks.count},
                                  .timers = {timers, s->timers.count},
                                  .looks = looks ? *looks : (object_looks){0},
                                  .sighting = recover_sighting_of(s, memory)};
}

write_flags_request ledger_flags_update_of(const app_state *s, const dat_contract_table *table,
                                           arena *memory) {
    const connection_state *c = s->connection;
    quest_flag *flags = arena_take(memory, s->flags.count, sizeof *flags);
    for (size_t i = 0; i < s->flags.count; i++) flags[i] = *s->flags.rows[i];
    size_t most = table ? table->count : 0;
    ledger_contract *definitions = arena_take(memory, most, sizeof *definitions);
    size_t count = 0;
    for (size_t i = 0; i < most; i++) {
        if (!quest_flags_derive(&table->items[i], quest_flags_of_state(s), 0, &(tracker){0})) continue;
        definitions[count] = ledger_definitions_of(&table->items[i]);
        count++;
    }
    return (write_flags_request){.server = c->server,
                                 .account = c->account,
                                 .character_id = c->character,
                                 .character = c->character_name,
                                 .flags = {flags, s->flags.count},
                                 .listed = s->quests->listed,
                                 .server_clock = quest_flags_server_time(s->quests, 0, 0),
                                 .command_off = s->quests->command_off,
                                 .definitions = {definitions, count}};
}

typedef struct {
    const message *what;
    failure *refusal;
    bool importing;
    ledger_import import;
} ledger_change;

static void apply_change(database *db, void *user) {
    ledger_change *change = user;
    ledger_boot boot = ledger_boot_now();
    ledger_clock_follow(db, &boot);
    if (change->importing) {
        ledger_import_free(&change->import);
        change->import = ledger_import_scan(NULL, 0);
        ledger_import_apply(&change->import, db);
    }
    change->refusal->text[0] = '\0';
    if (change->what->type == REQUEST_write_ledger)
        ledger_tables_put(db, change->what->write_ledger, clock_wall(), &boot);
    else if (change->what->type == REQUEST_write_flags)
        ledger_flag_tables_put(db, change->what->write_flags, &boot);
    else if (change->what->type == REQUEST_write_plan)
        ledger_builds_put_plan(db, change->what->write_plan, &boot);
    else if (change->what->type == REQUEST_write_gazetteer)
        gazetteer_put(db, change->what->write_gazetteer, clock_wall());
    else
        ledger_edits_apply(db, change->what, change->refusal);
}

static bool commit_change(ledger_writer *w, const message *what, failure *why) {
    ledger_change change = {.what = what, .refusal = &w->refusal, .importing = !w->imported};
    database_status status = database_write(
        &(database_write_desc){
            .change = apply_change, .user = &change, .patience = w->patience, .notice = &w->notice},
        why);
    w->busy = status == DATABASE_BUSY;
    if (status == DATABASE_OK) {
        w->imported = true;
        ledger_import_remove_files(&change.import);
        if (change.import.problems)
            failure_set(&w->notice, "%s%s%s", w->notice.text, w->notice.text[0] ? "\n" : "",
                        change.import.problems);
    }
    ledger_import_free(&change.import);
    return status == DATABASE_OK;
}

bool ledger_store(ledger_writer *w, const write_ledger_request *update, failure *why) {
    return commit_change(w, &(message){.type = REQUEST_write_ledger, .body = update}, why);
}

bool ledger_store_flags(ledger_writer *w, const write_flags_request *update, failure *why) {
    return commit_change(w, &(message){.type = REQUEST_write_flags, .body = update}, why);
}

bool ledger_store_plan(ledger_writer *w, const write_plan_request *update, failure *why) {
    return commit_change(w, &(message){.type = REQUEST_write_plan, .body = update}, why);
}

bool ledger_store_gazetteer(ledger_writer *w, const write_gazetteer_request *update, failure *why) {
    return commit_change(w, &(message){.type = REQUEST_write_gazetteer, .body = update}, why);
}

bool ledger_edit(ledger_writer *w, const message *command, failure *why) {
    return commit_change(w, command, why);
}

bool ledger_forget(ledger_writer *w, const char *server, uint32_t id, failure *why) {
    return commit_change(w, command_of(forget_character, .server = server, .id = id), why);
}
