// What using an object does. ACE trusts its client to decide this, and logs an error when it is asked to use
// what the game's own client would have picked up, wielded or aimed.
#pragma once

#include "proto/bus/state.h"

typedef enum {
    USE_NOTHING,  // it cannot be used
    USE_ACTIVATE, // the server decides: an NPC, a portal, a door, food, a contract
    USE_SHOP,
    USE_OPEN,
    USE_CLOSE,
    USE_READ,
    USE_EXAMINE, // a fixture that has only a description, as most signs do
    USE_TAKE,
    USE_EQUIP,
    USE_UNEQUIP,
    USE_SHOW_PACK,
    USE_ON_TARGET,
} item_use;

item_use item_use_of(const app_state *s, const world_object *object);

// A button's caption for that, such as "Talk", "Take on" or "Use on…"; NULL when it cannot be used.
const char *item_use_caption(const app_state *s, const world_object *object);

// Why `item` cannot be used on `target`, which may be the player's id; NULL when it can.
const char *item_target_problem(const app_state *s, const world_object *item, uint32_t target, arena *memory);
