// Little-endian reading and writing. A reader's error sticks: parse straight through, then check once.
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied without swapping bytes");

typedef struct {
    const uint8_t *data;
    size_t size;
} span;

typedef struct {
    const uint8_t *start;
    size_t size, at;
    bool bad; // something was read past the end; every later read gives zero
} reader;

static inline reader reader_of(const void *data, size_t size) {
    return (reader){.start = (const uint8_t *)data, .size = size};
}
static inline size_t reader_left(const reader *r) { return r->bad ? 0 : r->size - r->at; }
static inline bool reader_done(const reader *r) { return !r->bad && r->at == r->size; }

// The next `size` bytes, or NULL.
static inline const uint8_t *reader_bytes(reader *r, size_t size) {
    if (r->bad || size > r->size - r->at) {
        r->bad = true;
        return NULL;
    }
    r->at += size;
    return r->start ? r->start + r->at - size : NULL;
}

// Passes `count` through if that many items of at least `each` bytes can follow; else 0, and the reader is
// bad.
static inline size_t reader_bound(reader *r, size_t count, size_t each) {
    if (count > reader_left(r) / each) r->bad = true;
    return r->bad ? 0 : count;
}

static inline void reader_align4(reader *r) { reader_bytes(r, -r->at & 3); }

// A growing run of bytes. A zeroed buffer is empty and ready.
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} buffer;

void buffer_reserve(buffer *b, size_t more);
void buffer_free(buffer *b);
static inline span buffer_span(const buffer *b) { return (span){b->data, b->size}; }

// Makes the buffer `size` bytes longer and returns where they start, uninitialised.
static inline uint8_t *buffer_extend(buffer *b, size_t size) {
    if (!b->data || size > b->capacity - b->size) buffer_reserve(b, size);
    b->size += size;
    return b->data + b->size - size;
}

static inline void buffer_add(buffer *b, const void *data, size_t size) {
    if (size) memcpy(buffer_extend(b, size), data, size);
}

static inline void buffer_add_zeros(buffer *b, size_t size) { memset(buffer_extend(b, size), 0, size); }
static inline void buffer_align4(buffer *b) { buffer_add_zeros(b, -b->size & 3); }

// reader_u8, buffer_add_u8 and so on, for each of the types below.
#define BYTES_NUMBER(name, type)                                                                             \
    static inline type reader_##name(reader *r) {                                                            \
        type value = 0;                                                                                      \
        const uint8_t *at = reader_bytes(r, sizeof value);                                                   \
        if (at) memcpy(&value, at, sizeof value);                                                            \
        return value;                                                                                        \
    }                                                                                                        \
    static inline void buffer_add_##name(buffer *b, type value) { buffer_add(b, &value, sizeof value); }

BYTES_NUMBER(u8, uint8_t)
BYTES_NUMBER(u16, uint16_t)
BYTES_NUMBER(u32, uint32_t)
BYTES_NUMBER(u64, uint64_t)
BYTES_NUMBER(i8, int8_t)
BYTES_NUMBER(i16, int16_t)
BYTES_NUMBER(i32, int32_t)
BYTES_NUMBER(f32, float)
BYTES_NUMBER(f64, double)
