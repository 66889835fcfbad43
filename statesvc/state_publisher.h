// One of statesvc's feeds: revisions of a state, and a snapshot of it for readers that start or fall behind.
#pragma once

#include "common/bus/feed.h"
#include "proto/bus/state.h"

typedef struct {
    feed *feed;
    app_state *state; // not owned; its changes must be tracked
    buffer messages;  // packed, for the next revision
    buffer changes, packed;
} state_publisher;

// Publishes the messages and the changes since the last call, if there are any.
void state_publisher_publish(state_publisher *b);

void state_publisher_snapshot(const state_publisher *b, buffer *out);
void state_publisher_close(state_publisher *b);
