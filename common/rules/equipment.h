// Where an item is worn, and what has to come off first: ACE swaps nothing by itself.
#pragma once

#include "proto/bus/state.h"

// Where a carried item would go, a free place before a taken one; 0 if it cannot be worn. `left` asks for the
// left hand, wrist or finger.
uint32_t equipment_location(const app_state *s, const world_object *item, bool left);

// Whether `worn` must come off before `item` can go at `location`.
bool equipment_is_in_the_way(const world_object *worn, const world_object *item, uint32_t location);

// The first such item that the player wears, or NULL.
const world_object *equipment_first_in_the_way(const app_state *s, const world_object *item,
                                               uint32_t location);
