// Allocation that does not fail (it aborts), and arenas for data that is freed all at once.
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Walks a {items, count} list: EACH(const character, c, roster->characters) { ... }
#define EACH(type, item, list)                                                                               \
    for (type *item = (list).items; item && item < (list).items + (list).count; item++)

// All of these are released with free().
__attribute__((returns_nonnull)) void *memory_allocate(size_t count, size_t size); // zeroed
__attribute__((returns_nonnull)) void *memory_resize(void *old, size_t count, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_text(const char *text);
__attribute__((returns_nonnull, format(printf, 1, 2))) char *memory_format_text(const char *format, ...);

// A zeroed arena is empty and ready.
typedef struct {
    struct arena_block *blocks;
    char *at;
    size_t left;
} arena;

__attribute__((returns_nonnull)) void *arena_take(arena *a, size_t count, size_t size); // zeroed
__attribute__((returns_nonnull)) char *arena_text(arena *a, const char *text, size_t length);
__attribute__((returns_nonnull, format(printf, 2, 3))) char *arena_format(arena *a, const char *format, ...);
__attribute__((returns_nonnull, format(printf, 2, 0))) char *arena_vformat(arena *a, const char *format,
                                                                           va_list args);
void arena_reset(arena *a); // forgets the contents and keeps one block for reuse
void arena_free(arena *a);

// Inside a printf-like function: its arguments, formatted into the arena.
#define FORMAT_ARGUMENTS(a, format)                                                                          \
    __extension__({                                                                                          \
        va_list arguments;                                                                                   \
        va_start(arguments, format);                                                                         \
        char *formatted = arena_vformat(a, format, arguments);                                               \
        va_end(arguments);                                                                                   \
        formatted;                                                                                           \
    })
