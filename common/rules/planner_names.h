// What AC Character Planner calls things. Game data may name them otherwise, so they are matched by id.
#pragma once

#include "common/rules/plan_sheet.h"

// NULL for one that the planner lacks.
const char *planner_race(uint32_t heritage);
const char *planner_stat_key(size_t index); // of a plan_sheet's stats

// The planner's map that holds a stat or an extra, and an extra's key there. Enlightenment is in no map.
const char *planner_stat_map(size_t index);
const char *planner_extra_map(extra_group group);
const char *planner_extra_key(uint32_t id, arena *memory);

// These two end with NULL.
extern const char *const PLANNER_ITEMS[], *const PLANNER_ARMOR_SETS[];
