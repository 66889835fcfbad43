// Runs a refresh. It sees each entry after all other owners: it ends the step if the state shows its outcome,
// and then works the next one out from where the connection is and what is left to visit.
#include "statesvc/owners/refresh_steps.h"

#include "common/rules/refresh_text.h"
#include "statesvc/owners/connection.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/flags.h"
#include "statesvc/owners/refresh_plan.h"
#include "statesvc/owners/roster.h"

static const seconds READING_WAIT = 60; // the other steps have their requests' own time limits

static void set_step(machine *m, refresh_step step) {
    seconds deadline = step == REFRESH_STEP_READING ? m->entry->at + READING_WAIT : 0;
    STATE_EDIT(m->state, refresh, next.step = step, next.deadline = deadline,
               next.job = (account_job){.number = next.job.number});
}

static void end_step(machine *m) { set_step(m, REFRESH_STEP_NONE); }

static void start_job(machine *m, refresh_step step, account_job job) {
    set_step(m, step);
    job.number = m->state->refresh->job.number + 1;
    STATE_EDIT(m->state, refresh, next.job = job);
}

static void finish(machine *m) {
    end_step(m);
    STATE_EDIT(m->state, refresh, next.status = REFRESH_FINISHED, next.returning = false);
    if (m->state->refresh->home_ledger_open) STATE_EDIT(m->state, view, next.ledger_open = true);
}

static bool is_character_over(const machine *m, uint32_t id) {
    const refresh_character *c = refresh_find_character(m->state->refresh, m->state->refresh->account, id);
    return !c || refresh_is_over(c->outcome);
}

// Ending a step.

static void give_up_returning(machine *m, const char *reason) {
    STATE_EDIT(m->state, refresh,
               next.problem = arena_format(&m->scratch, "Arwic could not take you back. %s", reason));
}

// The account is not logged in to again, even to take the player back.
static void give_up_account(machine *m, visit_outcome outcome, const char *reason) {
    const refresh_state *r = m->state->refresh;
    if (!refresh_is_over(refresh_plan_account(m)->outcome)) refresh_plan_mark_account(m, outcome, reason);
    if (r->has_home && r->account == REFRESH_HOME) {
        STATE_EDIT(m->state, refresh, next.has_home = false);
        give_up_returning(m, reason);
    }
    end_step(m);
}

static void on_prepared(machine *m, const account_job_done_event *answer) {
    const refresh_account *a = refresh_plan_account(m);
    login_command login = {.server = a->server,
                           .address = a->address,
                           .account = a->account,
                           .password = a->open ? a->account : answer->password,
                           .dat_dir = a->dat_dir};
    failure why;
    if (answer->playing[0])
        give_up_account(m, VISIT_SKIPPED, answer->playing);
    else if (answer->problem[0])
        give_up_account(m, VISIT_FAILED, answer->problem);
    else if (!connection_try_login(m, &login, &why))
        give_up_account(m, VISIT_FAILED, why.text);
    else
        set_step(m, REFRESH_STEP_LOGGING_IN);
}

static void on_job_done(machine *m, const account_job_done_event *answer) {
    const account_job *job = &m->state->refresh->job;
    if (answer->task != job->task || answer->number != job->number) return;
    if (job->task == ACCOUNT_TASK_PREPARE) {
        on_prepared(m, answer);
    } else if (job->task == ACCOUNT_TASK_LIST) {
        refresh_plan_add_listed(m, answer);
        end_step(m);
    }
}

// Takes the connection's error, which the refresh shows in its own way.
static const char *take_error(machine *m, const char *otherwise) {
    const char *error = m->state->connection->error;
    connection_clear_error(m);
    if (m->state->dialog->kind == DIALOG_MESSAGE) dialog_close(m);
    return error[0] ? error : otherwise;
}

static void fail_character(machine *m, const char *reason) {
    const refresh_state *r = m->state->refresh;
    refresh_plan_mark_character(m, r->character, VISIT_FAILED, reason);
    if (r->returning && r->step == REFRESH_STEP_ENTERING && r->account == REFRESH_HOME &&
        r->character == r->home_character) {
        STATE_EDIT(m->state, refresh, next.home_character = 0);
        give_up_returning(m, reason);
    }
    end_step(m);
}

// When the server ends a session, another client may have logged in, and a new login would throw it out.
static void on_connection_lost(machine *m) {
    message_type cause = m->entry->type;
    bool thrown_out = cause == EVENT_character_error || cause == EVENT_booted || cause == EVENT_banned;
    bool logging_in = m->state->refresh->step == REFRESH_STEP_LOGGING_IN;
    const char *reason = take_error(m, "The connection was closed.");
    if (!logging_in) fail_character(m, reason);
    if (logging_in || thrown_out) give_up_account(m, VISIT_FAILED, reason);
}

static void check_entering(machine *m) {
    phase now = m->state->connection->phase;
    if (now == PHASE_SELECT)
        fail_character(m, take_error(m, "The server did not let it in."));
    else if (now == PHASE_WORLD && is_character_over(m, m->state->refresh->character))
        end_step(m);
    else if (now == PHASE_WORLD)
        set_step(m, REFRESH_STEP_READING);
}

// The contracts come before the arrival, and the flags are asked for before the server has answered that.
static void check_reading(machine *m) {
    const app_state *s = m->state;
    if (s->connection->phase != PHASE_WORLD) {
        fail_character(m, take_error(m, "The server logged it off."));
    } else if (s->player->settled && s->quests->query == QUERY_IDLE) {
        refresh_plan_mark_character(m, s->refresh->character, VISIT_REFRESHED, "");
        end_step(m);
    } else if (m->entry->at >= s->refresh->deadline) {
        fail_character(m, "The server's list of its quest flags did not end.");
    }
}

static void check_step(machine *m) {
    refresh_step step = m->state->refresh->step;
    const connection_state *c = m->state->connection;
    if (step == REFRESH_STEP_NONE) return;
    if (step == REFRESH_STEP_LISTING || step == REFRESH_STEP_PREPARING) {
        if (m->entry->type == EVENT_account_job_done) on_job_done(m, m->entry->account_job_done);
    } else if (!c->live) {
        on_connection_lost(m);
    } else if (step == REFRESH_STEP_ENTERING) {
        check_entering(m);
    } else if (step == REFRESH_STEP_READING) {
        check_reading(m);
    } else if (c->phase == PHASE_SELECT) { // it has logged in, or logged off
        end_step(m);
    }
}

// Beginning a step.

void refresh_steps_list_accounts(machine *m) {
    const server_entry *realm = refresh_practice_realm(m->state);
    start_job(m, REFRESH_STEP_LISTING,
              (account_job){.task = ACCOUNT_TASK_LIST, .server = realm ? realm->name : ""});
}

static void prepare_login(machine *m, uint32_t position) {
    STATE_EDIT(m->state, refresh, next.account = position, next.character = 0);
    if (!m->state->refresh->returning) refresh_plan_mark_account(m, VISIT_VISITING, "");
    const refresh_account *a = refresh_plan_account(m);
    start_job(m, REFRESH_STEP_PREPARING,
              (account_job){.task = ACCOUNT_TASK_PREPARE,
                            .server = a->server,
                            .address = a->address,
                            .account = a->account,
                            .open = a->open});
}

static void begin_character_step(machine *m, refresh_step step, uint32_t id) {
    refresh_plan_mark_character(m, id, VISIT_VISITING, "");
    STATE_EDIT(m->state, refresh, next.character = id);
    set_step(m, step);
}

static void enter(machine *m, uint32_t id) {
    begin_character_step(m, REFRESH_STEP_ENTERING, id);
    roster_enter(m, id);
}

static void log_off(machine *m) {
    STATE_EDIT(m->state, refresh, next.character = m->state->connection->character);
    set_step(m, REFRESH_STEP_LOGGING_OFF);
    roster_log_off(m);
}

// The character that the player was playing is read where it stands.
static void visit_in_world(machine *m) {
    uint32_t id = m->state->connection->character;
    if (is_character_over(m, id)) {
        log_off(m);
        return;
    }
    begin_character_step(m, REFRESH_STEP_READING, id);
    flags_ask_again(m);
    check_reading(m);
}

static void go_on_with_account(machine *m) {
    const connection_state *c = m->state->connection;
    const refresh_character *waiting = refresh_plan_next_character(m);
    bool listed = refresh_plan_account(m)->listed;
    if (listed && !waiting)
        refresh_plan_mark_account(m, VISIT_REFRESHED, "");
    else if (!c->live)
        prepare_login(m, m->state->refresh->account);
    else if (!listed)
        refresh_plan_add_roster(m);
    else if (c->phase == PHASE_WORLD)
        visit_in_world(m);
    else
        enter(m, waiting->id);
}

// One step towards the login screen.
static void leave_account(machine *m) {
    if (m->state->connection->phase == PHASE_WORLD)
        log_off(m);
    else
        connection_end(m, "");
}

static void go_home(machine *m) {
    STATE_EDIT(m->state, refresh, next.returning = true);
    const refresh_state *r = m->state->refresh;
    const connection_state *c = m->state->connection;
    bool on_home_account = r->has_home && r->account == REFRESH_HOME;
    if (c->live && !on_home_account)
        leave_account(m);
    else if (!c->live && r->has_home)
        prepare_login(m, REFRESH_HOME);
    else if (c->phase == PHASE_WORLD && c->character != r->home_character)
        log_off(m);
    else if (c->phase == PHASE_SELECT && r->home_character)
        enter(m, r->home_character);
    else
        finish(m);
}

// Begins a step, or does something that takes no time.
static void go_on(machine *m) {
    const refresh_state *r = m->state->refresh;
    uint32_t position = refresh_plan_next_account(m);
    if (position == r->accounts.count)
        go_home(m);
    else if (position == r->account)
        go_on_with_account(m);
    else if (m->state->connection->live)
        leave_account(m);
    else
        prepare_login(m, position);
}

void refresh_steps_cancel(machine *m) {
    refresh_plan_cancel(m);
    const refresh_state *r = m->state->refresh;
    if (r->returning || r->step == REFRESH_STEP_ENTERING || r->step == REFRESH_STEP_LOGGING_OFF) return;
    if (r->step == REFRESH_STEP_LOGGING_IN) connection_end(m, "");
    end_step(m);
}

void refresh_steps_abort(machine *m, const char *problem) {
    refresh_plan_cancel(m);
    if (problem[0]) STATE_EDIT(m->state, refresh, next.problem = problem);
    finish(m);
}

static bool is_running(const machine *m) { return m->state->refresh->status == REFRESH_RUNNING; }

static void apply(machine *m, const message *entry) {
    (void)entry;
    if (!is_running(m) || m->state->connection->relayed) return;
    if (!entry_may(m)->real || m->state->connection->tainted) {
        refresh_steps_abort(m, "Events were injected, so the refresh stopped.");
        return;
    }
    // The player's own connection may be lost to another client while the keyring is being listed.
    if (m->state->refresh->step == REFRESH_STEP_LISTING && !m->state->connection->live &&
        m->state->refresh->has_home) {
        give_up_account(m, VISIT_FAILED, take_error(m, "The connection was closed."));
        refresh_steps_list_accounts(m);
    }
    check_step(m);
    while (is_running(m) && m->state->refresh->step == REFRESH_STEP_NONE) go_on(m);
}

static seconds timeout(const app_state *s) { return stamp_or_never(s->refresh->deadline); }

const owner refresh_steps_owner = {.apply = apply, .timeout = timeout};
