#include "proto/bus/json_plain.h"

#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_parse.h>

#include "common/base/text.h"

enum { MOST_DEPTH = 8, MOST_FIELDS = 64, LONGEST_NUMBER = 31, EXACT_DIGITS = 15 };

typedef struct {
    const schema *type;
    char *record;
    uint64_t seen; // a bit for each field
    size_t next;   // the field after the last, which is likely to come next
} open_record;

// Every callback returns false to give the line up.
typedef struct {
    envelope head;
    open_record around; // the envelope
    open_record open[MOST_DEPTH];
    size_t depth;
    message_type type;
    bool in_list, has_time;
    const field *field; // of the last key
    void *value;
    arena *memory;
} line_reader;

static const field *find_field(open_record *r, const char *name, size_t length) {
    size_t count = r->type->fields.count;
    for (size_t tried = 0, i = r->next; tried < count; tried++, i++) {
        if (i == count) i = 0;
        const field *f = &r->type->fields.items[i];
        if (f->name_length != length || memcmp(f->name, name, length) != 0) continue;
        r->next = i + 1;
        return f;
    }
    return NULL;
}

static int on_key(void *user, const unsigned char *name, size_t length) {
    line_reader *in = user;
    open_record *r = &in->around;
    in->field = in->depth == 1 ? find_field(r, (const char *)name, length) : NULL;
    if (!in->field && in->type == MESSAGE_UNKNOWN) return false;
    if (!in->field) {
        r = &in->open[in->depth - 1];
        in->field = find_field(r, (const char *)name, length);
    }
    if (!in->field) return false;
    size_t index = (size_t)(in->field - r->type->fields.items);
    if (index >= MOST_FIELDS || r->seen >> index & 1) return false;
    r->seen |= (uint64_t)1 << index;
    in->value = r->record + in->field->offset;
    return true;
}

static bool wants(const line_reader *in, field_kind kind) { return in->field && in->field->kind == kind; }

static bool set_type(line_reader *in, const char *name, size_t length) {
    in->type = message_find(name, length);
    if (in->type == MESSAGE_UNKNOWN) return false;
    const schema *type = message_schema(in->type);
    in->open[0] = (open_record){.type = type, .record = arena_take(in->memory, 1, type->size)};
    record_blank(type, in->open[0].record);
    return true;
}

static int on_string(void *user, const unsigned char *bytes, size_t length) {
    line_reader *in = user;
    if (!in->field || in->in_list) return false;
    if (in->value == &in->head.type) return set_type(in, (const char *)bytes, length);
    if (!text_is_utf8((const char *)bytes, length)) return false;
    char *text = arena_text(in->memory, (const char *)bytes, length);
    switch (in->field->kind) {
    case FIELD_TEXT: *(char **)in->value = text; return true;
    case FIELD_ENUM: return choice_find(in->field->choice(), text, in->value, NULL);
    case FIELD_U32:
    case FIELD_HEX: return text_to_u32(text, in->value);
    case FIELD_CHARS: text_copy(in->value, in->field->count, text); return length < in->field->count;
    default: return false;
    }
}

// Up to 15 digits make an exact whole number, and one division by an exact power of ten rounds as strtod
// does.
static bool read_number(const char *text, size_t length, double *number) {
    bool negative = text[0] == '-';
    uint64_t digits = 0;
    double divisor = 0;
    size_t i = negative;
    for (; i < length && length <= EXACT_DIGITS && (text[i] == '.' || (text[i] >= '0' && text[i] <= '9'));
         i++) {
        divisor = text[i] == '.' ? 1 : divisor * 10;
        if (text[i] != '.') digits = digits * 10 + (uint64_t)(text[i] - '0');
    }
    if (i == length) {
        *number = (negative ? -1 : 1) * (double)digits / fmax(divisor, 1);
        return !negative || digits;
    }
    char copy[LONGEST_NUMBER + 1] = "";
    if (length > LONGEST_NUMBER) return false;
    memcpy(copy, text, length);
    *number = strtod(copy, NULL);
    return isfinite(*number) && (fabs(*number) < 0x1p53 || strpbrk(copy, ".eE"));
}

static bool is_whole_within(double number, double lowest, double highest) {
    return number >= lowest && number <= highest && number == (double)(int64_t)number;
}

static int on_number(void *user, const char *text, size_t length) {
    line_reader *in = user;
    double number;
    if (!in->field || in->in_list || !read_number(text, length, &number)) return false;
    in->has_time |= in->value == &in->head.at;
    if (wants(in, FIELD_F64) || wants(in, FIELD_STAMP))
        *(double *)in->value = number;
    else if ((wants(in, FIELD_U32) || wants(in, FIELD_HEX)) && is_whole_within(number, 0, UINT32_MAX))
        *(uint32_t *)in->value = (uint32_t)number;
    else if (wants(in, FIELD_I32) && is_whole_within(number, INT32_MIN, INT32_MAX))
        *(int32_t *)in->value = (int32_t)number;
    else if (wants(in, FIELD_U64) && is_whole_within(number, 0, 0x1p53))
        *(uint64_t *)in->value = (uint64_t)number;
    else
        return false;
    return true;
}

static int on_boolean(void *user, int value) {
    line_reader *in = user;
    if (!wants(in, FIELD_BOOL)) return false;
    *(bool *)in->value = value;
    return true;
}

static int on_null(void *user) {
    (void)user;
    return false;
}

static int on_object(void *user) {
    line_reader *in = user;
    if (in->depth && (!wants(in, FIELD_NESTED) || in->depth == MOST_DEPTH)) return false;
    if (in->depth) in->open[in->depth] = (open_record){.type = in->field->record(), .record = in->value};
    in->depth++;
    return true;
}

static int on_object_end(void *user) {
    ((line_reader *)user)->depth--;
    return true;
}

static int on_list(void *user) {
    line_reader *in = user;
    if (in->in_list || !wants(in, FIELD_LIST)) return false;
    in->in_list = true;
    return true;
}

static int on_list_end(void *user) {
    ((line_reader *)user)->in_list = false;
    return true;
}

// yajl takes two more kinds of space than jansson, and any \u.
static bool is_plain_text(const char *line, size_t length) {
    if (memchr(line, '\v', length) || memchr(line, '\f', length)) return false;
    return !memchr(line, '\\', length) || !memmem(line, length, "\\u", 2);
}

bool message_from_plain_json(const char *line, size_t length, message *m, bool *has_time, arena *memory) {
    static const yajl_callbacks CALLBACKS = {.yajl_null = on_null,
                                             .yajl_boolean = on_boolean,
                                             .yajl_number = on_number,
                                             .yajl_string = on_string,
                                             .yajl_start_map = on_object,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = on_object_end,
                                             .yajl_start_array = on_list,
                                             .yajl_end_array = on_list_end};
    if (!length || line[length - 1] != '}' || !is_plain_text(line, length)) return false;
    line_reader in = {.type = MESSAGE_UNKNOWN, .memory = memory};
    in.around = (open_record){.type = envelope_schema(), .record = (char *)&in.head};
    yajl_handle parser = yajl_alloc(&CALLBACKS, NULL, &in);
    yajl_config(parser, yajl_dont_validate_strings, 1);
    yajl_config(parser, yajl_allow_trailing_garbage, 1); // so that it stops at the object's end
    bool whole = yajl_parse(parser, (const unsigned char *)line, length) == yajl_status_ok &&
                 yajl_get_bytes_consumed(parser) == length;
    yajl_free(parser);
    if (!whole || in.depth || in.type == MESSAGE_UNKNOWN) return false;
    *m = (message){.type = in.type,
                   .origin = in.head.origin,
                   .at = in.head.at,
                   .generation = in.head.generation,
                   .seed = in.head.seed,
                   .session = in.head.session,
                   .body = in.open[0].record};
    *has_time = in.has_time;
    return true;
}
