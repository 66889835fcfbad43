#include "common/dat/input.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/text.h"

// No valid file grows this much when decoded, so a damaged count cannot claim much memory.
enum { MAX_GROWTH = 64, MAX_DECODED_SIZE = 256 << 20 };

_Static_assert(sizeof(dat_frame) == 28 && sizeof(dat_position) == 32, "these are copied from files whole");

bool dat_format_covers(const dat_format *format, dat_id id, failure *why) {
    dat_id compared = format->in_cell_dat ? id & 0xFFFF : id;
    if (compared >= format->first && compared <= format->last) return true;
    if (format->in_cell_dat) return failed(why, "0x%08X is not the id of any %s", id, format->name);
    return failed(why, "0x%08X is not the id of any %s: those start with 0x%02X", id, format->name,
                  format->first >> 24);
}

void *dat_decode(dat_set *set, const dat_format *format, dat_id id, span bytes, arena *memory, failure *why) {
    dat_input in = {.r = reader_of(bytes.data, bytes.size), .id = id, .memory = memory, .set = set};
    in.budget = bytes.size < MAX_DECODED_SIZE / MAX_GROWTH ? bytes.size * MAX_GROWTH : MAX_DECODED_SIZE;
    if (!format->lacks_id && reader_u32(&in.r) != id) dat_reject(&in, "it starts with another file's id");

    void *value = arena_take(memory, 1, format->size);
    format->decode(&in, value);
    if (reader_left(&in.r)) dat_reject(&in, "%zu bytes are left over", reader_left(&in.r));
    if (!in.r.bad) return value;
    failure_set(why, "%s 0x%08X is damaged: %s", format->name, id,
                in.problem.text[0] ? in.problem.text : "it ends too soon");
    return NULL;
}

void dat_reject(dat_input *in, const char *format, ...) {
    if (in->r.bad) return;
    in->r.bad = true;
    va_list args;
    va_start(args, format);
    vsnprintf(in->problem.text, sizeof in->problem.text, format, args);
    va_end(args);
}

uint32_t dat_read_compact(dat_input *in) {
    uint32_t first = reader_u8(&in->r);
    if (first < 0x80) return first;
    uint32_t high = (first & 0x3F) << 8 | reader_u8(&in->r);
    if (first < 0xC0) return high;
    return high << 16 | reader_u16(&in->r);
}

dat_id dat_read_packed_id(dat_input *in, dat_id base) {
    uint32_t first = reader_u16(&in->r);
    if (first < 0x8000) return base + first;
    return base + ((first & 0x3FFF) << 16 | reader_u16(&in->r));
}

uint32_t dat_read_table_count(dat_input *in) {
    reader_u8(&in->r); // which of the client's bucket counts the table had
    return dat_read_compact(in);
}

uint32_t dat_read_packed_table_count(dat_input *in, uint32_t *buckets) {
    uint32_t header = reader_u32(&in->r);
    if (buckets) *buckets = header >> 16;
    return header & 0xFFFF;
}

static const char *read_cp1252(dat_input *in, size_t size) {
    const uint8_t *bytes = reader_bytes(&in->r, size);
    return bytes && size ? text_from_cp1252(in->memory, bytes, size) : "";
}

void dat_read_text(dat_input *in, const char **out) { *out = read_cp1252(in, dat_read_compact(in)); }

void dat_read_padded_text(dat_input *in, const char **out) {
    uint32_t size = reader_u16(&in->r);
    if (size == 0xFFFF) size = reader_u32(&in->r);
    *out = read_cp1252(in, size);
    reader_align4(&in->r);
}

void dat_read_wide_text(dat_input *in, const char **out) {
    size_t units = dat_read_compact(in);
    const uint8_t *bytes = reader_bytes(&in->r, 2 * units);
    *out = bytes && units ? text_from_utf16(in->memory, bytes, units) : "";
}

void dat_skip_names(dat_input *in) {
    for (uint32_t left = dat_read_table_count(in); left && !in->r.bad; left--) {
        reader_u32(&in->r);
        reader_bytes(&in->r, dat_read_compact(in));
    }
}

void dat_skip(dat_input *in, size_t count, size_t each) {
    reader_bytes(&in->r, reader_bound(&in->r, count, each) * each);
}

void dat_read_into(dat_input *in, void *out, size_t size) {
    const uint8_t *bytes = reader_bytes(&in->r, size);
    if (bytes && size) memcpy(out, bytes, size);
}

void *dat_reserve(dat_input *in, size_t wanted, size_t size, size_t *count) {
    if (wanted > reader_left(&in->r) || wanted * size > in->budget)
        dat_reject(in, "it counts %zu items where only %zu bytes are left", wanted, reader_left(&in->r));
    *count = in->r.bad ? 0 : wanted;
    in->budget -= *count * size;
    return *count ? arena_take(in->memory, *count, size) : NULL;
}

static int compare_keys(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

void dat_sort(const void *items, size_t count, size_t size) {
    const char *bytes = items;
    for (size_t i = 1; i < count; i++) {
        if (compare_keys(bytes + (i - 1) * size, bytes + i * size) <= 0) continue;
        qsort((void *)items, count, size, compare_keys);
        return;
    }
}

const void *dat_search(const void *items, size_t count, size_t size, uint32_t key) {
    return count ? bsearch(&key, items, count, size, compare_keys) : NULL;
}
