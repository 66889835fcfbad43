// What the server has put in the player's way: closed doors, furniture and people to go round, and portals to
// keep clear of.
#pragma once

#include "common/world/route.h"
#include "proto/bus/state.h"

typedef struct {
    DAT_LIST(world_obstacle) solids;
    DAT_LIST(route_keep_out) keep_outs;
} obstacle_set;

bool obstacles_is_closed_door(const world_object *object);
bool obstacles_is_barred(const app_state *s, uint32_t id); // a door that the state's route goes round

// For planning the state's route. Closed doors are left out, as they can be opened, unless the route has
// barred them. `data` may be NULL, here and below.
obstacle_set obstacles_of_route(const app_state *s, dat_set *data, arena *memory);

// For the player's next step: everything near it, less the portal `entered` if that is not 0.
obstacle_set obstacles_of_step(const app_state *s, dat_set *data, uint32_t entered, arena *memory);

// The ball around a portal that no part of a body may enter if it is not to be teleported.
route_keep_out obstacles_portal_ball(const world_object *portal, dat_set *data);
