// Owns what is asked of the desktop's keyring outside a refresh: remembering a password once its login has
// succeeded, logging in with one, and forgetting one. statesvc/account_runner.c runs the jobs.
#include "proto/bus/typed_text.h"
#include "statesvc/owners/connection.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/require.h"

static void start_job(machine *m, account_job job) {
    job.number = m->state->keyring->job.number + 1;
    STATE_EDIT(m->state, keyring, next.job = job, next.problem = "");
}

static void end_job(machine *m, const char *problem) {
    STATE_EDIT(m->state, keyring, next.job = (account_job){.number = next.job.number},
               next.problem = problem);
}

static void ask(machine *m, account_job job) {
    failure why;
    account_task running = m->state->keyring->job.task;
    if (running == ACCOUNT_TASK_STORE || running == ACCOUNT_TASK_FORGET)
        entry_refuse(m, REFUSAL_BUSY, "the keyring has yet to answer; it may be waiting to be unlocked");
    else if (!typed_text_check("server's address", job.address, ADDRESS_LIMIT, &why) ||
             !typed_text_check_account(job.account, &why))
        entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
    else
        start_job(m, job);
}

static void log_in_remembered(machine *m, const login_remembered_command *given) {
    if (m->state->connection->live && !require_phase(m, PHASE_LOGIN)) return;
    ask(m, (account_job){.task = ACCOUNT_TASK_LOOK_UP,
                         .address = given->address,
                         .account = given->account,
                         .dat_dir = given->dat_dir});
}

// The player has thought of something else to do.
static void drop_look_up(machine *m) {
    if (m->state->keyring->job.task == ACCOUNT_TASK_LOOK_UP) end_job(m, "");
}

static void store_if_accepted(machine *m) {
    const connection_state *c = m->state->connection;
    if (!m->state->keyring->store_wanted || c->phase < PHASE_SELECT || !entry_may(m)->persist) return;
    STATE_EDIT(m->state, keyring, next.store_wanted = false);
    start_job(m, (account_job){.task = ACCOUNT_TASK_STORE,
                               .address = c->address,
                               .account = c->account,
                               .dat_dir = c->dat_dir});
}

static void on_looked_up(machine *m, const account_job *job, const char *password) {
    failure why;
    login_command login = {.server = "",
                           .address = job->address,
                           .account = job->account,
                           .password = password,
                           .dat_dir = job->dat_dir};
    if (!connection_try_login(m, &login, &why)) end_job(m, why.text);
}

static void on_job_done(machine *m, const account_job_done_event *answer) {
    const account_job *job = &m->state->keyring->job;
    if (answer->task != job->task || answer->number != job->number) return;
    end_job(m, answer->problem);
    if (job->task == ACCOUNT_TASK_LOOK_UP) {
        if (!answer->problem[0]) on_looked_up(m, job, answer->password);
        return;
    }
    const char *done = job->task == ACCOUNT_TASK_STORE ? "remembered" : "forgotten";
    if (answer->problem[0])
        dialog_raise_toast(m, true, "The password was not %s. %s", done, answer->problem);
    else
        dialog_raise_toast(m, false, "The password for %s is %s.", job->account, done);
}

// A recording's commands never reach the keyring of whoever injects it.
static void apply(machine *m, const message *entry) {
    if (!entry_may(m)->control) return;
    switch (entry->type) {
    case COMMAND_login:
        drop_look_up(m);
        STATE_EDIT(m->state, keyring, next.store_wanted = entry->login->remember_password, next.problem = "");
        break;
    case COMMAND_logout:
    case COMMAND_refresh: drop_look_up(m); break;
    case COMMAND_login_remembered: log_in_remembered(m, entry->login_remembered); break;
    case COMMAND_forget_password:
        ask(m, (account_job){.task = ACCOUNT_TASK_FORGET,
                             .address = entry->forget_password->address,
                             .account = entry->forget_password->account});
        break;
    case EVENT_account_job_done: on_job_done(m, entry->account_job_done); break;
    default: store_if_accepted(m);
    }
}

static void reset(machine *m) {
    if (m->state->connection->phase == PHASE_LOGIN)
        STATE_EDIT(m->state, keyring, next.store_wanted = false, next.problem = "");
}

const owner keyring_owner = {.apply = apply, .reset = reset};
