#include "uiproc/tester/state_path.h"

#include "common/base/text.h"
#include "proto/bus/json.h"
#include "statesvc/replayer/state_json.h"

static bool number_in(const json_t *json, double *number) {
    const char *text = json_string_value(json);
    uint32_t id = 0;
    bool is_id = text && strncmp(text, "0x", 2) == 0 && text_to_u32(text, &id);
    *number = is_id ? id : json_number_value(json);
    return is_id || json_is_number(json);
}

bool state_value_matches(const json_t *wanted, const json_t *got, double within) {
    double wanted_number, got_number;
    if (number_in(wanted, &wanted_number) && number_in(got, &got_number))
        return fabs(wanted_number - got_number) <= within;
    if (json_is_object(wanted) && json_is_object(got)) {
        const char *key;
        json_t *member;
        json_object_foreach((json_t *)wanted, key, member) {
            if (!state_value_matches(member, json_object_get(got, key), within)) return false;
        }
        return true;
    }
    if (!json_is_array(wanted) || !json_is_array(got)) return json_equal(wanted, got);
    for (size_t i = 0; i < json_array_size(wanted); i++)
        if (!state_value_matches(json_array_get(wanted, i), json_array_get(got, i), within)) return false;
    return json_array_size(wanted) == json_array_size(got);
}

// The path is checked against the declarations, so a wrong name is a mistake even where there is no value.
typedef struct {
    const field *field; // what `value` is
    bool is_item;       // of that field's list
    const json_t *value;
} cursor;

static bool is_list(const cursor *at) {
    return !at->is_item && (at->field->kind == FIELD_LIST || at->field->kind == FIELD_U32S);
}

static bool enter_field(cursor *at, const char *name, failure *why) {
    if (is_list(at)) return failed(why, "%s is a list; choose as in [0], [-1] or [id=7]", at->field->name);
    if (!at->field->record) return failed(why, "%s has no fields", at->field->name);
    const field *inner = schema_require_field(at->field->record(), name, why);
    if (inner) *at = (cursor){.field = inner, .value = json_object_get(at->value, inner->name)};
    return inner;
}

static bool enter_matching_item(cursor *at, char *key, failure *why) {
    char *text = strchr(key, '=');
    *text = '\0';
    text++;
    const json_t *list = at->value;
    cursor probe = {.field = at->field, .is_item = true};
    if (!enter_field(&probe, key, why)) return false;
    json_t *wanted = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!wanted) wanted = json_string(text);
    *at = (cursor){.field = at->field, .is_item = true};
    for (size_t i = 0; i < json_array_size(list) && !at->value; i++)
        if (state_value_matches(wanted, json_object_get(json_array_get(list, i), probe.field->name), 0))
            at->value = json_array_get(list, i);
    json_decref(wanted);
    return true;
}

static bool enter_item(cursor *at, char *choice, failure *why) {
    if (!is_list(at)) return failed(why, "%s is no list", at->field->name);
    if (strchr(choice, '=')) return enter_matching_item(at, choice, why);
    char *end;
    long index = strtol(choice, &end, 10);
    if (*end || end == choice) return failed(why, "[%.40s] is not like [0], [-1] or [id=7]", choice);
    if (index < 0) index += (long)json_array_size(at->value);
    *at = (cursor){.field = at->field, .is_item = true, .value = json_array_get(at->value, (size_t)index)};
    return true;
}

static bool follow(cursor *at, const char *rest, arena *memory, failure *why) {
    while (*rest) {
        bool bracket = *rest == '[';
        size_t length = strcspn(rest + 1, bracket ? "]" : ".[");
        char *inside = arena_text(memory, rest + 1, length);
        if (bracket ? rest[1 + length] != ']' : *rest != '.')
            return failed(why, "expected .NAME or [CHOICE] at '%.40s'", rest);
        if (!(bracket ? enter_item(at, inside, why) : enter_field(at, inside, why))) return false;
        rest += 1 + length + bracket;
    }
    return true;
}

json_t *state_path_value(const app_state *s, const char *path, arena *memory, failure *why) {
    const schema *parts = snapshot_event_schema();
    size_t length = strcspn(path, ".[");
    const field *part = schema_require_field(parts, arena_text(memory, path, length), why);
    if (!part) return NULL;
    json_t *whole = state_json_of_part(s, (state_part)(part - parts->fields.items));
    cursor at = {.field = part, .value = whole};
    json_t *value = NULL;
    if (follow(&at, path + length, memory, why))
        value = at.value ? json_incref((json_t *)at.value) : json_null();
    json_decref(whole);
    return value;
}
