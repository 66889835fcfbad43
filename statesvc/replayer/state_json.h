// The state as JSON values, and the differences between two states.
#pragma once

#include "proto/bus/sessions.h"

// A record, or a part of the state, as `arwic state` prints it. Released with json_decref.
json_t *state_json_of_record(const schema *type, const void *record);
json_t *state_json_of_part(const app_state *s, state_part part);

const char *state_json_text(const json_t *json, arena *memory); // on one line; NULL for NULL

typedef struct {
    uint32_t session;
    const char *path;           // "connection.phase", "contracts[id=7].stage", "roster.characters[0]"
    const char *before, *after; // JSON on one line; NULL where there was or is nothing
} state_difference;

typedef struct {
    const state_difference *items;
    size_t count;
} state_differences;

state_differences state_differences_between(const session_list *before, const session_list *after,
                                            arena *memory);
