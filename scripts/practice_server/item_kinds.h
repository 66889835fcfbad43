// The kinds of item that the realm has.
#pragma once

#include "proto/bus/codes.h"
#include "scripts/practice_server/village.h"

typedef struct {
    const char *name; // save files hold it
    uint32_t type, icon, setup;
    uint32_t description; // ObjectDescriptionFlags, besides those of every item
    item_traits traits;   // of one; without a `usable` it cannot be used
    appraisal appraisal;  // what examining adds to the traits
    quest_id contract;    // using it adds this quest's contract
    object_id unlocks;
    const char *const *pages; // ends with NULL
} item_kind;

extern const item_kind item_kinds[ITEM_COUNT];

item_id item_kind_named(const char *name); // or NO_ITEM

static inline uint32_t item_kind_max_stack(item_id id) {
    return item_kinds[id].traits.max_stack ? item_kinds[id].traits.max_stack : 1;
}

static inline bool item_kind_is_pack(item_id id) { return item_kinds[id].type == ITEM_TYPE_CONTAINER; }
