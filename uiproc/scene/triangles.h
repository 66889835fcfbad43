// Loose triangles, three vertices each, and the meshes that are made of them.
#pragma once

#include "common/base/vector.h"
#include "uiproc/draw/scene.h"

typedef VECTOR(scene_vertex) triangle_list;

// Keeps their order, and shares equal vertices. NULL when there are none. Release it with free().
scene_mesh *triangles_mesh(const triangle_list *triangles);

// Moves the vertices in each cube of a grid to their mean, and drops the triangles that collapse. The lists
// are treated as one surface, so no cracks open between them.
void triangles_simplify(triangle_list *lists, size_t count, float cube_side);
