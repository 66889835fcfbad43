// The small values that game files are made of.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/base/failure.h"
#include "common/base/memory.h"

typedef struct dat_set dat_set;

typedef uint32_t dat_id;   // a file's id; its top byte gives its type, and 0 means none
typedef uint32_t dat_argb; // 0xAARRGGBB, not premultiplied

// Walk one with EACH. `items` may be NULL when `count` is 0.
#define DAT_LIST(type)                                                                                       \
    struct {                                                                                                 \
        const type *items;                                                                                   \
        size_t count;                                                                                        \
    }

typedef DAT_LIST(uint32_t) dat_numbers;
typedef dat_numbers dat_ids;

// Like all text here, UTF-8 and never NULL.
typedef struct {
    const char *const *items;
    size_t count;
} dat_texts;

// Floats are as stored, and real files hold uninitialised ones: check those you depend on.
typedef struct {
    float x, y, z;
} dat_vec3;

typedef struct {
    dat_vec3 origin;
    float w, x, y, z; // the rotation, a quaternion
} dat_frame;

typedef struct {
    dat_vec3 center;
    float radius;
} dat_sphere;

// A point is in front when normal . point + d is positive.
typedef struct {
    dat_vec3 normal;
    float d;
} dat_plane;

typedef struct {
    uint32_t cell; // 0: nowhere
    dat_frame frame;
} dat_position;
