// The encodings that DAT files are made of. Text goes in as UTF-8.
#pragma once

#include "common/base/bytes.h"

void put_count(buffer *b, size_t count);    // 1, 2 or 4 bytes
void put_packed_id(buffer *b, uint32_t id); // without its top byte, in 2 or 4

void put_text(buffer *b, const char *text);        // a count, then Windows-1252
void put_padded_text(buffer *b, const char *text); // a u16 count, Windows-1252, padding to 4; NULL is empty
void put_wide_text(buffer *b, const char *text);   // a count, then UTF-16

// The headers of the two kinds of hash table; `count` pairs follow.
void put_table(buffer *b, size_t count);
void put_packed_table(buffer *b, size_t count, uint16_t buckets);

void put_words(buffer *b, const uint32_t *words, size_t count); // a count, then the words

// Fixed runs of numbers: PUT_U32S(b, id, width, height);
#define PUT_U32S(b, ...)                                                                                     \
    buffer_add(b, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}))
#define PUT_F32S(b, ...) buffer_add(b, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))

// A cell, and a point in it facing north.
void put_position(buffer *b, uint32_t cell, float x, float y, float z);

// Items gathered before their number is known. Call tally_next for each, and write to what it returns.
typedef struct {
    buffer bytes;
    uint32_t count;
} tally;

static inline buffer *tally_next(tally *t) {
    t->count++;
    return &t->bytes;
}

// Each writes a header and the items, and empties `items`.
void put_list(buffer *b, tally *items);     // after a u32 count
void put_counted(buffer *b, tally *items);  // after put_count
void put_table_of(buffer *b, tally *items); // after put_table
