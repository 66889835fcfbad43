#include "statesvc/machine.h"

#include "statesvc/owners/entry.h"

static const owner *const owners[] = {
#define OWNER(name) &name##_owner,
#include "statesvc/owners/owners.def"
#undef OWNER
    NULL};

machine *machine_new(void) {
    machine *m = memory_allocate(1, sizeof *m);
    m->owners = owners;
    m->state = machine_open_session(m, OWN_SESSION)->state;
    return m;
}

void machine_free(machine *m) {
    if (!m) return;
    EACH (session *, s, m->sessions) session_free(*s);
    vector_free(&m->sessions);
    game_data_free(&m->data);
    arena_free(&m->scratch);
    buffer_free(&m->requests);
    buffer_free(&m->reports);
    save_queue_free(&m->saves);
    free(m);
}

// Where the session is, or would go.
static size_t index_of(const machine *m, uint32_t id) {
    size_t i = 0;
    while (i < m->sessions.count && m->sessions.items[i]->id < id) i++;
    return i;
}

session *machine_find_session(const machine *m, uint32_t id) {
    size_t i = index_of(m, id);
    return i < m->sessions.count && m->sessions.items[i]->id == id ? m->sessions.items[i] : NULL;
}

session *machine_open_session(machine *m, uint32_t id) {
    if (!machine_find_session(m, id)) vector_insert(&m->sessions, index_of(m, id), session_new(id));
    return machine_find_session(m, id);
}

// netd goes on publishing a connection's events until it has had the request to end it, or to start the next.
static bool is_from_old_connection(const machine *m) {
    if (!entry_may(m)->control || message_kind_of(m->entry->type) != MESSAGE_EVENT) return false;
    switch (m->entry->type) {
    case EVENT_tick:
    case EVENT_netd_restarted:
    case EVENT_trouble:
    case EVENT_file_saved:
    case EVENT_save_problem:
    case EVENT_replay_finished:
    case EVENT_connecting: return false;
    default: return !m->state->connection->live || m->state->connection->starting;
    }
}

static bool is_for_any_generation(message_type command) {
    switch (command) {
    case COMMAND_configure:
    case COMMAND_set_skin:
    case COMMAND_save_setting:
    case COMMAND_remember_server:
    case COMMAND_forget_server:
    case COMMAND_forget_character:
    case COMMAND_logout:
    case COMMAND_stop_replay: return true;
    default: return false;
    }
}

static bool is_stale(const machine *m) {
    const message *entry = m->entry;
    if (message_kind_of(entry->type) != MESSAGE_COMMAND || is_for_any_generation(entry->type)) return false;
    return entry->generation && entry->generation != m->state->connection->generation;
}

static void run_owners(machine *m) {
    bool countdowns_only = m->entry->type == EVENT_tick && !entry_may_time_out(m);
    for (const owner *const *o = owners; *o && !m->refused; o++) {
        if (!(*o)->apply || (countdowns_only && !(*o)->countdown)) continue;
        (*o)->apply(m, m->entry);
    }
}

static void apply_to_session(machine *m, session *s) {
    m->state = s->state;
    if (is_from_old_connection(m))
        m->ignored = true;
    else if (is_stale(m))
        entry_refuse(m, REFUSAL_STALE, "that was meant for an earlier connection or character");
    else
        run_owners(m);
    state_release_replaced(s->state);
    m->state = m->sessions.items[0]->state;
}

void machine_apply(machine *m, const message *entry) {
    m->entry = entry;
    m->position++;
    m->refused = REFUSAL_NONE;
    m->reason.text[0] = '\0';
    m->ignored = false;
    m->dialog_opened = false;

    session *s = machine_find_session(m, entry->session);
    if (s)
        apply_to_session(m, s);
    else if (message_kind_of(entry->type) == MESSAGE_COMMAND)
        entry_refuse(m, REFUSAL_STALE, "that was meant for a game that has since left");
    else
        m->ignored = true;
    arena_reset(&m->scratch);
}

seconds machine_session_deadline(const machine *m, const session *s) {
    bool times_out = session_may(s->state->connection, ORIGIN_LIVE)->time_out;
    seconds soonest = NEVER;
    for (const owner *const *o = m->owners; *o; o++) {
        if ((*o)->countdown) soonest = fmin(soonest, (*o)->countdown(s->state));
        if ((*o)->timeout && times_out) soonest = fmin(soonest, (*o)->timeout(s->state));
    }
    return soonest;
}

seconds machine_deadline(const machine *m) {
    seconds soonest = NEVER;
    EACH (session *const, s, m->sessions) soonest = fmin(soonest, machine_session_deadline(m, *s));
    return soonest;
}
