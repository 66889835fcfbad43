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
    uint32_t within;                          // the id of any of its ancestors
    const char *text;                         // the whole of its text
    const char *part;                         // some of its text
    bool enabled, ghosted, selected, focused; // if set, the element must be in that state
} element_query;

static inline bool element_query_id_equals(const json_t *json, uint32_t id) {
    return strtoul(json_string_value(json), NULL, 16) == id;
}

static inline bool element_query_has_flag(const json_t *listed, const char *flag) {
    return json_is_true(json_object_get(listed, flag));
}

static inline bool element_query_matches(const json_t *listed, element_query s) {
    const char *text = json_string_value(json_object_get(listed, "text"));
    const json_t *ancestors = json_object_get(listed, "within");
    bool within = !s.within, enabled = element_query_has_flag(listed, "enabled");
    for (size_t i = 0; i < json_array_size(ancestors); i++)
        within |= element_query_id_equals(json_array_get(ancestors, i), s.within);
    return within && (!s.id || element_query_id_equals(json_object_get(listed, "id"), s.id)) &&
           (!s.text || strcmp(text, s.text) == 0) && (!s.part || strstr(text, s.part)) &&
           (!s.enabled || enabled) && (!s.ghosted || !enabled) &&
           (!s.selected || element_query_has_flag(listed, "selected")) &&
           (!s.focused || element_query_has_flag(listed, "focused"));
}

// The first match, which belongs to the listing; or NULL.
static inline json_t *element_query_find(const json_t *listing, element_query s) {
    for (size_t i = 0; i < json_array_size(listing); i++)
        if (element_query_matches(json_array_get(listing, i), s)) return json_array_get(listing, i);
    return NULL;
}
