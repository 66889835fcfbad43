// Owns what is particular to replayed and injected entries: the replay itself, snapshots, and taint.
#include "statesvc/machine.h"

static void replay(machine *m, const replay_command *given) {
    if (m->entry->origin != ORIGIN_LIVE) return;
    if (m->state->playback->running) {
        refuse(m, REFUSAL_BUSY, "another capture is being replayed");
        return;
    }
    state_set(m->state, PART_playback, &(playback_state){.running = true});
    request(m, request_of(replay_capture, given->path, given->speed, given->until, given->to_end));
}

// A snapshot brings everything but what is true of this instance alone.
static void take_snapshot(machine *m, snapshot_event snapshot) {
    const connection_state *own = m->state->connection;
    connection_state *c = &snapshot.connection;
    c->dat_dir = own->dat_dir;
    c->portal_iteration = own->portal_iteration;
    c->language_iteration = own->language_iteration;
    c->live = own->live;
    c->starting = own->starting;
    c->tainted = own->tainted;
    if (!c->generation) c->generation = own->generation + 1;
    snapshot.walk.muted = own->live;
    snapshot.setup = *m->state->setup;
    snapshot.playback = *m->state->playback;
    state_restore(m->state, &snapshot);
}

// Offline, a capture that starts mid-connection or an event written by hand implies the screen it belongs to.
static bool implies_world(const connection_state *c, const message *entry) {
    switch (entry->type) {
    case EVENT_contract_table:
    case EVENT_contract_update:
        if (entry->origin == ORIGIN_INJECTED) return c->phase < PHASE_ENTERING;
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
    if (c->phase != PHASE_LOGIN || c->error[0]) end_connection(m, "%s", "");
    STATE_EDIT(m->state, connection, next.server = next.address = next.account = "");
}

static void note_origin(machine *m, const message *entry) {
    if (entry->origin == ORIGIN_LIVE || entry->type == EVENT_replay_finished) return;
    const connection_state *c = m->state->connection;
    if (c->live && !c->tainted) {
        STATE_EDIT(m->state, connection, next.tainted = true);
    } else if (!c->live && implies_world(c, entry)) {
        STATE_EDIT(m->state, connection, next.error = "");
        start_generation(m, PHASE_WORLD);
    }
}

static void apply(machine *m, const message *entry) {
    note_origin(m, entry);
    switch (entry->type) {
    case COMMAND_replay: replay(m, entry->replay); break;
    case COMMAND_stop_replay: request(m, request_of(end_replay, 0)); break;
    case EVENT_replay_started:
        begin_replay(m);
        STATE_EDIT(m->state, playback, next.begun = next.running);
        break;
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
