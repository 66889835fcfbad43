// Plans the routes that the state wants on another thread, and turns the answers into entries. The thread
// lasts for one route, and what planning has read is kept only while a character is in the world.
#pragma once

#include <pthread.h>

#include "statesvc/core.h"
#include "statesvc/route_job.h"

// A zeroed one is ready.
typedef struct {
    route_job *job; // the thread's until done_fd is readable; NULL when there is no thread
    uint32_t session;
    pthread_t thread;
    int done_fd;
    route_cache cache;
} route_runner;

// Starts and cancels planning as the state says, and applies an answer that has come. True if it applied one.
// It never waits for the thread.
bool route_runner_run(route_runner *r, core *c);

int route_runner_fd(const route_runner *r); // readable when it has work; or -1

void route_runner_close(route_runner *r);
