// How far the player is from an object, as the server measures it.
#pragma once

#include "statesvc/machine.h"

// The object on the ground that must be walked to for this one: itself, or what holds it. NULL when it is
// unknown, carried by the player, or has no place.
const world_object *reach_target(const machine *m, uint32_t id);

double reach_use_radius(const world_object *object);

// Metres between the player's body and the object's, which are upright cylinders. Negative when they overlap,
// and infinite when their places cannot be compared.
double reach_gap(machine *m, const world_object *object);

// The sum of the two bodies' radii: how far apart their feet are when they touch.
double reach_radii(machine *m, const world_object *object);
