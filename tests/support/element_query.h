// Picks an element out of the interface's listing of what is on screen.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Which element is meant. Fields left out match anything.
typedef struct {
    uint32_t id;
    uint32_t within;                          // the id of any element around it
    const char *text;                         // the whole of its text
    const char *part;                         // some of its text
    bool enabled, ghosted, selected, focused; // it must be
} element_query;

static inline bool sought_id_is(const json_t *json, uint32_t id) {
    return strtoul(json_string_value(json), NULL, 16) == id;
}

static inline bool sought_is(const json_t *listed, const char *flag) {
    return json_is_true(json_object_get(listed, flag));
}

static inline bool sought_matches(const json_t *listed, element_query s) {
    const char *text = json_string_value(json_object_get(listed, "text"));
    const json_t *around = json_object_get(listed, "within");
    bool within = !s.within, enabled = sought_is(listed, "enabled");
    for (size_t i = 0; i < json_array_size(around); i++)
        within |= sought_id_is(json_array_get(around, i), s.within);
    return within && (!s.id || sought_id_is(json_object_get(listed, "id"), s.id)) &&
           (!s.text || strcmp(text, s.text) == 0) && (!s.part || strstr(text, s.part)) &&
           (!s.enabled || enabled) && (!s.ghosted || !enabled) &&
           (!s.selected || sought_is(listed, "selected")) && (!s.focused || sought_is(listed, "focused"));
}

// The first match, which belongs to the listing; or NULL.
static inline json_t *sought_in(const json_t *listing, element_query s) {
    for (size_t i = 0; i < json_array_size(listing); i++)
        if (sought_matches(json_array_get(listing, i), s)) return json_array_get(listing, i);
    return NULL;
}
