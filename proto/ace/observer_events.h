// Turns observations into the typed events that the observed client would have published, had it been Arwic.
// It follows one client: of connections that overlap, the latest to begin.
#pragma once

#include "proto/ace/observer.h"
#include "proto/ace/roster.h"

// Fill in the first two members and zero the rest.
typedef struct {
    void *user;
    void (*publish)(void *user, const message *event, arrival at); // `event` lasts only for the call

    uint32_t connection; // the one that is followed; 0 before the first
    uint32_t messages;   // how many were read from followed connections, known or not
    bool connected;
    bool player_unknown;  // joined in the middle, and no message has yet shown who plays
    seconds clock_offset; // as last published
    server_roster roster;
    arena memory;
} observer_events;

void observer_events_take(observer_events *e, const observation *seen);
void observer_events_free(observer_events *e);

// Only one that has taken nothing may load.
void observer_events_save(const observer_events *e, buffer *out);
void observer_events_load(observer_events *e, reader *in);

// Whether only a client at character select sends a message of this type.
bool observer_events_is_lobby_request(message_type type);
