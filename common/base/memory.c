#include "common/base/memory.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 16384 };

struct arena_block {
    struct arena_block *next;
    size_t size;
    alignas(max_align_t) char bytes[];
};

static _Noreturn void out_of_memory(void) {
    fputs("arwic: out of memory\n", stderr);
    abort();
}

static size_t bytes_for(size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > (size_t)1 << 46) out_of_memory();
    return total ? total : 1;
}

void *memory_allocate(size_t count, size_t size) {
    void *memory = calloc(1, bytes_for(count, size));
    if (!memory) out_of_memory();
    return memory;
}

void *memory_resize(void *old, size_t count, size_t size) {
    void *memory = realloc(old, bytes_for(count, size));
    if (!memory) out_of_memory();
    return memory;
}

char *memory_copy_text(const char *text) {
    char *copy = strdup(text);
    if (!copy) out_of_memory();
    return copy;
}

char *memory_format_text(const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text;
    if (vasprintf(&text, format, args) < 0) out_of_memory();
    va_end(args);
    return text;
}

void *arena_take(arena *a, size_t count, size_t size) {
    size_t bytes = (bytes_for(count, size) + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (bytes > a->left) {
        size_t room = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        struct arena_block *block = memory_resize(NULL, 1, sizeof *block + room);
        *block = (struct arena_block){.next = a->blocks, .size = room};
        *a = (arena){.blocks = block, .at = block->bytes, .left = room};
    }
    a->at += bytes;
    a->left -= bytes;
    return memset(a->at - bytes, 0, bytes);
}

char *arena_text(arena *a, const char *text, size_t length) {
    char *copy = arena_take(a, length + 1, 1);
    if (length) memcpy(copy, text, length);
    return copy;
}

char *arena_vformat(arena *a, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = arena_take(a, size, 1);
    vsnprintf(text, size, format, args);
    return text;
}

char *arena_format(arena *a, const char *format, ...) { return FORMAT_ARGUMENTS(a, format); }

void arena_reset(arena *a) {
    struct arena_block *kept = a->blocks;
    if (!kept || kept->size > BLOCK_BYTES) {
        arena_free(a);
        return;
    }
    a->blocks = kept->next;
    arena_free(a);
    kept->next = NULL;
    *a = (arena){.blocks = kept, .at = kept->bytes, .left = kept->size};
}

void arena_free(arena *a) {
    while (a->blocks) {
        struct arena_block *next = a->blocks->next;
        free(a->blocks);
        a->blocks = next;
    }
    *a = (arena){0};
}
