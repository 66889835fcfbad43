// A character's quest flags, as ACE keeps them: a count and the time of its last change, under a name.
#pragma once

#include <stdint.h>

#include "common/base/vector.h"

enum { FLAG_NAME_CAPACITY = 256 };

typedef struct {
    char text[FLAG_NAME_CAPACITY];
} flag_name;

// A flag whose count is 0 is still held.
typedef struct {
    flag_name name;
    int32_t count;       // solves, steps or a bit mask
    uint32_t changed_at; // Unix time
} held_flag;

typedef VECTOR(held_flag) registry;

// Names ignore letter case.
const held_flag *registry_find(const registry *flags, const char *name); // or NULL
void registry_set(registry *flags, const char *name, int32_t count, uint32_t changed_at);
void registry_erase(registry *flags, const char *name);
