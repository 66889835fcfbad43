// The quickest way between two places by recalls, known portals and walks. Walks are judged in straight
// lines.
#pragma once

#include "common/world/world.h"
#include "proto/bus/messages.h"

enum { TRIP_PORTAL_LIMIT = 4000 }; // that a plan considers

typedef struct {
    const char *name;
    uint32_t id; // 0 unless it is fixed
    place place;
    bool any_height;
} trip_goal;

typedef struct {
    const trip_goal *items;
    size_t count;
} trip_goals;

typedef struct {
    const gazetteer *known;
    world *geometry; // may be NULL; dungeons are then told by their coordinates
    place from;
    bool no_recalls;
} trip_start;

typedef struct {
    const trip_step *items; // the last is the walk to the goal
    size_t count;           // 0 when no way is known
    double metres;          // on foot
    double cost;            // in metres too, counting each teleport as a walk of the same time
} trip;

// To whichever goal is soonest reached. It lives in `memory`, and points into the gazetteer and the goals.
trip trip_plan(const trip_start *start, trip_goals goals, arena *memory);

// One trip to each goal, for little more than the cost of one.
void trip_plan_each(const trip_start *start, trip_goals goals, trip *out, arena *memory);
