// What other owners ask of the objects and the player's body.
#pragma once

#include "statesvc/machine.h"

const world_object *world_find_object(const machine *m, uint32_t id); // or NULL
const char *world_object_name(const machine *m, uint32_t id);         // "the target" when unknown
void world_move_player(machine *m, place to);
