// Inside common/world: making solids, moving them, and gathering them in lists.
#pragma once

#include "common/base/vector.h"
#include "common/world/solids.h"

// A zeroed list is empty and ready. The solids' corners can be read only after solid_list_finish.
typedef struct {
    VECTOR(world_solid) solids;
    VECTOR(world_vec) corners;
} solid_list;

void solid_list_add(void *list, const world_solid *solid); // a world_solid_visitor
void solid_list_finish(solid_list *list);
void solid_list_clear(solid_list *list); // keeps its memory
void solid_list_free(solid_list *list);

// Visits the polygon with these corners, with the source and id of `like`. One with too many corners is
// visited in parts, and one with no area not at all.
void solid_visit_polygon(const world_solid *like, const world_vec *corners, size_t count,
                         world_solid_visitor *visit, void *context);

world_solid solid_cylinder(world_vec base, double radius, double height);
world_solid solid_sphere(world_vec center, double radius);

// The solid under a transform that scales by `scale`. Its corners are kept in `corners`.
world_solid solid_transformed(const world_solid *solid, const world_transform *t, double scale,
                              world_vec corners[WORLD_MAX_CORNERS]);
