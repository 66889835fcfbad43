// Publishes a capture's messages as the events that they would have been.
#pragma once

#include "netd/publisher.h"

typedef struct replay replay;

// NULL, after publishing replay_finished, if the file cannot be read.
replay *replay_start(const replay_capture_request *wanted, publisher to, seconds now);

// Does a millisecond or so of the work that is due. False once it has published replay_finished.
bool replay_step(replay *r, seconds now);
seconds replay_deadline(const replay *r);

// Publishes replay_finished with this reason, if it has not ended yet, and frees the replay. `r` may be NULL.
void replay_end(replay *r, const char *reason, seconds now);
