// Owns the commands that start, cancel and put away a refresh, and keeps others from getting in its way.
// refresh_steps.c runs it.
#include "statesvc/owners/connection.h"
#include "statesvc/owners/refresh_plan.h"
#include "statesvc/owners/refresh_steps.h"
#include "statesvc/owners/require.h"

static bool refuse_as_running(machine *m) {
    return entry_refuse(m, REFUSAL_BUSY, "a refresh is running; wait for it, or cancel it");
}

static bool require_ready(machine *m, bool all) {
    const connection_state *c = m->state->connection;
    if (m->state->refresh->status == REFRESH_RUNNING) return refuse_as_running(m);
    if (c->tainted) return entry_refuse(m, REFUSAL_TAINTED, "%s", entry_may(m)->denied);
    if (m->state->playback->running || (!c->live && c->phase != PHASE_LOGIN)) return require_server(m);
    if (!c->live && all) return true;
    if (!c->live)
        return entry_refuse(m, REFUSAL_WRONG_PHASE,
                            "Arwic is not logged in itself; log in first, or refresh all accounts");
    if (c->phase != PHASE_WORLD && !require_phase(m, PHASE_SELECT)) return false;
    return require_no_pending(m);
}

static void start(machine *m, const refresh_command *given) {
    if (!require_ready(m, given->all)) return;
    if (!given->confirmed) {
        STATE_EDIT(m->state, refresh, next.status = REFRESH_ASKING, next.all = given->all);
        // The question names the connection that would be used.
        if (m->state->connection->live) STATE_EDIT(m->state, relay, next.shown = OWN_SESSION);
        return;
    }
    const refresh_state *last = m->state->refresh;
    const connection_state *c = m->state->connection;
    state_set(m->state, PART_refresh,
              &(refresh_state){.status = REFRESH_RUNNING,
                               .number = last->number + 1,
                               .all = given->all,
                               .job.number = last->job.number,
                               .has_home = c->live,
                               .home_character = c->phase == PHASE_WORLD ? c->character : 0,
                               .home_ledger_open = m->state->view->ledger_open});
    if (c->live) refresh_plan_add_home(m);
    if (given->all) refresh_steps_list_accounts(m);
}

static void put_away(machine *m, refresh_status status) {
    if (m->state->refresh->status == status) STATE_EDIT(m->state, refresh, next.status = REFRESH_IDLE);
}

static void cancel(machine *m) {
    if (!m->state->refresh->cancelled) {
        refresh_steps_cancel(m);
        return;
    }
    if (m->state->connection->live) connection_end(m, "");
    refresh_steps_abort(m, "");
}

static bool uses_the_connection(const machine *m) {
    message_type command = m->entry->type;
    return command == COMMAND_login || command == COMMAND_login_remembered || command == COMMAND_replay ||
           entry_acts_in_the_game(m);
}

static void apply_while_running(machine *m, const message *entry) {
    if (entry->type == COMMAND_cancel_refresh)
        cancel(m);
    else if (entry->type == COMMAND_logout)
        refresh_steps_abort(m, "");
    else if (uses_the_connection(m))
        refuse_as_running(m);
}

// A recording's commands do nothing here: it holds what they led to.
static void apply(machine *m, const message *entry) {
    if (!entry_may(m)->control) return;
    if (entry->type == COMMAND_refresh)
        start(m, entry->refresh);
    else if (m->state->refresh->status == REFRESH_RUNNING)
        apply_while_running(m, entry);
    else if (entry->type == COMMAND_cancel_refresh)
        put_away(m, REFRESH_ASKING);
    else if (entry->type == COMMAND_dismiss_refresh)
        put_away(m, REFRESH_FINISHED);
}

// The question and the summary were about the connection as it then was.
static void reset(machine *m) {
    if (m->state->connection->relayed) return;
    put_away(m, REFRESH_ASKING);
    put_away(m, REFRESH_FINISHED);
}

const owner refresh_owner = {.apply = apply, .reset = reset};
