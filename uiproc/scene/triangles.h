// Loose triangles, three vertices each, and the meshes that are made of them.
#pragma once

#include "common/base/vector.h"
#include "uiproc/draw/scene.h"

typedef VECTOR(scene_vertex) triangle_list;

// Keeps their order, and shares equal vertices. NULL when there are none. Release it with free().
scene_mesh *triangles_mesh(const triangle_list *triangles);

// Adds a convex polygon. With a `cube_side` that is not 0 it is first cut along a grid, so that light can
// vary across it; polygons that share an edge are cut at the same points.
void triangles_add_polygon(triangle_list *to, const scene_vertex *corners, size_t count, float cube_side);

// Moves the vertices in each cube of a grid to their mean, and drops the triangles that collapse. The lists
// are treated as one surface, so no cracks open between them.
void triangles_simplify(triangle_list *lists, size_t count, float cube_side);

// From -1 to 1 in x and y, facing up, under the whole of a texture.
scene_mesh *triangles_square(void);
