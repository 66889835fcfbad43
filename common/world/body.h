// A walking body, and where it can go. It never jumps, falls or slides: a step is made whole or refused.
//
// The rules are those of the server's physics, with a margin. docs/world.md gives the limits.
#pragma once

#include "common/world/solids.h"

// Two spheres, one above the other.
typedef struct {
    double radius;
    double lower, upper;       // the heights of their centres above the feet
    double step_up, step_down; // the highest sheer steps that it takes
} world_body;

// A person of the usual size: radius 0.48, at heights 0.475 and 1.35.
extern const world_body world_person;

// The body of a Setup at a scale (0 means 1). A Setup that is missing, damaged or without spheres gives a
// person at that scale.
world_body world_body_of(world *w, dat_id setup, double scale);

// A body at rest on a floor. Keep it from step to step: the cell is state.
typedef struct {
    world_position at; // the feet, with the cell that holds the centre of the lower sphere
    world_vec normal;  // of the floor
} world_stance;

// Puts a body at a position from the server or a planner: finds its true cell, and the nearest floor from 1 m
// above the feet to 3 m below. x and y do not change, so the body may overlap a wall; it can then only step
// away from it. False when there is no such cell or floor.
bool world_place(world *w, const world_body *body, world_position at, world_stance *out, failure *why);

typedef enum {
    WORLD_CLEAR,
    WORLD_WALL,     // or a ceiling, a fixed object, or a step that is too high
    WORLD_DROP,     // no floor within a step down
    WORLD_STEEP,    // a slope that cannot be walked, up or down
    WORLD_SEA,      // a landblock that is all water, or the edge of the map
    WORLD_BARRIER,  // of a player's house, which a body may leave but not enter
    WORLD_OBSTACLE, // one of the caller's
    WORLD_UNKNOWN,  // the geometry there is missing or damaged: world_problem says how
} world_blocker;

const char *world_blocker_text(world_blocker blocker); // such as "a wall"
const char *world_problem(const world *w);             // the reason for the latest WORLD_UNKNOWN

// Who walks, and among what.
typedef struct {
    world_body body;
    const world_obstacle *obstacles;
    size_t obstacle_count;
} world_walker;

typedef struct {
    world_blocker blocker;
    uint32_t obstacle; // its id, with WORLD_OBSTACLE
    world_stance end;  // the goal when clear, else the last place on the line that the body reached
    double distance;   // from the start to there, over the map
} world_move;

// One step of `east` and `north` metres, which is cut to the body's radius. When it is refused, the body
// stays. A step allocates nothing once the geometry around it has been read.
world_move world_step(world *w, const world_walker *walker, world_stance from, double east, double north);

// A straight walk of any length, in steps.
world_move world_walk(world *w, const world_walker *walker, world_stance from, double east, double north);
