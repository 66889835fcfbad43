// Pulls a walked path tight, keeping a little off walls and edges where there is room.
#pragma once

#include "common/world/route_legs.h"

// The ends stay where they are, and every new leg is walked before it is taken.
void route_smooth(route_legs *l, route_path *path);
