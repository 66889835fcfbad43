// The player's packs and what they hold, and the open container.
//
// A list points into the state. It stays right, and may be kept, for as long as inventory_version is the
// same.
#pragma once

#include "proto/bus/state.h"

typedef struct {
    const world_object **items;
    size_t count;
} item_list;

uint64_t inventory_version(const app_state *s);

// The carried items that pass `filter`, in its order; all by name when it is NULL.
item_list inventory_list(const app_state *s, const inventory_filter *filter, arena *memory);

// What a chest, a corpse or a pack holds, by name.
item_list inventory_contents(const app_state *s, uint32_t container, arena *memory);

typedef struct {
    uint32_t id; // the player's, for the main pack
    const char *name;
    uint32_t icon; // 0 for the main pack
    uint32_t used, capacity;
} pack_row;

typedef struct {
    pack_row *items;
    size_t count;
} pack_rows;

// The main pack, then each side pack.
pack_rows inventory_packs(const app_state *s, arena *memory);

// Whether it takes one of the main pack's places for packs, as a focus does too.
bool inventory_needs_pack_slot(const world_object *item);

// Whether `container`, which may be the player's id, has a free place for `item`.
bool inventory_has_room(const app_state *s, uint32_t container, const world_object *item);

// The main pack or else the first side pack with room for `item`; 0 when all are full.
uint32_t inventory_find_room(const app_state *s, const world_object *item);

// How many of `item` would go onto `target`: 0 unless they are two stacks of one kind.
uint32_t inventory_merge_amount(const world_object *item, const world_object *target);

// The fullest other carried stack of `item`'s kind that has room, or NULL.
const world_object *inventory_merge_target(const app_state *s, const world_object *item);

// How many items of a class are carried.
uint64_t inventory_count_of_class(const app_state *s, uint32_t class_id);
