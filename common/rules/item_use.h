// What using an object does. ACE trusts its client to decide this, and logs an error when it is asked to use
// what the game's own client would have picked up, wielded or aimed.
#pragma once

#include "common/dat/contracts.h"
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

// Whether it lies on the ground or in the open container, and can be picked up.
bool item_can_be_taken(const app_state *s, const world_object *object);

// The cooldown that keeps it from being used now, or NULL.
const enchantment_row *item_cooldown(const app_state *s, const world_object *item);

// A button's caption for that, such as "Talk", "Take on" or "Use on…"; NULL when it cannot be used.
const char *item_use_caption(const app_state *s, const world_object *object);

// Why `item` cannot be used on `target`, which may be the player's id; NULL when it can.
const char *item_target_problem(const app_state *s, const world_object *item, uint32_t target, arena *memory);

// A sentence if the item gives a contract that is already held, since using it would only use it up;
// otherwise NULL. `table` may be NULL.
const char *item_duplicate_warning(const app_state *s, const dat_contract_table *table,
                                   const world_object *item, arena *memory);

// The same for any reason to ask before using an object.
const char *item_use_warning(const app_state *s, const dat_contract_table *table, const world_object *object,
                             arena *memory);
