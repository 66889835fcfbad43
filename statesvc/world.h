// What the owners of the world, the walk, the activity and the chat ask of one another.
#pragma once

#include "statesvc/machine.h"

enum { LONGEST_WALK = 30 }; // metres: a straight line knows nothing of walls or slopes

// world.c
const world_object *find_object(const machine *m, uint32_t id);
const char *object_name(const machine *m, uint32_t id); // "the target" when unknown
void move_player(machine *m, place to);

// activity.c: tells the player why the use or give will come to nothing.
__attribute__((format(printf, 2, 3))) void fail_activity(machine *m, const char *format, ...);

// game_errors.c: the server's error in words, or NULL for a routine notice.
const char *game_error_text(uint32_t code, const char *argument, arena *memory);
