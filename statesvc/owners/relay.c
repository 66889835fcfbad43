// Owns the relay: starting and stopping it, and how well each of its games has been seen.
#include "proto/bus/typed_text.h"
#include "statesvc/owners/connection.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"

static void request_listening(machine *m) {
    const relay_state *relay = m->state->relay;
    entry_request(m, request_of(listen, .address = relay->address, .port = relay->port));
}

static bool require_valid_start(machine *m, const start_relay_command *given, const char *dat_dir) {
    const relay_state *relay = m->state->relay;
    failure why;
    if (relay->live)
        return entry_refuse(m, REFUSAL_BUSY, "port %u is already relayed to %s", relay->port, relay->address);
    if (!typed_text_check("server's address", given->address, ADDRESS_LIMIT, &why))
        return entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
    if (given->port < 1 || given->port >= UINT16_MAX)
        return entry_refuse(m, REFUSAL_INVALID, "the local port is from 1 to %d, as the next one is used too",
                            UINT16_MAX - 1);
    if (entry_may(m)->control && dat_dir[0] && !game_data_reopen(&m->data, dat_dir, &why))
        return entry_refuse(m, REFUSAL_NO_DATA, "%s", why.text);
    return true;
}

static void start(machine *m, const start_relay_command *given) {
    const char *dat_dir = given->dat_dir[0] ? given->dat_dir : m->state->setup->dat_dir;
    if (!require_valid_start(m, given, dat_dir)) return;
    state_set(m->state, PART_relay,
              &(relay_state){.status = RELAY_STARTING,
                             .live = entry_may(m)->control,
                             .server = connection_server_name(given->server, given->address, &m->scratch),
                             .address = given->address,
                             .port = given->port,
                             .dat_dir = dat_dir});
    request_listening(m);
}

static bool lists_session(const relay_listening_event *event, uint32_t id) {
    EACH (const relayed_session, s, event->sessions)
        if (s->id == id) return true;
    return false;
}

static void end_sessions_not_in(machine *m, const relay_listening_event *kept) {
    for (size_t i = m->sessions.open.count - 1; i > 0; i--) {
        uint32_t id = m->sessions.open.items[i].id;
        if (!lists_session(kept, id)) sessions_end(&m->sessions, id);
    }
}

// A recording moves only a relay that is itself recorded.
static bool may_move_relay(const machine *m) { return m->state->relay->live == entry_may(m)->real; }

static void turn_off(machine *m, const char *error) {
    end_sessions_not_in(m, &(relay_listening_event){0});
    STATE_EDIT(m->state, relay, next.status = RELAY_OFF, next.live = false, next.error = error);
}

static void stop(machine *m, bool force) {
    const relay_state *relay = m->state->relay;
    if (relay->live && !entry_may(m)->real) return;
    if (relay->live && relay->clients.count && !force) {
        entry_refuse(m, REFUSAL_BUSY,
                     "a game is connected through the relay, and stopping would disconnect it");
        return;
    }
    entry_request(m, request_of(stop_listening, 0));
    turn_off(m, "");
}

// Launchers save the address, so a server keeps its port from run to run.
static void remember_port(machine *m, uint32_t port) {
    const relay_state *relay = m->state->relay;
    if (!relay->live || relay->status != RELAY_STARTING || port != relay->port) return;
    save_queue_add(&m->saves,
                   &(save_desc){.target = SAVE_SERVERS,
                                .save = request_of(write_relay_port, .server = relay->server, .port = port),
                                .key = relay->server});
}

static void on_listening(machine *m, const relay_listening_event *event) {
    if (!may_move_relay(m)) return;
    end_sessions_not_in(m, event);
    remember_port(m, event->port);
    STATE_EDIT(m->state, relay, next.status = RELAY_LISTENING, next.port = event->port);
}

static void select_session(machine *m, uint32_t id) {
    if (sessions_find(&m->sessions, id))
        STATE_EDIT(m->state, relay, next.shown = id);
    else
        entry_refuse(m, REFUSAL_NOT_FOUND, "no game is connected as session %u", id);
}

static void on_gap(machine *m) {
    const connection_state *c = m->state->connection;
    if (c->relayed && c->coverage != COVERAGE_JOINED_LATE) connection_set_coverage(m, COVERAGE_GAP);
}

// The gap may have hidden a logoff and an entry, and then the contracts so far are somebody else's.
static void on_player_after_gap(machine *m, uint32_t id) {
    const connection_state *c = m->state->connection;
    if (c->coverage != COVERAGE_GAP) return;
    if (c->phase == PHASE_WORLD && c->character == id) {
        connection_set_coverage(m, COVERAGE_RESUMED);
        return;
    }
    phase_advance(m, ON_WORLD_IMPLIED);
    connection_set_coverage(m, COVERAGE_JOINED_LATE);
}

static void apply(machine *m, const message *entry) {
    // Ahead of the checks of their own owners, so that the reason given is the one that matters.
    if (entry_acts_in_the_game(m) && !require_own_client(m)) return;
    switch (entry->type) {
    case COMMAND_start_relay: start(m, entry->start_relay); break;
    case COMMAND_stop_relay: stop(m, entry->stop_relay->force); break;
    case COMMAND_select_session: select_session(m, entry->select_session->id); break;
    case EVENT_relay_listening: on_listening(m, entry->relay_listening); break;
    case EVENT_relay_failed:
        if (may_move_relay(m)) turn_off(m, entry->relay_failed->reason);
        break;
    case EVENT_netd_restarted:
        if (m->state->relay->live) request_listening(m);
        break;
    case EVENT_relay_notice: dialog_raise_toast(m, true, "%s", entry->relay_notice->text); break;
    case EVENT_observation_gap: on_gap(m); break;
    case EVENT_player_created: on_player_after_gap(m, entry->player_created->id); break;
    default: break;
    }
}

const owner relay_owner = {.apply = apply};
