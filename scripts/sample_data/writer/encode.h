// The encodings that DAT files are made of. Text goes in as UTF-8.
#pragma once

#include "common/base/bytes.h"

void encode_count(buffer *b, size_t count);    // 1, 2 or 4 bytes
void encode_packed_id(buffer *b, uint32_t id); // without its top byte, in 2 or 4

void encode_text(buffer *b, const char *text); // a count, then Windows-1252
void encode_padded_text(buffer *b,
                        const char *text);          // a u16 count, Windows-1252, padding to 4; NULL is empty
void encode_wide_text(buffer *b, const char *text); // a count, then UTF-16

// The headers of the two kinds of hash table; `count` pairs follow.
void encode_table_header(buffer *b, size_t count);
void encode_packed_table_header(buffer *b, size_t count, uint16_t buckets);

void encode_words(buffer *b, const uint32_t *words, size_t count); // a count, then the words

// Fixed runs of numbers: ENCODE_U32S(b, id, width, height);
#define ENCODE_U32S(b, ...)                                                                                  \
    buffer_add(b, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))
#define ENCODE_F32S(b, ...) buffer_add(b, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))

// A cell, and a point in it facing north.
void encode_position(buffer *b, uint32_t cell, float x, float y, float z);

// Items gathered before their number is known. Call counted_buffer_next for each, and write to what it
// returns.
typedef struct {
    buffer bytes;
    uint32_t count;
} counted_buffer;

static inline buffer *counted_buffer_next(counted_buffer *t) {
    t->count++;
    return &t->bytes;
}

// Each writes a header and the items, and empties `items`.
void encode_list(buffer *b, counted_buffer *items);    // after a u32 count
void encode_counted(buffer *b, counted_buffer *items); // after encode_count
void encode_table(buffer *b, counted_buffer *items);   // after encode_table_header
