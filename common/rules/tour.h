// An order in which to visit several goals.
#pragma once

#include "common/rules/trip.h"

// One stop for each goal, in an order that makes the whole short, with those that cannot be reached last. A
// stop's `contract` is its goal's index.
tour_stop *tour_plan(const trip_start *start, trip_goals goals, arena *memory);
