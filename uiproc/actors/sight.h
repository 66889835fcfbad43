// What the eye can see of the actors, and what lies under a point of the picture.
#pragma once

#include "uiproc/actors/actors.h"

// Whether no wall or closed door hides its head. The answer is kept for a moment.
bool sight_reaches(actors *all, actor *a, seconds now);

typedef struct {
    const actor *actor;    // never the player; or NULL
    world_position ground; // with no actor: where a body could stand. Its cell is 0 if there is no such place
} sight_pick;

sight_pick sight_pick_at(const actors *all, point at);
