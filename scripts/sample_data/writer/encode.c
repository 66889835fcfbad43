// The encodings that DAT files are made of.
#include "scripts/sample_data/writer/encode.h"

#include "common/base/text.h"

void put_count(buffer *b, size_t count) {
    if (count < 0x80) {
        buffer_add_u8(b, (uint8_t)count);
    } else if (count < 0x4000) {
        buffer_add_u8(b, (uint8_t)(0x80 | count >> 8));
        buffer_add_u8(b, (uint8_t)count);
    } else {
        buffer_add_u8(b, (uint8_t)(0xC0 | count >> 24));
        buffer_add_u8(b, (uint8_t)(count >> 16));
        buffer_add_u16(b, (uint16_t)count);
    }
}

void put_packed_id(buffer *b, uint32_t id) {
    id &= 0xFFFFFF;
    if (id >= 0x8000) buffer_add_u16(b, (uint16_t)(0x8000 | id >> 16));
    buffer_add_u16(b, (uint16_t)id);
}

static size_t characters_in(const char *text) {
    size_t count = 0;
    while (text_next(&text)) count++;
    return count;
}

void put_text(buffer *b, const char *text) {
    put_count(b, characters_in(text));
    text_to_cp1252(b, text);
}

void put_padded_text(buffer *b, const char *text) {
    if (!text) text = "";
    buffer_add_u16(b, (uint16_t)characters_in(text));
    text_to_cp1252(b, text);
    buffer_align4(b);
}

void put_wide_text(buffer *b, const char *text) {
    put_count(b, characters_in(text));
    while (*text) {
        uint32_t code = text_next(&text);
        buffer_add_u16(b, code > 0xFFFF ? '?' : (uint16_t)code);
    }
}

void put_table(buffer *b, size_t count) {
    buffer_add_u8(b, 1); // which size of bucket array to make
    put_count(b, count);
}

void put_packed_table(buffer *b, size_t count, uint16_t buckets) {
    buffer_add_u16(b, (uint16_t)count);
    buffer_add_u16(b, buckets);
}

void put_words(buffer *b, const uint32_t *words, size_t count) {
    put_count(b, count);
    buffer_add(b, words, count * sizeof *words);
}

void put_position(buffer *b, uint32_t cell, float x, float y, float z) {
    buffer_add_u32(b, cell);
    PUT_F32S(b, x, y, z, 1, 0, 0, 0);
}

static void put_items(buffer *b, tally *items) {
    buffer_add(b, items->bytes.data, items->bytes.size);
    buffer_free(&items->bytes);
    *items = (tally){0};
}

void put_list(buffer *b, tally *items) {
    buffer_add_u32(b, items->count);
    put_items(b, items);
}

void put_counted(buffer *b, tally *items) {
    put_count(b, items->count);
    put_items(b, items);
}

void put_table_of(buffer *b, tally *items) {
    put_table(b, items->count);
    put_items(b, items);
}
