// One route to be planned, with all that it needs copied out of the state, so that another thread can do it.
#pragma once

#include "common/world/route.h"
#include "proto/bus/state.h"
#include "statesvc/game_data.h"

// What is kept from one job to the next, for one thread at a time. A zeroed one is ready.
typedef struct {
    char *folder;
    world *geometry;
    route_planner *planner;
} route_cache;

void route_cache_close(route_cache *cache); // it can be used again

typedef struct {
    uint32_t number;
    const char *folder;
    object_model model; // the player's
    route_request request;
    atomic_bool cancel;

    route_planned_event answer;
    arena memory;
} route_job;

// The job for the route that `s` wants.
route_job *route_job_new(const app_state *s, game_data *data);
void route_job_free(route_job *job); // takes NULL

// Fills in the answer. It touches nothing but the job and the cache.
void route_job_run(route_job *job, route_cache *cache);
