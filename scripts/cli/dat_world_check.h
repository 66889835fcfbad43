// Tests whether a set's world hangs together as Arwic reads it. Real data has its oddities, so the results
// are counts rather than problems. Files that are missing or damaged are left out of them.
#pragma once

#include "common/world/world.h"

typedef struct {
    size_t passed, tried;
} dat_world_tally;

typedef struct {
    dat_world_tally edges;    // between two landblocks: both give it the same heights
    dat_world_tally portals;  // the cell or the building behind it has a portal that leads back
    dat_world_tally contacts; // of contracts: there is a floor under the position
    dat_world_tally routes; // between the floors of two cells that share a portal: the same sample each time
} dat_world_result;

dat_world_result dat_world_check(world *w);
