// A list of items, as a character, a chest or a corpse holds them. A pack's items are in the same list.
#pragma once

#include "scripts/practice_server/item_kinds.h"

enum { MAIN_PACK_CAPACITY = 102, SIDE_PACK_LIMIT = 7, CHEST_CAPACITY = 120 };

typedef struct {
    item_id kind;
    uint32_t guid;     // a character's items get new ones each time that it enters
    uint32_t count;    // at least 1
    uint32_t uses;     // left in a key or a kit
    uint32_t pack;     // the guid of the pack that it is in, or 0
    uint32_t location; // where it is worn, or 0
} possession;

typedef VECTOR(possession) possessions;

// Pointers into a list last until something is added to it or removed.
possession *possessions_find(const possessions *all, uint32_t guid); // or NULL
possession *possessions_first(const possessions *all, item_id kind); // or NULL

possession possessions_make(item_id kind, uint32_t guid, uint32_t count);

// Both take a pack's items with it. What is moved is then neither in a pack nor worn.
void possessions_remove(possessions *all, uint32_t guid);
possession *possessions_move(possessions *from, uint32_t guid, possessions *to);

uint32_t possessions_count(const possessions *all, item_id kind);
uint32_t possessions_burden(const possessions *all);
uint32_t possessions_burden_of(const possessions *all, const possession *one); // with what it holds

// How many more stacks of that kind fit in a pack, or with 0 in a character's main pack.
uint32_t possessions_room(const possessions *all, uint32_t pack, item_id kind);

// Gives each item a guid from `*next` on.
void possessions_renumber(possessions *all, uint32_t *next);

// Adds items where a new character has them: clothes on, food in its sack. The guids are provisional.
void possessions_outfit(possessions *all, item_id kind, uint32_t count);
