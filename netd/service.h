// netd on the bus: carries out statesvc's requests, and publishes what the connection, the relay or a replay
// yields.
#pragma once

#include "common/base/failure.h"

// Runs until `stop_fd` is readable and the connection has been left cleanly.
bool service_run(int stop_fd, failure *why);
