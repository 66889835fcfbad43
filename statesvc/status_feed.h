// statesvc's second feed, "news": the reports and a few small parts of the state, so that the launcher sleeps
// through play.
#pragma once

#include "common/bus/feed.h"
#include "proto/bus/sessions.h"

typedef struct {
    feed *feed;
    session_list state; // Arwic's own session alone
    buffer revision;
} status_feed;

// Publishes the packed reports and what has changed in those parts of `own`, if there is anything.
void status_feed_publish(status_feed *f, const app_state *own, span reports);
void status_feed_close(status_feed *f);
