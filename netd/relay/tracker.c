#include "netd/relay/tracker.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "netd/relay/watched_game.h"

enum { SERIALS_PER_BYTE = 1 << 14 }; // of the ring: more than the events that one record can release

struct relay_tracker {
    publisher to;
    uint64_t epoch, serial;
    game_context context;
    watched_game *games[ROUTE_LIMIT]; // by the slot of their routes
};

static void publish(void *user, const message *event) {
    relay_tracker *t = user;
    t->serial++;
    message numbered = *event;
    numbered.origin = ORIGIN_LIVE;
    numbered.sender = t->epoch;
    numbered.serial = t->serial;
    t->to.publish(t->to.user, &numbered);
}

relay_tracker *tracker_new(const tracker_desc *desc) {
    relay_tracker *t = memory_allocate(1, sizeof *t);
    t->to = desc->to;
    t->epoch = desc->epoch;
    t->context = (game_context){
        .user = t, .publish = publish, .server = desc->server, .next_session = desc->first_session};
    return t;
}

void tracker_free(relay_tracker *t) {
    for (size_t slot = 0; slot < ROUTE_LIMIT; slot++) watched_game_free(t->games[slot]);
    free(t);
}

static void forget(relay_tracker *t, size_t slot, seconds at) {
    watched_game_end(t->games[slot], "", at);
    watched_game_free(t->games[slot]);
    t->games[slot] = NULL;
}

static watched_game *game_of(relay_tracker *t, const ring_record *record) {
    watched_game **game = &t->games[record->slot];
    if (*game && watched_game_route(*game) != record->route) forget(t, record->slot, record->at);
    if (!*game) *game = watched_game_new(&t->context, record->route);
    return *game;
}

static void take_for_game(relay_tracker *t, size_t slot, const ring_record *record, uint64_t number) {
    watched_game *game = t->games[slot];
    switch (record->kind) {
    case RING_TICK:
        if (!watched_game_tick(game, number, record->at)) forget(t, slot, record->at);
        break;
    case RING_LOSS: watched_game_report_gap(game, record->at); break;
    case RING_STOP: forget(t, slot, record->at); break;
    default: watched_game_abandon(game, record->at);
    }
}

void tracker_take(relay_tracker *t, const ring_record *record, uint64_t position) {
    uint64_t number = position + 1;
    if (t->serial < number * SERIALS_PER_BYTE) t->serial = number * SERIALS_PER_BYTE;
    if (record->kind == RING_DATAGRAM || record->kind == RING_LOGIN) {
        watched_game_receive(game_of(t, record), record, number);
    } else if (record->kind == RING_ABANDON) {
        watched_game_abandon(game_of(t, record), record->at);
    } else {
        for (size_t slot = 0; slot < ROUTE_LIMIT; slot++)
            if (t->games[slot]) take_for_game(t, slot, record, number);
    }
}

size_t tracker_list_sessions(const relay_tracker *t, relayed_session *sessions) {
    size_t count = 0;
    for (size_t slot = 0; slot < ROUTE_LIMIT; slot++) {
        if (!t->games[slot] || !watched_game_session(t->games[slot])) continue;
        sessions[count].id = watched_game_session(t->games[slot]);
        count++;
    }
    return count;
}

void tracker_save(const relay_tracker *t, bool with_observers, buffer *out) {
    buffer_add_u64(out, t->serial);
    buffer_add_u32(out, t->context.next_session);
    for (size_t slot = 0; slot < ROUTE_LIMIT; slot++) {
        if (!t->games[slot]) continue;
        buffer_add_u16(out, (uint16_t)slot);
        watched_game_save(t->games[slot], with_observers, out);
    }
}

void tracker_load(relay_tracker *t, bool with_observers, span saved) {
    if (!saved.size) return;
    reader in = reader_of(saved.data, saved.size);
    t->serial = reader_u64(&in);
    t->context.next_session = reader_u32(&in);
    while (reader_left(&in)) {
        size_t slot = reader_u16(&in);
        if (slot >= ROUTE_LIMIT || t->games[slot]) return;
        t->games[slot] = watched_game_load(&t->context, with_observers, &in);
    }
}
