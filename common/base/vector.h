// A growing array of one type. A zeroed vector is empty and ready, and EACH walks it.
//
//   VECTOR(point) corners = {0};
//   vector_push(&corners, (point){.x = 1, .y = 2});
//   vector_free(&corners);
//
// The macros evaluate the vector more than once. Growing it may move its items.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

#define VECTOR(type)                                                                                         \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

// Returns `items`, moved if need be, with room for `wanted` items of `size` bytes. For the macros below.
static inline void *vector_grow(void *items, size_t *capacity, size_t wanted, size_t size) {
    if (items && wanted <= *capacity) return items;
    size_t doubled = *capacity ? 2 * *capacity : 8;
    *capacity = wanted > doubled ? wanted : doubled;
    return memory_resize(items, *capacity, size);
}

// Makes room for `more` items after the last.
#define vector_reserve(v, more)                                                                              \
    ((v)->items = vector_grow((v)->items, &(v)->capacity, (v)->count + (more), sizeof *(v)->items))

// Adds `more` uninitialised items, and yields a pointer to the first of them.
#define vector_extend(v, more)                                                                               \
    __extension__({                                                                                          \
        size_t added_ = (more);                                                                              \
        vector_reserve(v, added_);                                                                           \
        (v)->count += added_;                                                                                \
        (v)->items + (v)->count - added_;                                                                    \
    })

// Adds an item at the end. It may be a copy of one of the vector's own.
#define vector_push(v, ...)                                                                                  \
    do {                                                                                                     \
        __typeof__(*(v)->items) pushed_ = __VA_ARGS__;                                                       \
        *vector_extend(v, 1) = pushed_;                                                                      \
    } while (0)

// Adds an item before the one at `index`, which may be the count.
#define vector_insert(v, index, ...)                                                                         \
    do {                                                                                                     \
        __typeof__(*(v)->items) inserted_ = __VA_ARGS__;                                                     \
        size_t at_ = (index);                                                                                \
        vector_reserve(v, 1);                                                                                \
        memmove((v)->items + at_ + 1, (v)->items + at_, ((v)->count - at_) * sizeof *(v)->items);            \
        (v)->items[at_] = inserted_;                                                                         \
        (v)->count++;                                                                                        \
    } while (0)

// Removes `how_many` items from `index` on, keeping the order of the rest.
#define vector_remove(v, index, how_many)                                                                    \
    do {                                                                                                     \
        size_t at_ = (index);                                                                                \
        size_t removed_ = (how_many);                                                                        \
        if (!removed_) break;                                                                                \
        (v)->count -= removed_;                                                                              \
        memmove((v)->items + at_, (v)->items + at_ + removed_, ((v)->count - at_) * sizeof *(v)->items);     \
    } while (0)

#define vector_free(v)                                                                                       \
    do {                                                                                                     \
        free((void *)(v)->items);                                                                            \
        (v)->items = NULL;                                                                                   \
        (v)->count = 0;                                                                                      \
        (v)->capacity = 0;                                                                                   \
    } while (0)
