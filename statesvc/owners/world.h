// What other owners ask of the objects and the player's body.
#pragma once

#include "statesvc/machine.h"

const world_object *world_find_object(const machine *m, uint32_t id); // or NULL
const char *world_object_name(const machine *m, uint32_t id);         // "the target" when unknown
void world_move_player(machine *m, place to);

// The object, or NULL with the command refused.
const world_object *world_require_object(machine *m, uint32_t id);

// A name from the server as the state keeps it: with its material, and not too long.
const char *world_shown_name(machine *m, const char *name, uint32_t material);

// Whether the player has walked away from where a shop or a chest was opened, or is being teleported.
bool world_has_left(const machine *m, const place *from);

void world_put_object(machine *m, world_object object);
void world_forget_object(machine *m, uint32_t id);

// Changes some fields of an object, if it is known.
#define OBJECT_EDIT(m, id, ...)                                                                              \
    do {                                                                                                     \
        const world_object *known = world_find_object(m, id);                                                \
        if (!known) break;                                                                                   \
        world_object next = *known;                                                                          \
        __VA_ARGS__;                                                                                         \
        world_put_object(m, next);                                                                           \
    } while (0)
