#include "proto/bus/json_writer.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <yajl/yajl_gen.h>

#include "common/base/text.h"

// The generator fails only when it is misused, as by a member without a key.
static void check(yajl_gen_status status) {
    if (status != yajl_gen_status_ok) abort();
}

// Most of what yajl prints is one mark of punctuation.
static void append(void *out, const char *text, size_t size) {
    if (size == 1)
        buffer_add_u8(out, (uint8_t)*text);
    else
        buffer_add(out, text, size);
}

static bool is_indenting(const json_writer *w) { return (w->style & JSON_STYLE_PRETTY) && !w->row_depth; }

static void set_indenting(json_writer *w, bool on) { yajl_gen_config(w->generator, yajl_gen_beautify, on); }

json_writer json_writer_open(buffer *out, unsigned style) {
    json_writer w = {.generator = yajl_gen_alloc(NULL), .out = out, .style = style};
    if (!w.generator) abort();
    yajl_gen_config(w.generator, yajl_gen_print_callback, append, out);
    yajl_gen_config(w.generator, yajl_gen_indent_string, "  ");
    set_indenting(&w, is_indenting(&w));
    return w;
}

void json_writer_close(json_writer *w) {
    yajl_gen_free(w->generator);
    *w = (json_writer){0};
}

static void append_escape(buffer *out, uint32_t utf16_unit) {
    char escape[16];
    append(out, escape, (size_t)snprintf(escape, sizeof escape, "\\u%04X", utf16_unit));
}

// yajl escapes only the C0 controls. This rewrites its output, from `start` on, with the rest escaped.
static void escape_from(json_writer *w, size_t start) {
    buffer_add_u8(w->out, 0);
    char *written = memory_copy_text((const char *)w->out->data + start);
    text_repair(written);
    w->out->size = start;
    for (const char *at = written; *at;) {
        const char *first = at;
        uint32_t code = text_next(&at);
        bool escaped = code > '~' && ((w->style & JSON_STYLE_ASCII) || text_is_control(code));
        if (!escaped) {
            append(w->out, first, (size_t)(at - first));
        } else if (code < 0x10000) {
            append_escape(w->out, code);
        } else {
            append_escape(w->out, 0xD800 + ((code - 0x10000) >> 10));
            append_escape(w->out, 0xDC00 + (code & 0x3FF));
        }
    }
    free(written);
}

static void write_string(json_writer *w, const char *text) {
    size_t start = w->out->size;
    size_t ascii = text_ascii_length(text);
    size_t size = text[ascii] ? strlen(text) : ascii;
    check(yajl_gen_string(w->generator, (const unsigned char *)text, size));
    if (size != ascii) escape_from(w, start);
}

static void begin_value(json_writer *w, const char *key) {
    if (w->empty && is_indenting(w)) buffer_add_u8(w->out, '\n');
    w->empty = false;
    if (key) write_string(w, key);
}

static void end_value(json_writer *w) {
    if (w->depth) return;
    if (w->out->data[w->out->size - 1] != '\n') buffer_add_u8(w->out, '\n');
    yajl_gen_reset(w->generator, NULL);
}

// yajl breaks the line after an opening bracket. The break waits for a member, so that [] stays on one line.
static void open_container(json_writer *w, const char *key, yajl_gen_status (*open)(yajl_gen)) {
    begin_value(w, key);
    check(open(w->generator));
    if (is_indenting(w)) w->out->size--;
    w->depth++;
    w->empty = true;
}

static void close_container(json_writer *w, yajl_gen_status (*close)(yajl_gen)) {
    if (w->empty) set_indenting(w, false);
    check(close(w->generator));
    if (w->depth == w->row_depth) w->row_depth = 0;
    set_indenting(w, is_indenting(w));
    w->depth--;
    w->empty = false;
    end_value(w);
}

// A value that is already JSON. yajl places it, and does not look inside.
static void write_token(json_writer *w, const char *key, const char *token, size_t size) {
    begin_value(w, key);
    check(yajl_gen_number(w->generator, token, size));
    end_value(w);
}

void json_write_object(json_writer *w, const char *key) { open_container(w, key, yajl_gen_map_open); }
void json_write_object_end(json_writer *w) { close_container(w, yajl_gen_map_close); }
void json_write_array(json_writer *w, const char *key) { open_container(w, key, yajl_gen_array_open); }
void json_write_array_end(json_writer *w) { close_container(w, yajl_gen_array_close); }

void json_write_row(json_writer *w, const char *key) {
    json_write_object(w, key);
    if (!w->row_depth) w->row_depth = w->depth;
    set_indenting(w, false);
}

void json_write_null(json_writer *w, const char *key) {
    begin_value(w, key);
    check(yajl_gen_null(w->generator));
    end_value(w);
}

void json_write_bool(json_writer *w, const char *key, bool value) {
    begin_value(w, key);
    check(yajl_gen_bool(w->generator, value));
    end_value(w);
}

// Fills `text` backwards from `end`, and returns where the number starts. It saves a call of sprintf, which
// costs more than all the rest of a member.
static size_t put_decimal(char *text, size_t end, int64_t value) {
    size_t first = end;
    uint64_t left = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        first--;
        text[first] = (char)('0' + left % 10);
        left /= 10;
    } while (left);
    if (value < 0) {
        first--;
        text[first] = '-';
    }
    return first;
}

void json_write_integer(json_writer *w, const char *key, int64_t value) {
    char text[24];
    size_t first = put_decimal(text, sizeof text, value);
    write_token(w, key, text + first, sizeof text - first);
}

void json_write_text(json_writer *w, const char *key, const char *text) {
    begin_value(w, key);
    write_string(w, text ? text : "");
    end_value(w);
}

void json_write_hex(json_writer *w, const char *key, uint32_t value, int least_digits) {
    char text[16];
    snprintf(text, sizeof text, "0x%0*X", least_digits, value);
    json_write_text(w, key, text);
}

void json_write_bytes(json_writer *w, const char *key, span bytes) {
    static const char DIGITS[] = "0123456789abcdef";
    size_t size = 2 * bytes.size + 2;
    char *quoted = memory_resize(NULL, size, 1);
    quoted[0] = '"';
    for (size_t i = 0; i < bytes.size; i++) {
        quoted[2 * i + 1] = DIGITS[bytes.data[i] >> 4];
        quoted[2 * i + 2] = DIGITS[bytes.data[i] & 15];
    }
    quoted[size - 1] = '"';
    write_token(w, key, quoted, size);
    free(quoted);
}

static void write_whole_double(json_writer *w, const char *key, int64_t value) {
    char text[24] = {[22] = '.', [23] = '0'};
    size_t first = put_decimal(text, 22, value);
    write_token(w, key, text + first, sizeof text - first);
}

// yajl_gen_double prints 20 digits, which turns 12.3 into 12.300000000000000711.
void json_write_double(json_writer *w, const char *key, double value) {
    if (!isfinite(value)) {
        json_write_text(w, key, isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
        return;
    }
    bool negative_zero = value == 0 && signbit(value);
    if (fabs(value) < 1e15 && value == trunc(value) && !negative_zero) {
        write_whole_double(w, key, (int64_t)value);
        return;
    }
    // A widened float seldom has a shorter form, so none is tried.
    bool was_float = fabs(value) <= FLT_MAX && (float)value == value;
    char text[32];
    int length = strfromd(text, sizeof text, was_float ? "%.17g" : "%.15g", value);
    if (!was_float && strtod(text, NULL) != value) length = strfromd(text, sizeof text, "%.17g", value);
    if (!strpbrk(text, ".e")) length += snprintf(text + length, sizeof text - (size_t)length, ".0");
    write_token(w, key, text, (size_t)length);
}

static void write_list(json_writer *w, const field *f, const any_list *list) {
    const schema *item = f->record();
    json_write_array(w, f->name);
    for (size_t i = 0; i < list->count; i++) json_write_record(w, NULL, item, list->items + i * item->size);
    json_write_array_end(w);
}

static void write_u32s(json_writer *w, const field *f, const uint32_t *numbers) {
    json_write_array(w, f->name);
    for (size_t i = 0; i < f->count; i++) json_write_integer(w, NULL, numbers[i]);
    json_write_array_end(w);
}

static void write_field(json_writer *w, const field *f, const void *value);

static void write_nested(json_writer *w, const field *nested, const char *record) {
    json_write_object(w, nested->name);
    EACH (const field, f, nested->record()->fields)
        if (!nested->sparse || field_is_set(f, record + f->offset)) write_field(w, f, record + f->offset);
    json_write_object_end(w);
}

static void write_field(json_writer *w, const field *f, const void *value) {
    if (w->style & JSON_STYLE_SPARSE && field_is_blank(f, value)) return;
    switch (f->kind) {
    case FIELD_BOOL: json_write_bool(w, f->name, *(const bool *)value); break;
    case FIELD_U32: json_write_integer(w, f->name, *(const uint32_t *)value); break;
    case FIELD_HEX: json_write_hex(w, f->name, *(const uint32_t *)value, 8); break;
    case FIELD_I32: json_write_integer(w, f->name, *(const int32_t *)value); break;
    case FIELD_U64: json_write_integer(w, f->name, *(const int64_t *)value); break;
    case FIELD_F64:
    case FIELD_STAMP: json_write_double(w, f->name, *(const double *)value); break;
    case FIELD_TEXT: json_write_text(w, f->name, *(const char *const *)value); break;
    case FIELD_CHARS: json_write_text(w, f->name, value); break;
    case FIELD_ENUM: json_write_text(w, f->name, f->choice()->options[*(const unsigned *)value]); break;
    case FIELD_NESTED: write_nested(w, f, value); break;
    case FIELD_LIST: write_list(w, f, value); break;
    case FIELD_U32S: write_u32s(w, f, value); break;
    case FIELD_SECRET:
    case FIELD_BYTES: break;
    }
}

void json_write_fields(json_writer *w, const schema *type, const void *record) {
    EACH (const field, f, type->fields) write_field(w, f, (const char *)record + f->offset);
}

void json_write_record(json_writer *w, const char *key, const schema *type, const void *record) {
    json_write_object(w, key);
    json_write_fields(w, type, record);
    json_write_object_end(w);
}

void json_write_message(json_writer *w, const message *m) {
    json_write_object(w, NULL);
    json_write_text(w, "type", message_name(m->type));
    json_write_double(w, "at", m->at);
    if (m->origin) json_write_text(w, "origin", message_origin_text(m->origin));
    if (m->seed) json_write_integer(w, "seed", (int64_t)m->seed);
    if (m->session) json_write_integer(w, "session", m->session);
    json_write_fields(w, message_schema(m->type), m->body);
    json_write_object_end(w);
}

void json_write_message_line(buffer *out, const message *m) {
    json_writer w = json_writer_open(out, JSON_STYLE_ASCII);
    json_write_message(&w, m);
    json_writer_close(&w);
}
