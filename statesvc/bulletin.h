// One of statesvc's feeds: revisions of a state, and a snapshot of it for readers that start or fall behind.
#pragma once

#include "common/bus/feed.h"
#include "proto/bus/state.h"

typedef struct {
    feed *feed;
    app_state *state; // not owned; its changes must be tracked
    buffer messages;  // packed, for the next revision
    buffer changes, packed;
} bulletin;

// Publishes the messages and the changes since the last call, if there are any.
void bulletin_publish(bulletin *b);

void bulletin_snapshot(const bulletin *b, buffer *out);
void bulletin_close(bulletin *b);
