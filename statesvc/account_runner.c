#include "statesvc/account_runner.h"

#include "common/base/waker.h"
#include "common/store/presence.h"

static const seconds EXIT_PATIENCE = 2;

static void forget_password(account_runner *r) {
    if (r->password) explicit_bzero(r->password, strlen(r->password));
    free(r->password);
    r->password = NULL;
}

void account_runner_note_login(account_runner *r, const login_command *login) {
    forget_password(r);
    if (login->remember_password) r->password = memory_copy_text(login->password);
}

// A write that fails is tried again at the next call.
void account_runner_publish_presence(account_runner *r, const core *c) {
    const app_state *own = sessions_own(&c->machine->sessions);
    uint64_t version =
        own->versions[PART_connection] + own->versions[PART_relay] + own->versions[PART_refresh];
    if (version == r->presence_version) return;
    r->next_presence.size = 0;
    presence_pack(own, &r->next_presence);
    span next = buffer_span(&r->next_presence);
    bool same = next.size == r->presence.size && memcmp(next.data, r->presence.data, next.size) == 0;
    if (!same && !presence_write(c->journal.folder.text, next)) return;
    r->presence.size = 0;
    buffer_add(&r->presence, next.data, next.size);
    r->presence_version = version;
}

static void apply_answer(core *c, const account_job_done_event *answer) {
    core_apply_own(c, &(message){.type = EVENT_account_job_done, .body = answer});
}

static bool start(account_runner *r, account_process *p, const account_job *job, failure *why) {
    if (job->task != ACCOUNT_TASK_STORE) return account_process_start(p, job, NULL, why);
    if (!r->password) return failed(why, "statesvc restarted during the login. Log in again.");
    bool started = account_process_start(p, job, r->password, why);
    forget_password(r);
    return started;
}

static bool run_slot(account_runner *r, core *c, size_t slot, const account_job *job) {
    account_process *p = &r->slots[slot].process;
    if (job->task == ACCOUNT_TASK_NONE || job->number != p->number) account_process_abandon(p);
    if (job->task != ACCOUNT_TASK_NONE && job->number != r->slots[slot].started) {
        r->slots[slot].started = job->number;
        failure why;
        if (start(r, p, job, &why)) return false;
        account_job_done_event answer = account_process_failure(job->task, job->number, why.text);
        apply_answer(c, &answer);
        return true;
    }
    if (!p->pid) return false;
    arena memory = {0};
    account_job_done_event answer;
    bool finished = account_process_finish(p, &answer, &memory);
    if (finished) apply_answer(c, &answer);
    if (finished && answer.password[0]) explicit_bzero((char *)answer.password, strlen(answer.password));
    arena_free(&memory);
    return finished;
}

bool account_runner_run(account_runner *r, core *c) {
    const app_state *own = sessions_own(&c->machine->sessions);
    if (!own->keyring->store_wanted && own->keyring->job.task != ACCOUNT_TASK_STORE) forget_password(r);
    if (run_slot(r, c, ACCOUNT_SLOT_REFRESH, &own->refresh->job)) return true;
    return run_slot(r, c, ACCOUNT_SLOT_KEYRING, &own->keyring->job);
}

int account_runner_fd(const account_runner *r, size_t slot) {
    const account_process *p = &r->slots[slot].process;
    return p->pid ? p->fd : -1;
}

void account_runner_close(account_runner *r) {
    const account_process *keyring = &r->slots[ACCOUNT_SLOT_KEYRING].process;
    if (keyring->task == ACCOUNT_TASK_STORE || keyring->task == ACCOUNT_TASK_FORGET)
        waker_wait_for(keyring->fd, clock_now() + EXIT_PATIENCE);
    for (size_t i = 0; i < ACCOUNT_SLOTS; i++) account_process_abandon(&r->slots[i].process);
    forget_password(r);
    buffer_free(&r->presence);
    buffer_free(&r->next_presence);
}
