// statesvc's loop: netd's events and clients' calls go into the journal, and revisions come out on the feed.
#pragma once

#include "common/base/failure.h"

// Runs until `stop_fd` is readable.
bool service_run(int stop_fd, failure *why);
