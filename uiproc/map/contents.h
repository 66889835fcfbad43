// The markers that a session has: the character, what is in sight, its contracts and what it has learned.
#pragma once

#include "common/base/vector.h"
#include "common/rules/contract_text.h"
#include "uiproc/map/markers.h"

typedef VECTOR(map_marker) map_marker_list;

// A zeroed one is empty.
typedef struct {
    map_marker_list live;       // from the state, into which their names point
    map_marker_list remembered; // from the gazetteer, and from other characters' contracts
    uint32_t selected_contract;
    uint64_t live_version, stored_version;
    seconds stale_at;
    arena live_memory, stored_memory;
} map_contents;

// Cheap when nothing has changed. `table` may be NULL.
void map_contents_update(map_contents *c, const app_state *s, const dat_contract_table *table, seconds now);
void map_contents_free(map_contents *c);

// The marker whose name fits best, and of those the nearest to the character; or NULL.
const map_marker *map_contents_find(const map_contents *c, const app_state *s, const char *name);

// Whether a remembered marker has a live one in its stead.
bool map_contents_is_in_sight(const map_contents *c, const map_marker *remembered);
