// The common cases of JSON, written directly.
#include "proto/bus/json_line.h"

#include <stdio.h>

static inline void put_digits(buffer *line, uint64_t number, unsigned base, int least_digits) {
    char digits[20], *end = digits + sizeof digits, *at = end;
    for (; number || end - at < least_digits; number /= base) *--at = "0123456789ABCDEF"[number % base];
    buffer_add(line, at, (size_t)(end - at));
}

void put_decimal(buffer *line, uint64_t number) { put_digits(line, number, 10, 1); }

void put_code(buffer *line, uint32_t code, int least_digits) {
    put_literal(line, "\"0x");
    put_digits(line, code, 16, least_digits);
    buffer_add_u8(line, '"');
}

void put_hex(buffer *line, span bytes) {
    uint8_t *out = buffer_extend(line, 2 * bytes.size);
    for (size_t i = 0; i < bytes.size; i++) {
        out[2 * i] = "0123456789abcdef"[bytes.data[i] >> 4];
        out[2 * i + 1] = "0123456789abcdef"[bytes.data[i] & 15];
    }
}

bool put_plain_text(buffer *line, const char *text) {
    size_t length = 0;
    while (text && text[length] >= ' ' && text[length] <= '~' && text[length] != '"' && text[length] != '\\')
        length++;
    if (!text || text[length]) return false;
    buffer_add_u8(line, '"');
    buffer_add(line, text, length);
    buffer_add_u8(line, '"');
    return true;
}

static void put_rounded(buffer *line, double number) {
    char digits[32];
    buffer_add(line, digits, (size_t)snprintf(digits, sizeof digits, "%.17g", number));
}

// Most of the game's floats have at most 32 bits on either side of the point, and need no printf.
static bool put_plain_number(buffer *line, double number) {
    double scaled = fabs(number) * 0x1p32;
    if (!(scaled < 0x1p63)) return false;
    if ((double)(int64_t)scaled != scaled) {
        put_rounded(line, number);
        return true;
    }
    uint64_t fixed = (uint64_t)scaled;
    if (signbit(number)) buffer_add_u8(line, '-');
    put_decimal(line, fixed >> 32);
    buffer_add_u8(line, '.');
    do {
        fixed = (fixed & UINT32_MAX) * 10;
        buffer_add_u8(line, (uint8_t)('0' + (fixed >> 32)));
    } while (fixed & UINT32_MAX);
    return true;
}

static bool put_plain_value(buffer *line, const field *f, const void *value) {
    switch (f->kind) {
    case FIELD_BOOL: put_literal(line, *(const bool *)value ? "true" : "false"); return true;
    case FIELD_U32: put_decimal(line, *(const uint32_t *)value); return true;
    case FIELD_HEX: put_code(line, *(const uint32_t *)value, 8); return true;
    case FIELD_NESTED: put_record(line, f->record(), value); return true;
    case FIELD_F64:
    case FIELD_STAMP: return put_plain_number(line, *(const double *)value);
    case FIELD_TEXT: return put_plain_text(line, *(const char *const *)value);
    default: return false;
    }
}

static int append(const char *text, size_t size, void *line) {
    buffer_add(line, text, size);
    return 0;
}

static void put_any_value(buffer *line, const field *f, const void *record) {
    json_t *alone = record_to_json(&(schema){.fields = {f, 1}}, record);
    json_dump_callback(json_object_get(alone, f->name), append, line,
                       JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY);
    json_decref(alone);
}

// Each after a comma.
static void put_fields(buffer *line, const schema *type, const void *record) {
    EACH (const field, f, type->fields) {
        if (f->kind == FIELD_SECRET || f->kind == FIELD_BYTES) continue;
        put_literal(line, ",\"");
        buffer_add(line, f->name, f->name_length);
        put_literal(line, "\":");
        if (!put_plain_value(line, f, (const char *)record + f->offset)) put_any_value(line, f, record);
    }
}

void put_record(buffer *line, const schema *type, const void *record) {
    size_t start = line->size;
    put_fields(line, type, record);
    if (line->size == start) buffer_add_u8(line, ',');
    line->data[start] = '{';
    buffer_add_u8(line, '}');
}

void put_message(buffer *line, const message *m) {
    put_literal(line, "{\"type\":");
    put_plain_text(line, message_name(m->type));
    put_literal(line, ",\"at\":");
    if (!put_plain_number(line, m->at)) put_rounded(line, m->at);
    if (m->origin) {
        put_literal(line, ",\"origin\":");
        put_plain_text(line, message_origin_text(m->origin));
    }
    if (m->seed) {
        put_literal(line, ",\"seed\":");
        put_decimal(line, m->seed);
    }
    put_fields(line, message_schema(m->type), m->body);
    put_literal(line, "}\n");
}
