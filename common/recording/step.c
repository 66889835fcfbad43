#include "common/recording/step.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

#include "proto/bus/json.h"

typedef enum {
    VALUE_TEXT,
    VALUE_NUMBER,
    VALUE_COUNT,
    VALUE_BOOL,
    VALUE_OBJECT,
    VALUE_ROW,
    VALUE_ANY
} value_kind;

typedef struct {
    const char *name;
    value_kind kind;
} step_key;

typedef struct {
    step_key verb;
    step_key others[10]; // ends with a NULL name
} step_form;

// clang-format off
#define PLACE_KEYS {"in", VALUE_TEXT}, {"row", VALUE_ROW}
#define POINTER_KEYS PLACE_KEYS, {"x", VALUE_NUMBER}, {"y", VALUE_NUMBER}, {"holding", VALUE_TEXT}

static const step_form forms[] = {
    [STEP_CLICK] = {{"click", VALUE_TEXT}, {POINTER_KEYS}},
    [STEP_DOUBLE_CLICK] = {{"double_click", VALUE_TEXT}, {POINTER_KEYS}},
    [STEP_RIGHT_CLICK] = {{"right_click", VALUE_TEXT}, {POINTER_KEYS}},
    [STEP_HOVER] = {{"hover", VALUE_TEXT}, {POINTER_KEYS}},
    [STEP_DRAG] = {{"drag", VALUE_TEXT}, {POINTER_KEYS, {"to", VALUE_TEXT}}},
    [STEP_SCROLL] = {{"scroll", VALUE_TEXT}, {POINTER_KEYS, {"by", VALUE_NUMBER}}},
    [STEP_WRITE] = {{"write", VALUE_TEXT}, {{"into", VALUE_TEXT}, PLACE_KEYS}},
    [STEP_PRESS] = {{"press", VALUE_TEXT}, {{"times", VALUE_COUNT}}},
    [STEP_WINDOW] = {{"window", VALUE_TEXT}, {{"scale", VALUE_NUMBER}}},
    [STEP_ADVANCE] = {{"advance", VALUE_NUMBER}},
    [STEP_SERVER] = {{"server", VALUE_TEXT}},
    [STEP_CLIENT] = {{"client", VALUE_TEXT}},
    [STEP_EXPECT_STATE] = {{"expect", VALUE_TEXT},
                           {{"is", VALUE_ANY}, {"contains", VALUE_TEXT}, {"count", VALUE_COUNT},
                            {"within", VALUE_NUMBER}, {"session", VALUE_COUNT}}},
    [STEP_EXPECT_ELEMENT] = {{"expect_element", VALUE_TEXT},
                             {PLACE_KEYS, {"is", VALUE_TEXT}, {"contains", VALUE_TEXT}, {"shown", VALUE_BOOL},
                              {"enabled", VALUE_BOOL}, {"selected", VALUE_BOOL}, {"focused", VALUE_BOOL}}},
    [STEP_EXPECT_TEXT] = {{"expect_text", VALUE_TEXT}, {PLACE_KEYS}},
    [STEP_EXPECT_NO_TEXT] = {{"expect_no_text", VALUE_TEXT}, {PLACE_KEYS}},
    [STEP_EXPECT_SENT] = {{"expect_sent", VALUE_TEXT}, {{"with", VALUE_OBJECT}}},
    [STEP_EXPECT_NOT_SENT] = {{"expect_not_sent", VALUE_TEXT}, {{"with", VALUE_OBJECT}}},
    [STEP_EXPECT_REFUSED] = {{"expect_refused", VALUE_TEXT}},
    [STEP_EXPECT_PICTURE] = {{"expect_picture", VALUE_TEXT},
                             {{"of", VALUE_TEXT}, PLACE_KEYS, {"tolerance", VALUE_NUMBER}}},
};
// clang-format on

static const json_t *member(const json_t *object, const char *key) {
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)object, name, value) {
        if (strcasecmp(name, key) == 0) return value;
    }
    return NULL;
}

const char *step_verb_name(step_verb verb) { return forms[verb].verb.name; }

const json_t *step_value(const step *s, const char *key) { return member(s->json, key); }

const char *step_text(const step *s, const char *key) { return json_string_value(step_value(s, key)); }

double step_number(const step *s, const char *key, double otherwise) {
    const json_t *value = step_value(s, key);
    return value ? json_number_value(value) : otherwise;
}

static bool check_value(const step_key *key, const json_t *value, failure *why) {
    double number = json_is_number(value) ? json_number_value(value) : NAN;
    switch (key->kind) {
    case VALUE_TEXT: return json_is_string(value) || failed(why, "%s: expected text in quotes", key->name);
    case VALUE_NUMBER: return json_is_number(value) || failed(why, "%s: expected a number", key->name);
    case VALUE_COUNT:
        return (number >= 0 && number <= UINT32_MAX && number == floor(number)) ||
               failed(why, "%s: expected a whole number from 0 to %u", key->name, UINT32_MAX);
    case VALUE_BOOL: return json_is_boolean(value) || failed(why, "%s: expected true or false", key->name);
    case VALUE_OBJECT:
        return json_is_object(value) || failed(why, "%s: expected an object in braces", key->name);
    case VALUE_ROW:
        return number >= 0 || json_is_string(value) ||
               failed(why, "%s: expected a number from 0, or a text in that row", key->name);
    case VALUE_ANY: break;
    }
    return true;
}

static bool check_key(const step_form *form, const char *name, const json_t *value, failure *why) {
    if (strcasecmp(name, form->verb.name) == 0) return check_value(&form->verb, value, why);
    for (const step_key *key = form->others; key->name; key++)
        if (strcasecmp(name, key->name) == 0) return check_value(key, value, why);
    failure_set(why, "%s takes no '%.40s'; it takes%s", form->verb.name, name,
                form->others[0].name ? "" : " nothing else");
    for (const step_key *key = form->others; key->name; key++)
        failure_set(why, "%s%s %s", why->text, key == form->others ? "" : ",", key->name);
    return false;
}

static bool find_verb(const json_t *json, step_verb *verb, failure *why) {
    for (*verb = 0; *verb < COUNT_OF(forms); (*verb)++)
        if (member(json, forms[*verb].verb.name)) return true;
    failure_set(why, "type: missing. A line has a type, or one of");
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        failure_set(why, "%s%s %s", why->text, i ? "," : "", forms[i].verb.name);
    return false;
}

// Spaces, colons and dashes may part the bytes, as the tools that show packets print them.
static bool read_hex(step *s, arena *memory, failure *why) {
    const char *verb = forms[s->verb].verb.name;
    uint8_t *bytes = arena_take(memory, strlen(s->text) / 2 + 1, 1);
    size_t size = 0;
    for (const char *at = s->text + strspn(s->text, " :-"); *at; at += strspn(at, " :-")) {
        if (!isxdigit((unsigned char)at[0]) || !isxdigit((unsigned char)at[1]))
            return failed(why, "%s: byte %zu is not two hexadecimal digits", verb, size + 1);
        bytes[size] = (uint8_t)strtoul((char[]){at[0], at[1], '\0'}, NULL, 16);
        size++;
        at += 2;
    }
    s->bytes = (span){bytes, size};
    return size >= sizeof(uint32_t) || failed(why, "%s: a message begins with four bytes of opcode", verb);
}

static bool read_window(step *s, failure *why) {
    char *end;
    unsigned long width = strtoul(s->text, &end, 10);
    unsigned long height = *end == 'x' ? strtoul(end + 1, &end, 10) : 0;
    if (*end || !width || !height || width > STEP_WINDOW_LIMIT || height > STEP_WINDOW_LIMIT)
        return failed(why, "window: expected WIDTHxHEIGHT in pixels, each up to %d", STEP_WINDOW_LIMIT);
    s->width = (uint32_t)width;
    s->height = (uint32_t)height;
    return true;
}

static bool read_sent(step *s, arena *memory, failure *why) {
    message_type named = message_require(s->text, why);
    if (named == MESSAGE_UNKNOWN) return failed(why, "%s: %s", forms[s->verb].verb.name, why->text);
    s->text = message_name(named);
    const json_t *with = step_value(s, "with");
    const schema *type = message_schema(named);
    return !with || record_from_json(with, type, arena_take(memory, 1, type->size), memory, why) ||
           failed(why, "with: %s", why->text);
}

// `arwic test --update` writes it, and a test may be a stranger's.
static bool check_picture_name(const char *name, failure *why) {
    const char *ending = strrchr(name, '.');
    if (ending && strcmp(ending, ".png") == 0 && name[0] != '/' && !strstr(name, "..")) return true;
    return failed(why, "expect_picture: expected a .png file in the test's own folder, or under it");
}

static bool check_range(const step *s, const char *key, double lowest, double highest, failure *why) {
    const json_t *value = step_value(s, key);
    if (!value || (json_number_value(value) >= lowest && json_number_value(value) <= highest)) return true;
    return failed(why, "%s: expected a number from %.10g to %.10g", key, lowest, highest);
}

static bool check_ranges(const step *s, failure *why) {
    return check_range(s, "advance", 0, STEP_ADVANCE_LIMIT, why) && check_range(s, "scale", 0.5, 4, why) &&
           check_range(s, "x", 0, 1, why) && check_range(s, "y", 0, 1, why) &&
           check_range(s, "by", -1000, 1000, why) && check_range(s, "times", 1, 1000, why) &&
           check_range(s, "tolerance", 0, 0.5, why) && check_range(s, "within", 0, 1e12, why);
}

bool step_from_json(const json_t *json, step *out, arena *memory, failure *why) {
    *out = (step){.json = json};
    if (!find_verb(json, &out->verb, why)) return false;
    const step_form *form = &forms[out->verb];
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)json, name, value) {
        if (!check_key(form, name, value, why)) return false;
    }
    if (!check_ranges(out, why)) return false;
    out->text = step_text(out, form->verb.name);
    out->number = json_number_value(step_value(out, form->verb.name));
    if (out->verb == STEP_SERVER || out->verb == STEP_CLIENT) return read_hex(out, memory, why);
    if (out->text && !out->text[0] && out->verb != STEP_WRITE)
        return failed(why, "%s: is empty", form->verb.name);
    if (out->text && strlen(out->text) > STEP_TEXT_LIMIT)
        return failed(why, "%s: longer than the limit of %d bytes", form->verb.name, STEP_TEXT_LIMIT);
    switch (out->verb) {
    case STEP_WINDOW: return read_window(out, why);
    case STEP_EXPECT_SENT:
    case STEP_EXPECT_NOT_SENT: return read_sent(out, memory, why);
    case STEP_EXPECT_PICTURE: return check_picture_name(out->text, why);
    case STEP_DRAG: return step_value(out, "to") || failed(why, "drag needs `to`, the element to drop it on");
    case STEP_SCROLL: return step_value(out, "by") || failed(why, "scroll needs `by`, the notches downwards");
    case STEP_EXPECT_STATE:
        return step_value(out, "is") || step_value(out, "contains") || step_value(out, "count") ||
               failed(why, "expect needs one of is, contains, count");
    default: return true;
    }
}
