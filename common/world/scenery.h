// Inside common/world: placing a landblock's trees and rocks.
#pragma once

#include "common/world/meshes.h"

typedef VECTOR(world_scenery_item) scenery_vector;

// Adds them to `out` in the game's order. False when a Scene is damaged.
bool scenery_generate(geometry_cache *cache, const world_terrain *terrain, const dat_landblock_info *info,
                      scenery_vector *out, failure *why);
