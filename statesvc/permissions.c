#include "statesvc/permissions.h"

typedef enum {
    SOURCE_NONE,           // the player's own commands, with no connection
    SOURCE_LIVE,           // Arwic logged in
    SOURCE_TAINTED,        // the same, after something was injected into it
    SOURCE_RELAYED,        // another client's connection
    SOURCE_RELAYED_UNSURE, // the same, but recorded, tainted, or not seen well enough to be saved
    SOURCE_REPLAYED,       // a packet capture
    SOURCE_INJECTED,       // a recording
} session_source;

static const char ONLY_WATCHING[] =
    "Arwic only watches your game and sends nothing for it; do that in the game";

static const permissions table[] = {
    [SOURCE_NONE] = {.real = true,
                     .control = true,
                     .irreversible = true,
                     .take_steps = true,
                     .denied = "there is no server to ask: this state was injected or replayed"},
    [SOURCE_LIVE] = {.send = true,
                     .persist = true,
                     .time_out = true,
                     .real = true,
                     .control = true,
                     .ask = true,
                     .irreversible = true,
                     .take_steps = true},
    [SOURCE_TAINTED] = {.send = true,
                        .time_out = true,
                        .real = true,
                        .control = true,
                        .ask = true,
                        .take_steps = true,
                        .denied = "injected events have tainted this connection; log in again first"},
    [SOURCE_RELAYED] =
        {.persist = true, .real = true, .track_client = true, .watch_only = true, .denied = ONLY_WATCHING},
    [SOURCE_RELAYED_UNSURE] = {.real = true,
                               .track_client = true,
                               .watch_only = true,
                               .denied = ONLY_WATCHING},
    [SOURCE_REPLAYED] = {.ask = true, .irreversible = true, .track_client = true},
    [SOURCE_INJECTED] = {.ask = true, .irreversible = true, .track_client = true, .take_steps = true},
};

static bool is_trusted(const connection_state *c) {
    return c->live && !c->tainted && (c->coverage == COVERAGE_WHOLE || c->coverage == COVERAGE_RESUMED);
}

static session_source source_of(const connection_state *c, message_origin origin) {
    if (origin == ORIGIN_REPLAYED) return SOURCE_REPLAYED;
    if (origin == ORIGIN_INJECTED) return SOURCE_INJECTED;
    if (c->relayed) return is_trusted(c) ? SOURCE_RELAYED : SOURCE_RELAYED_UNSURE;
    if (!c->live) return SOURCE_NONE;
    return c->tainted ? SOURCE_TAINTED : SOURCE_LIVE;
}

const permissions *permissions_of(const connection_state *c, message_origin origin) {
    return &table[source_of(c, origin)];
}
