// How a screen lists the elements that its controller needs.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Elements that only the modern skin has are numbered from here, clear of retail's ids.
enum { FIRST_MODERN_ID = 0x7A000001, FIRST_MODERN_CREATION_ID = 0x7B000001 };

typedef struct {
    uint32_t id;
    uint32_t container; // what it is found from: the root, another needed element, or a row template
    const char *name;
    uint32_t list;    // for a row template, in place of a container: the list that it belongs to
    bool retail_only; // the modern skin does without it
} needed_element;

#define NEED(element, within)                                                                                \
    { .id = (element), .container = (within), .name = #element }
#define NEED_TEMPLATE(element, of)                                                                           \
    { .id = (element), .list = (of), .name = #element }

// Retail has neither the modern skin's elements nor anything inside them.
static inline bool need_is_in_retail(const needed_element *need) {
    return need->id < FIRST_MODERN_ID && need->container < FIRST_MODERN_ID;
}

static inline bool need_is_in_modern(const needed_element *need) { return !need->retail_only; }
