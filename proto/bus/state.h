// The state in memory. statesvc changes its copy, and the same changes, packed, keep each client's in step.
#pragma once

#include "common/base/vector.h"
#include "proto/bus/messages.h"

// Read it directly: s->connection->phase, s->contracts.rows[i]->stage. Sections and text are never NULL, and
// rows ascend by key. A change replaces a section or row, and a pointer to the old one keeps showing the old
// values until state_release_replaced: in statesvc to the end of the entry, and in a mirror of the revision.
typedef struct {
#define SECTION(name, ...) const name##_state *name;
#define TABLE(name, record, doc)                                                                             \
    struct {                                                                                                 \
        const BUS_TYPE(record) * *rows;                                                                      \
        size_t count, capacity;                                                                              \
    } name;
#include "proto/bus/declared/expand.def"
    uint64_t versions[STATE_PARTS]; // each rises when its part changes, and no two states share one
    struct state_changes *changes;
    VECTOR(void *) replaced;
    uint64_t writes; // how often something was set, put or removed, even to no effect
} app_state;

app_state *state_new(void); // everything zero or empty
void state_free(app_state *s);

// These copy what they are given, which may point into the state.
void state_set(app_state *s, state_part section, const void *record);
void state_put(app_state *s, state_part table, const void *row);
void state_remove(app_state *s, state_part table, uint32_t key);
void state_clear(app_state *s, state_part part); // a section becomes zero, and a table empty

// Frees the sections and rows that have been replaced or removed.
void state_release_replaced(app_state *s);

const void *state_find(const app_state *s, state_part table, uint32_t key); // or NULL

// Changes some fields of a section: STATE_EDIT(s, panel, next.closed = true, next.selected = 0);
#define STATE_EDIT(s, name, ...)                                                                             \
    do {                                                                                                     \
        name##_state next = *(s)->name;                                                                      \
        __VA_ARGS__;                                                                                         \
        state_set(s, PART_##name, &next);                                                                    \
    } while (0)

// The whole state as one record. Its lists live in `memory`, and it lasts until the state changes.
snapshot_event state_snapshot(const app_state *s, arena *memory);
void state_restore(app_state *s, const snapshot_event *snapshot);

// Starts keeping track of changes, for state_pack_changes.
void state_track_changes(app_state *s);
bool state_has_changes(const app_state *s);

// Appends what changed since the last call, as one msgpack array.
void state_pack_changes(app_state *s, buffer *out);
void state_pack_whole(const app_state *s, buffer *out); // the changes that make all of it out of any state

// Applies every change that can be read, and fails naming the first that cannot.
bool state_apply_changes(app_state *s, reader *in, failure *why);
