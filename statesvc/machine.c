#include "statesvc/machine.h"

#include <stdlib.h>

enum { REQUESTS_PER_ENTRY = 8 };

// Playback comes first, as an entry may imply the screen that the others need; dialogs close last.
static const owner *const owners[] = {&playback_owner, &connection_owner, &endings_owner, &creation_owner,
                                      &roster_owner,   &contracts_owner,  &world_owner,   &walk_owner,
                                      &activity_owner, &chat_owner,       &dialog_owner};

machine *machine_new(void) {
    machine *m = memory_allocate(1, sizeof *m);
    m->state = state_new();
    STATE_EDIT(m->state, connection, next.generation = 1);
    return m;
}

void machine_free(machine *m) {
    if (!m) return;
    state_free(m->state);
    arena_free(&m->scratch);
    buffer_free(&m->requests);
    buffer_free(&m->reports);
    dat_set_close(m->data);
    free(m->data_dir);
    free(m);
}

static bool is_from_old_connection(const connection_state *c, const message *entry) {
    if (entry->origin != ORIGIN_LIVE || message_kind_of(entry->type) != MESSAGE_EVENT) return false;
    switch (entry->type) {
    case EVENT_tick:
    case EVENT_netd_restarted:
    case EVENT_trouble:
    case EVENT_replay_finished:
    case EVENT_connecting: return false;
    default: return !c->live || c->starting;
    }
}

static bool is_stale(const connection_state *c, const message *entry) {
    bool timeless = entry->type == COMMAND_configure || entry->type == COMMAND_set_skin ||
                    entry->type == COMMAND_logout || entry->type == COMMAND_stop_replay;
    return message_kind_of(entry->type) == MESSAGE_COMMAND && !timeless && entry->generation &&
           entry->generation != c->generation;
}

// With no server, requests are answered by what is injected next and must not time out; only waits run on.
static bool keeps_time(const machine *m, const owner *o) {
    return m->state->connection->live || o == &contracts_owner || o == &creation_owner;
}

void machine_apply(machine *m, const message *entry) {
    m->entry = entry;
    m->position++;
    m->request_count = 0;
    m->refused = REFUSAL_NONE;
    m->reason.text[0] = '\0';
    m->dialog_opened = false;
    m->ignored = is_from_old_connection(m->state->connection, entry);
    if (is_stale(m->state->connection, entry))
        refuse(m, REFUSAL_STALE, "that was meant for an earlier connection or character");

    bool own_tick = entry->type == EVENT_tick && entry->origin == ORIGIN_LIVE;
    for (size_t i = 0; i < COUNT_OF(owners) && !m->refused && !m->ignored; i++)
        if (owners[i]->apply && (!own_tick || keeps_time(m, owners[i]))) owners[i]->apply(m, entry);
    arena_reset(&m->scratch);
}

seconds machine_deadline(const machine *m) {
    seconds soonest = NEVER;
    for (size_t i = 0; i < COUNT_OF(owners); i++)
        if (owners[i]->deadline && keeps_time(m, owners[i]))
            soonest = fmin(soonest, owners[i]->deadline(m->state));
    return soonest;
}

void start_generation(machine *m, phase now) {
    STATE_EDIT(m->state, connection, next.phase = now, next.generation++, next.progress = "",
               next.pending = PENDING_NONE, next.pending_id = 0, next.deadline = 0, next.verdict_by = 0,
               next.character = 0, next.character_name = "");
    for (size_t i = 0; i < COUNT_OF(owners); i++)
        if (owners[i]->reset) owners[i]->reset(m);
}

bool refuse(machine *m, refusal why, const char *format, ...) {
    m->refused = why;
    return failed(&m->reason, "%s", FORMAT_ARGUMENTS(&m->scratch, format));
}

bool in_the_world(const machine *m) { return m->state->connection->phase >= PHASE_ENTERING; }

bool require_phase(machine *m, phase wanted) {
    static const char *const where[] = {
        [PHASE_LOGIN] = "at the login screen",   [PHASE_CONNECTING] = "connecting",
        [PHASE_SELECT] = "at character select",  [PHASE_CREATE] = "creating a character",
        [PHASE_ENTERING] = "entering the world", [PHASE_WORLD] = "in the world"};
    phase now = m->state->connection->phase;
    return now == wanted || refuse(m, REFUSAL_WRONG_PHASE, "that is done %s%s, and you are %s",
                                   wanted == PHASE_CREATE ? "while " : "", where[wanted], where[now]);
}

bool require_server(machine *m) {
    return m->state->connection->live || m->entry->origin != ORIGIN_LIVE ||
           refuse(m, REFUSAL_OFFLINE, "there is no server to ask: this state was injected or replayed");
}

bool require_untainted(machine *m) {
    return !m->state->connection->tainted || m->entry->origin != ORIGIN_LIVE ||
           refuse(m, REFUSAL_TAINTED, "injected events have tainted this connection; log in again first");
}

bool require_no_pending(machine *m) {
    pending what = m->state->connection->pending;
    return what == PENDING_NONE ||
           refuse(m, REFUSAL_BUSY, "the server has yet to answer the request to %s", pending_text(what));
}

// A request's id comes from the journal position, so recovery gives it the same one and netd knows a repeat.
void request(machine *m, const message *wanted) {
    bool needs_server = message_kind_of(wanted->type) == MESSAGE_EVENT;
    if (m->entry->origin != ORIGIN_LIVE || (needs_server && !m->state->connection->live)) return;
    message numbered = *wanted;
    numbered.serial = m->position * REQUESTS_PER_ENTRY + m->request_count++;
    message_pack_with_secrets(&m->requests, &numbered);
}

void report(machine *m, const message *news) {
    message stamped = *news;
    stamped.at = m->entry->at;
    stamped.origin = m->entry->origin;
    message_pack(&m->reports, &stamped);
}

dat_set *machine_data(machine *m, failure *why) {
    const char *folder = m->state->connection->dat_dir;
    if (m->data && strcmp(m->data_dir, folder) == 0) return m->data;
    dat_set_close(m->data);
    free(m->data_dir);
    m->data_dir = memory_copy_text(folder);
    m->data = folder[0] ? dat_set_open(folder, why) : NULL;
    if (!folder[0]) failure_set(why, "no game data has been chosen");
    return m->data;
}
