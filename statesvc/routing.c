#include "statesvc/routing.h"

#include "proto/bus/state_parts.h"
#include "statesvc/owners/connection.h"
#include "statesvc/owners/entry.h"

// These describe the instance and not a connection, so every session has the same.
static const state_part shared_parts[] = {PART_setup, PART_storage, PART_arrangement, PART_overlay,
                                          PART_board, PART_relay,   PART_refresh,     PART_tap};

static void copy_shared_parts(const app_state *from, app_state *to) {
    for (size_t i = 0; i < COUNT_OF(shared_parts); i++)
        state_set(to, shared_parts[i], state_section(from, shared_parts[i]));
}

// Changes whenever a shared part does, or a connection, which the relay lists.
static uint64_t shared_version(const app_state *s) {
    uint64_t version = s->versions[PART_connection];
    for (size_t i = 0; i < COUNT_OF(shared_parts); i++) version += s->versions[shared_parts[i]];
    return version;
}

// These are about netd's own connection, the relay or the overlay, whichever session their sender follows.
static bool is_for_own_session(message_type type) {
    switch (type) {
    case COMMAND_configure:
    case COMMAND_login:
    case COMMAND_login_remembered:
    case COMMAND_forget_password:
    case COMMAND_refresh:
    case COMMAND_cancel_refresh:
    case COMMAND_dismiss_refresh:
    case COMMAND_logout:
    case COMMAND_replay:
    case COMMAND_stop_replay:
    case COMMAND_start_relay:
    case COMMAND_stop_relay:
    case COMMAND_select_session:
    case COMMAND_show_overlay:
    case COMMAND_move_overlay:
    case COMMAND_set_overlay_opacity:
    case COMMAND_set_trace:
    case COMMAND_start_capture:
    case COMMAND_stop_capture:
    case EVENT_tap_changed:
    case EVENT_relay_listening:
    case EVENT_relay_failed:
    case EVENT_netd_restarted: return true;
    default: return false;
    }
}

// statesvc makes these itself, for sessions that it has.
static bool is_internal(message_type type) { return type == EVENT_tick || type == EVENT_game_data_lost; }

static bool opens_session(const machine *m, const app_state *existing) {
    const message *entry = m->entry;
    if (message_kind_of(entry->type) != MESSAGE_EVENT || is_internal(entry->type)) return false;
    if (entry->type == EVENT_disconnected) return false;
    if (entry->origin != ORIGIN_LIVE) return !existing;
    // A real game takes the place of a recorded one that has its id.
    return m->state->relay->live && (!existing || !existing->connection->live);
}

static void open_session(machine *m) {
    const app_state *own = m->state;
    const app_state *shown = sessions_find(&m->sessions, own->relay->shown);
    bool takes_the_window = !shown || shown->connection->phase == PHASE_LOGIN;
    sessions_end(&m->sessions, m->entry->session);
    m->state = sessions_open(&m->sessions, m->entry->session);
    copy_shared_parts(own, m->state);
    connection_start_relayed(m);
    STATE_EDIT(m->state, relay, next.error = "");
    if (takes_the_window) STATE_EDIT(m->state, relay, next.shown = m->entry->session);
}

bool routing_begin_entry(machine *m) {
    const message *entry = m->entry;
    bool own = entry->session == OWN_SESSION || is_for_own_session(entry->type);
    app_state *s = own ? m->state : sessions_find(&m->sessions, entry->session);
    m->shared_version = s ? shared_version(s) : 0;
    if (!own && opens_session(m, s))
        open_session(m);
    else if (s)
        m->state = s;
    else
        return false;
    return true;
}

static void list_clients(machine *m) {
    size_t count = m->sessions.open.count - 1;
    relay_client *clients = arena_take(&m->scratch, count, sizeof *clients);
    for (size_t i = 0; i < count; i++) {
        const connection_state *c = m->sessions.open.items[i + 1].state->connection;
        clients[i] = (relay_client){
            .session = c->session, .account = c->account, .character = c->character_name, .phase = c->phase};
    }
    STATE_EDIT(m->state, relay, next.clients.items = clients, next.clients.count = count);
    if (!sessions_find(&m->sessions, m->state->relay->shown))
        STATE_EDIT(m->state, relay, next.shown = count ? clients[0].session : OWN_SESSION);
}

// A recording's snapshot of Arwic's own session starts everything afresh, and those of its games follow.
static void end_recorded_sessions(machine *m) {
    for (size_t i = m->sessions.open.count - 1; i > 0; i--) {
        session s = m->sessions.open.items[i];
        if (!s.state->connection->live) sessions_end(&m->sessions, s.id);
    }
}

static void end_session(machine *m) {
    app_state *own = sessions_own(&m->sessions);
    const connection_state *c = m->state->connection;
    STATE_EDIT(own, relay, next.error = c->error);
    sessions_end(&m->sessions, c->session);
    m->state = own;
}

void routing_end_entry(machine *m) {
    message_type type = m->entry->type;
    bool relayed = m->state->connection->relayed;
    if (relayed && type == EVENT_disconnected) end_session(m);
    if (!relayed && type == EVENT_snapshot) end_recorded_sessions(m);
    bool logs_in = type == COMMAND_login || type == COMMAND_login_remembered;
    if (!relayed && logs_in && !m->refused) STATE_EDIT(m->state, relay, next.shown = OWN_SESSION);

    bool sessions_changed = m->state->relay->clients.count != m->sessions.open.count - 1;
    if (sessions_changed || shared_version(m->state) != m->shared_version) {
        list_clients(m);
        EACH (session, s, m->sessions.open) {
            copy_shared_parts(m->state, s->state);
            state_release_replaced(s->state);
        }
    }
    state_release_replaced(m->state);
    m->state = sessions_own(&m->sessions);
}
