// Decodes observed messages, and adds the events that open and close a connection.
#include "proto/ace/observer_events.h"

#include "proto/ace/server_clock.h"

bool observer_events_is_lobby_request(message_type type) {
    return type == EVENT_enter_request_sent || type == EVENT_enter_sent || type == EVENT_create_sent ||
           type == EVENT_delete_sent || type == EVENT_restore_sent;
}

static void publish(const observer_events *e, const message *event, const observation *seen) {
    e->publish(e->user, event, seen->message.deliverable);
}

static void disconnect(observer_events *e, const observation *seen) {
    if (e->connected) publish(e, event_of(disconnected, .reason = ""), seen);
    e->connected = false;
}

// The PlayerCreate was missed, but the header of every GameEvent also has the player's id.
static void identify_player(observer_events *e, message_type type, const observation *seen) {
    uint32_t player = game_header_of(seen->message.payload).player;
    if (player) publish(e, event_of(player_created, .id = player), seen);
    bool in_lobby = type == EVENT_character_list || observer_events_is_lobby_request(type);
    e->player_unknown = !player && type != EVENT_player_created && !in_lobby;
}

static void follow_clock(observer_events *e, const observation *seen) {
    if (!server_clock_has_moved(e->clock_offset, seen->clock_offset)) return;
    e->clock_offset = seen->clock_offset;
    publish(e, event_of(server_time, .unix_time = seen->message.deliverable.time + seen->clock_offset), seen);
}

static void take_message(observer_events *e, const observation *seen) {
    e->messages++;
    message m = {0};
    arena_reset(&e->memory);
    game_event_of(seen->from, seen->message.payload, &m, &e->memory);
    if (e->player_unknown) identify_player(e, m.type, seen);
    follow_clock(e, seen);
    server_roster_observe(&e->roster, &m);
    if (m.type == EVENT_delete_sent) {
        delete_sent_event *sent = (delete_sent_event *)m.body;
        sent->id = server_roster_id_at(&e->roster, sent->slot);
    }
    publish(e, &m, seen);
    // Unlike Arwic, the observed client may accept a patch and play on.
    if (game_is_fatal(&m) && m.type != EVENT_patch_offered) disconnect(e, seen);
}

// A connection that is joined in the middle gets no `connecting`, after which statesvc would wait for a
// login.
void observer_events_take(observer_events *e, const observation *seen) {
    if (seen->connection < e->connection) return;
    if (seen->connection > e->connection || seen->kind == OBSERVED_CONNECT) {
        disconnect(e, seen);
        server_roster_free(&e->roster);
        e->connection = seen->connection;
        e->connected = true;
        e->clock_offset = 0;
        e->player_unknown = seen->kind != OBSERVED_CONNECT;
    }
    if (seen->kind == OBSERVED_CONNECT)
        publish(e, event_of(connecting, .address = seen->login->address, .account = seen->login->account),
                seen);
    if (seen->kind == OBSERVED_DISCONNECT) disconnect(e, seen);
    if (seen->kind == OBSERVED_MESSAGE && e->connected) take_message(e, seen);
}

void observer_events_save(const observer_events *e, buffer *out) {
    buffer_add_u32(out, e->connection);
    buffer_add_u8(out, e->connected);
    buffer_add_u8(out, e->player_unknown);
    buffer_add_f64(out, e->clock_offset);
    server_roster_save(&e->roster, out);
}

void observer_events_load(observer_events *e, reader *in) {
    e->connection = reader_u32(in);
    e->connected = reader_u8(in);
    e->player_unknown = reader_u8(in);
    e->clock_offset = reader_f64(in);
    server_roster_load(&e->roster, in);
}

void observer_events_free(observer_events *e) {
    server_roster_free(&e->roster);
    arena_free(&e->memory);
}
