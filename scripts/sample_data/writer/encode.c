// The encodings that DAT files are made of.
#include "scripts/sample_data/writer/encode.h"

#include "common/base/text.h"

void encode_count(buffer *b, size_t count) {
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

void encode_packed_id(buffer *b, uint32_t id) {
    id &= 0xFFFFFF;
    if (id >= 0x8000) buffer_add_u16(b, (uint16_t)(0x8000 | id >> 16));
    buffer_add_u16(b, (uint16_t)id);
}

static size_t characters_in(const char *text) {
    size_t count = 0;
    while (text_next(&text)) count++;
    return count;
}

void encode_text(buffer *b, const char *text) {
    encode_count(b, characters_in(text));
    text_to_cp1252(b, text);
}

void encode_padded_text(buffer *b, const char *text) {
    if (!text) text = "";
    buffer_add_u16(b, (uint16_t)characters_in(text));
    text_to_cp1252(b, text);
    buffer_align4(b);
}

void encode_wide_text(buffer *b, const char *text) {
    encode_count(b, characters_in(text));
    while (*text) {
        uint32_t code = text_next(&text);
        buffer_add_u16(b, code > 0xFFFF ? '?' : (uint16_t)code);
    }
}

void encode_table_header(buffer *b, size_t count) {
    buffer_add_u8(b, 1); // which size of bucket array to make
    encode_count(b, count);
}

void encode_packed_table_header(buffer *b, size_t count, uint16_t buckets) {
    buffer_add_u16(b, (uint16_t)count);
    buffer_add_u16(b, buckets);
}

void encode_words(buffer *b, const uint32_t *words, size_t count) {
    encode_count(b, count);
    buffer_add(b, words, count * sizeof *words);
}

void encode_position(buffer *b, uint32_t cell, float x, float y, float z) {
    buffer_add_u32(b, cell);
    ENCODE_F32S(b, x, y, z, 1, 0, 0, 0);
}

static void put_items(buffer *b, counted_buffer *items) {
    buffer_add(b, items->bytes.data, items->bytes.size);
    buffer_free(&items->bytes);
    *items = (counted_buffer){0};
}

void encode_list(buffer *b, counted_buffer *items) {
    buffer_add_u32(b, items->count);
    put_items(b, items);
}

void encode_counted(buffer *b, counted_buffer *items) {
    encode_count(b, items->count);
    put_items(b, items);
}

void encode_table(buffer *b, counted_buffer *items) {
    encode_table_header(b, items->count);
    put_items(b, items);
}
