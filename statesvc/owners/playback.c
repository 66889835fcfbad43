// Owns what is particular to replayed and injected entries: the replay itself, snapshots, and taint.
#include "proto/bus/state_parts.h"
#include "statesvc/owners/connection.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"

static void replay(machine *m, const replay_command *given) {
    if (!entry_may(m)->control) return;
    if (m->state->playback->running) {
        entry_refuse(m, REFUSAL_BUSY, "another capture is being replayed");
        return;
    }
    state_set(m->state, PART_playback, &(playback_state){.running = true});
    entry_request(m, request_of(replay_capture, .path = given->path, .speed = given->speed,
                                .until = given->until, .to_end = given->to_end));
}

// A snapshot brings everything but what is true of this instance alone.
static void take_snapshot(machine *m, snapshot_event snapshot) {
    const connection_state *own = m->state->connection;
    connection_state *c = &snapshot.connection;
    c->dat_dir = own->dat_dir;
    c->portal_iteration = own->portal_iteration;
    c->language_iteration = own->language_iteration;
    c->live = own->live;
    c->relayed = own->relayed;
    c->session = own->session;
    c->starting = own->starting;
    c->tainted = own->tainted;
    if (!c->generation) c->generation = own->generation + 1;
    snapshot.walk.muted = own->live;
    snapshot.route.muted = own->live;
    if (own->live && !own->relayed) { // its next report must start from where the server has it
        snapshot.player.place = m->state->player->place;
        snapshot.player.counters = m->state->player->counters;
        snapshot.gait = *m->state->gait;
        snapshot.steering = *m->state->steering;
    }
    snapshot.setup = *m->state->setup;
    if (m->state->relay->live) snapshot.relay = *m->state->relay;
    snapshot.relay.live = m->state->relay->live;
    snapshot.storage = *m->state->storage;
    snapshot.tap = *m->state->tap;
    snapshot.keyring = *m->state->keyring;
    snapshot.refresh = *m->state->refresh;
    snapshot.playback = *m->state->playback;
    state_restore(m->state, &snapshot);
}

// Traffic that is joined in the middle, or an event written by hand, implies the screen that it belongs to.
static bool implies_world(const machine *m) {
    const connection_state *c = m->state->connection;
    switch (m->entry->type) {
    case EVENT_contract_table:
    case EVENT_contract_update:
        // A capture has the client's own request to enter, and a line written by hand has not.
        if (entry_may(m)->take_steps) return !phase_in_world(m);
        break;
    case EVENT_system_chat:
    case EVENT_speech:
    case EVENT_tell:
    case EVENT_emote:
    case EVENT_soul_emote:
    case EVENT_popup:
    case EVENT_transient_text:
    case EVENT_game_error:
    case EVENT_question_asked:
    case EVENT_shop_opened:
    case EVENT_book_opened:
    case EVENT_player_described:
    case EVENT_player_created:
    case EVENT_object_created: break;
    default: return false;
    }
    return c->phase == PHASE_LOGIN && !c->error[0];
}

// Offline, a capture starts from nothing; but not before it has proved to be one.
static void begin_replay(machine *m) {
    const connection_state *c = m->state->connection;
    if (c->live) return;
    if (c->phase != PHASE_LOGIN || c->error[0]) connection_end(m, "");
    connection_forget_server(m);
}

// What is not really happening taints a connection to a server.
static void prepare_for_entry(machine *m) {
    const permissions *may = entry_may(m);
    if (!may->track_client || m->entry->type == EVENT_replay_finished) return;
    if (!may->real && m->state->connection->live) {
        connection_taint(m);
    } else if (implies_world(m)) {
        connection_clear_error(m);
        phase_advance(m, ON_WORLD_IMPLIED);
        if (m->state->connection->relayed) connection_set_coverage(m, COVERAGE_JOINED_LATE);
    }
}

static void move_clock(machine *m, seconds by) {
    if (by == 0 || machine_has_live_connection(m)) return;
    EACH (const session, s, m->sessions.open) {
        state_shift_stamps(s->state, by);
        if (s->state != m->state) state_release_replaced(s->state);
    }
}

static void apply(machine *m, const message *entry) {
    prepare_for_entry(m);
    switch (entry->type) {
    case COMMAND_replay: replay(m, entry->replay); break;
    case COMMAND_stop_replay: entry_request(m, request_of(end_replay, 0)); break;
    case EVENT_replay_started:
        begin_replay(m);
        STATE_EDIT(m->state, playback, next.begun = next.running);
        break;
    case EVENT_clock_moved: move_clock(m, entry->clock_moved->by); break;
    case EVENT_snapshot: take_snapshot(m, *entry->snapshot); break;
    case EVENT_replay_finished:
        state_set(m->state, PART_playback,
                  &(playback_state){.messages = entry->replay_finished->messages,
                                    .error = entry->replay_finished->error});
        break;
    case EVENT_netd_restarted:
        if (m->state->playback->running)
            state_set(m->state, PART_playback, &(playback_state){.error = "netd stopped during the replay"});
        break;
    default: break;
    }
}

const owner playback_owner = {.apply = apply};
