// The state's parts seen generically, for the code that stores them and the code that ships their changes.
#pragma once

#include "proto/bus/state.h"

// A section is set; a table has rows put and removed; either is cleared.
static inline const field *part_field(state_part part) {
    return &snapshot_event_schema()->fields.items[part];
}
static inline bool part_is_table(state_part part) { return part_field(part)->kind == FIELD_LIST; }

const void *state_section(const app_state *s, state_part section);

typedef struct {
    void **rows;
    size_t count, capacity;
} any_table;

static inline uint32_t row_key(const void *row) { return *(const uint32_t *)row; }

const any_table *state_table(const app_state *s, state_part table);

void state_shift_stamps(app_state *s, seconds by); // as record_shift_stamps, in every part

typedef VECTOR(uint32_t) row_keys;

struct state_changes {
    bool any;
    bool whole[STATE_PARTS];    // a section was set, or a table cleared
    row_keys keys[STATE_PARTS]; // of rows put or removed since, with repeats
};
