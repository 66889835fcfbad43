// Builds and encodes the three kinds of BSP tree.
#pragma once

#include "scripts/sample_data/writer/facets.h"

// The solid facets of a model, which should enclose matter. Openings close it, and are not listed.
void trees_encode_model_physics(buffer *b, const facet_list *list);

// The solid facets of a room. Everything past the plane of an opening is open air.
void trees_encode_room_physics(buffer *b, const facet_list *list);

// A room's convex hull: the planes of those facets, of any role or none, that have the whole room in front.
void trees_encode_hull(buffer *b, const facet_list *list);

// One node that lists the polygons with keys below `count`.
void trees_encode_drawing(buffer *b, size_t count, ball bounds);
