// The way on foot from one position to another. Every leg of a route has been walked with world_walk.
//
// A planner is for the thread that uses its world. It remembers a bounded amount of what it has walked, so
// keep it from one route to the next.
#pragma once

#include <stdatomic.h>

#include "common/base/vector.h"
#include "common/world/body.h"

enum {
    ROUTE_MAX_DISTANCE = 5000, // metres in a straight line; a goal beyond it is refused at once
    ROUTE_MAX_DETOUR = 5000,   // land is left out if going through it would add more than this
    ROUTE_SEARCH_LIMIT = 300000,
};

typedef struct route_planner route_planner;

route_planner *route_planner_new(world *w); // the world must outlive it
void route_planner_free(route_planner *p);  // takes NULL

// A ball that no part of the body may enter, such as a portal that is not the goal. A body that starts in one
// may walk out of it.
typedef struct {
    world_position at;
    double radius;
} route_keep_out;

typedef struct {
    world_position from, to;
    double reach; // the route ends with the feet this near to `to`, in three dimensions; 0 means at it

    // For map coordinates: `to` is outdoors and its z is ignored. When the point cannot be reached, the route
    // ends within half a square of it.
    bool any_height;

    world_walker walker; // the body, and obstacles to go round; a zeroed body is a person
    const route_keep_out *keep_outs;
    size_t keep_out_count;

    size_t search_limit;       // how many places the search may try; 0 means ROUTE_SEARCH_LIMIT
    const atomic_bool *cancel; // may be NULL; another thread sets it to end the planning
} route_request;

typedef enum {
    ROUTE_FOUND,
    ROUTE_NO_WAY,      // on foot, with no jump and no teleport
    ROUTE_TOO_FAR,     // past ROUTE_MAX_DISTANCE, or the search reached its own limit
    ROUTE_NO_FOOTING,  // there is no floor at the start
    ROUTE_NO_GEOMETRY, // a file that the way may need is missing or damaged
    ROUTE_CANCELLED,
} route_outcome;

typedef struct {
    // From the start to the end, with true cells and heights, and a straight walk from each to the next. When
    // the start is within reach, it is the only one.
    VECTOR(world_position) points;
    double metres; // over the map
} route;

// Replaces the contents of `out`, which is zeroed or holds an earlier route. For any outcome but ROUTE_FOUND,
// `out` is empty and `why` says what to tell the player.
route_outcome route_plan(route_planner *p, const route_request *request, route *out, failure *why);

void route_free(route *r);
