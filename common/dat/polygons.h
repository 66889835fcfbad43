// Inside the DAT reader: the vertices, polygons and BSP trees that GfxObjs and Environments share.
#pragma once

#include "common/dat/input.h"
#include "common/dat/model.h"

void dat_read_vertices(dat_input *in, dat_vertices *out); // from their type on

// Surface indices from `surface_count` on become -1. A polygon that names a missing vertex has no corners.
void dat_read_polygons(dat_input *in, dat_polygons *out, size_t count, const dat_vertices *vertices,
                       size_t surface_count);

typedef enum { DAT_DRAWING_TREE, DAT_PHYSICS_TREE, DAT_CELL_TREE } dat_tree_kind;

// Polygons are drawn and collided with directly, so a tree is read only to get past it. Returns the sphere of
// its root, which is zero if it has none.
dat_sphere dat_skip_tree(dat_input *in, dat_tree_kind kind);

// Reads a cell tree, and returns the planes of its chain of positive children.
const dat_plane *dat_read_hull(dat_input *in, size_t *count);
