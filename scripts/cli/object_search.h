// Finds the object, item or ware that a command line names.
#pragma once

#include "scripts/cli/invocation.h"

// Where to look. Of several with one name, the first in this order is taken, and then the nearest.
enum {
    SEARCH_PACKED = 1,
    SEARCH_WORN = 2,
    SEARCH_CONTAINER = 4,
    SEARCH_WARES = 8,
    SEARCH_NEARBY = 16,
    SEARCH_CARRIED = SEARCH_PACKED | SEARCH_WORN,
};

typedef struct {
    // In any letter case: a whole name or its plural, part of only one name, or an id.
    const char *name;
    unsigned places;
    uint32_t except;
    const char *to_lose; // a verb such as "drop", if the item would be lost; then part of a name will not do
} object_search;

// Waits until the character is in the world and can act.
bool object_search_require_world(invocation *inv, failure *why);

// The object lasts until the next wait on the bus. NULL, with the reason, if there is none or no single one.
const world_object *object_search_find(invocation *inv, object_search wanted, failure *why);

// Whether anything matches at this moment.
bool object_search_matches(const app_state *s, object_search wanted);
