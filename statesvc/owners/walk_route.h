// The state's route, as the walk asks for it. route_runner.c plans it.
#pragma once

#include "statesvc/machine.h"

// Asks for a route from where the player stands. The doors that the last one barred stay barred.
void walk_route_request(machine *m, const walk_goal *to);

// Asks for one that is only shown, in place of any other.
void walk_route_show(machine *m, const walk_goal *to);

// Has the next request go round this door.
void walk_route_bar_door(machine *m, barred_door door);

// Forgets the route and its barred doors, which cancels any planning.
void walk_route_drop(machine *m);
