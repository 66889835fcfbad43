// What is observed of one client of the relay: its datagrams go in, and its sessions' events come out. It has
// no clock, and counts ticks instead, so the same records always give the same events.
#pragma once

#include "netd/live/address.h"
#include "netd/relay/ring.h"
#include "proto/bus/message.h"

typedef struct watched_game watched_game;

// What all games share. It must outlast them.
typedef struct {
    void *user;
    void (*publish)(void *user, const message *event); // with its session and time
    const server_address *server;
    uint32_t next_session;
} game_context;

watched_game *watched_game_new(game_context *context, uint32_t route_id);
void watched_game_free(watched_game *g); // publishes nothing; `g` may be NULL

uint32_t watched_game_route(const watched_game *g);
uint32_t watched_game_session(const watched_game *g); // 0 while it has none

// Takes a RING_DATAGRAM or a RING_LOGIN. `number` rises with each record.
void watched_game_receive(watched_game *g, const ring_record *record, uint64_t number);

// Ends the session of a side that has fallen silent, and stops waiting for packets that will not come. False
// once the game can be forgotten.
bool watched_game_tick(watched_game *g, uint64_t number, seconds at);

// Says that some of its traffic may have gone unseen.
void watched_game_report_gap(watched_game *g, seconds at);

// Stops reading its messages until it logs in again. Its session stays open for as long as it is connected.
void watched_game_abandon(watched_game *g, seconds at);

void watched_game_end(watched_game *g, const char *reason, seconds at);

// Without the observer, which may hold megabytes, a game resumes as if it were joined in the middle.
void watched_game_save(const watched_game *g, bool with_observer, buffer *out);
watched_game *watched_game_load(game_context *context, bool with_observer, reader *in);
