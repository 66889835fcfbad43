// Reads records from parsed JSON. json_writer.c writes them.
#include <stdlib.h>
#include <strings.h>

#include "common/base/text.h"
#include "proto/bus/json.h"

static bool integer_from_json(const json_t *json, double lowest, double highest, int64_t *out, failure *why) {
    uint32_t written;
    double number = json_is_number(json) ? json_number_value(json) : NAN;
    if (json_is_string(json) && text_to_u32(json_string_value(json), &written)) number = written;
    if (!(number >= lowest && number <= highest) || number != floor(number))
        return failed(why, "expected a whole number from %.0f to %.0f", lowest, highest);
    *out = (int64_t)number;
    return true;
}

static bool u32_from_json(const json_t *json, uint32_t *out, failure *why) {
    int64_t number = 0;
    bool ok = integer_from_json(json, 0, UINT32_MAX, &number, why);
    *out = (uint32_t)number;
    return ok;
}

static bool i32_from_json(const json_t *json, int32_t *out, failure *why) {
    int64_t number = 0;
    bool ok = integer_from_json(json, INT32_MIN, INT32_MAX, &number, why);
    *out = (int32_t)number;
    return ok;
}

static bool number_from_json(const json_t *json, double *out, failure *why) {
    *out = json_number_value(json);
    if (json_is_number(json)) return true;
    const char *text = json_string_value(json);
    char *end = NULL;
    if (text && *text) *out = strtod(text, &end);
    return (end && !*end) || failed(why, "expected a number");
}

static bool text_from_json(const json_t *json, const field *f, void *value, arena *memory, failure *why) {
    const char *text = json_string_value(json);
    if (!text) return failed(why, "expected text in quotes");
    if (f->kind == FIELD_ENUM) return choice_find(f->choice(), text, value, why);
    if (f->kind == FIELD_TEXT) {
        *(char **)value = arena_text(memory, text, strlen(text));
        return true;
    }
    text_copy(value, f->count, text);
    return strlen(text) < f->count || failed(why, "longer than %zu bytes", f->count - 1);
}

static bool list_from_json(const json_t *json, const schema *item, any_list *list, arena *memory,
                           failure *why) {
    if (!json_is_array(json) || json_array_size(json) > LIST_LIMIT)
        return failed(why, "expected a list of up to %d objects", LIST_LIMIT);
    char *items = arena_take(memory, json_array_size(json), item->size);
    *list = (any_list){items, json_array_size(json)};
    for (size_t i = 0; i < list->count; i++)
        if (!record_from_json(json_array_get(json, i), item, items + i * item->size, memory, why))
            return why && failed(why, "item %zu: %s", i + 1, why->text);
    return true;
}

static bool u32s_from_json(const json_t *json, uint32_t *out, size_t count, failure *why) {
    if (json_array_size(json) != count) return failed(why, "expected a list of %zu numbers", count);
    for (size_t i = 0; i < count; i++)
        if (!u32_from_json(json_array_get(json, i), &out[i], why)) return false;
    return true;
}

static bool value_from_json(const json_t *json, const field *f, void *value, arena *memory, failure *why) {
    switch (f->kind) {
    case FIELD_BOOL:
        *(bool *)value = json_is_true(json);
        return json_is_boolean(json) || failed(why, "expected true or false");
    case FIELD_U32:
    case FIELD_HEX: return u32_from_json(json, value, why);
    case FIELD_I32: return i32_from_json(json, value, why);
    case FIELD_U64: return integer_from_json(json, 0, 0x1p53, value, why);
    case FIELD_F64:
    case FIELD_STAMP: return number_from_json(json, value, why);
    case FIELD_NESTED: return record_from_json(json, f->record(), value, memory, why);
    case FIELD_LIST: return list_from_json(json, f->record(), value, memory, why);
    case FIELD_U32S: return u32s_from_json(json, value, f->count, why);
    case FIELD_SECRET:
    case FIELD_BYTES: return failed(why, "is never given in JSON");
    default: return text_from_json(json, f, value, memory, why);
    }
}

const field *schema_field(const schema *type, const char *name) {
    EACH (const field, f, type->fields)
        if (strcasecmp(f->name, name) == 0) return f;
    return NULL;
}

static bool no_such_field(const schema *type, const char *name, failure *why) {
    if (!why) return false;
    failure_set(why, "%s has no field '%.40s'; it has%s", type->name, name,
                type->fields.count ? "" : " none");
    EACH (const field, f, type->fields)
        failure_set(why, "%s%s %s", why->text, f == type->fields.items ? "" : ",", f->name);
    return false;
}

const field *schema_require_field(const schema *type, const char *name, failure *why) {
    const field *f = schema_field(type, name);
    if (!f) no_such_field(type, name, why);
    return f;
}

const char *field_type_text(const field *f, arena *memory) {
    static const char *const names[] = {
        [FIELD_BOOL] = "bool",     [FIELD_U32] = "u32",    [FIELD_HEX] = "hex",     [FIELD_I32] = "i32",
        [FIELD_U64] = "u64",       [FIELD_F64] = "f64",    [FIELD_STAMP] = "stamp", [FIELD_TEXT] = "text",
        [FIELD_SECRET] = "secret", [FIELD_BYTES] = "bytes"};
    switch (f->kind) {
    case FIELD_NESTED: return f->record()->name;
    case FIELD_LIST: return arena_format(memory, "list of %s", f->record()->name);
    case FIELD_ENUM: return f->choice()->name;
    case FIELD_CHARS: return arena_format(memory, "text, up to %zu bytes", f->count - 1);
    case FIELD_U32S: return arena_format(memory, "%zu u32", f->count);
    default: return names[f->kind];
    }
}

bool record_field_from_json(const char *name, const json_t *json, const schema *type, void *record,
                            arena *memory, failure *why) {
    const field *f = schema_require_field(type, name, why);
    if (!f) return false;
    if (json_is_null(json)) return true;
    if (value_from_json(json, f, (char *)record + f->offset, memory, why)) return true;
    return why && failed(why, "%s: %s", f->name, why->text);
}

bool record_from_json(const json_t *json, const schema *type, void *record, arena *memory, failure *why) {
    record_blank(type, record);
    if (!json_is_object(json)) return failed(why, "expected an object in braces");
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)json, name, value) {
        if (!record_field_from_json(name, value, type, record, memory, why)) return false;
    }
    return true;
}
