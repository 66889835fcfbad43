// Inside uiproc/view: a building's openings. They say whether its inside can be seen, and stand in for it
// from afar.
#pragma once

#include "common/dat/cells.h"
#include "common/world/space.h"
#include "uiproc/scene/triangles.h"

// In the landblock's coordinates.
typedef struct {
    world_vec center, outwards;
    double radius;
} view_doorway;

typedef struct {
    VECTOR(view_doorway) list; // of those that could be read
    scene_mesh *mesh;          // closes them all; NULL when there are none
} view_doorways;

view_doorways doorways_read(dat_set *set, uint32_t block, const dat_building *building);
void doorways_free(view_doorways *d);
