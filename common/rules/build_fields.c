#include "common/rules/build_fields.h"

#include <stdlib.h>

bool field_failed(build_reader *r, const char *name) { return failed(&r->why, "%s: %s", name, r->why.text); }

bool field_members(build_reader *r, const json_t *object, const char *const *words, size_t count,
                   const json_t **values) {
    if (!json_is_object(object)) return failed(&r->why, "expected fields between { and }");
    build_names names = build_names_of_words("field", words, count, &r->memory);
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)object, key, value) {
        uint32_t at;
        if (!build_names_find(names, key, &at, &r->why)) return false;
        if (values[at]) return failed(&r->why, "%s is given twice", build_names_label(names, at));
        if (!json_is_null(value)) values[at] = value;
    }
    return true;
}

double field_number(const json_t *value) {
    if (json_is_number(value)) return json_number_value(value);
    const char *text = json_string_value(value);
    if (!text) return NAN;
    char *end;
    double number = strtod(text, &end);
    return end > text && !end[strspn(end, " ")] ? number : NAN;
}

bool field_integer(build_reader *r, const json_t *value, int32_t least, int32_t most, int32_t *out) {
    double number = field_number(value);
    if (most < least) return failed(&r->why, "there are none to choose from");
    if (!(number >= least && number <= most && number == floor(number)))
        return failed(&r->why, "expected a whole number from %d to %d", least, most);
    *out = (int32_t)number;
    return true;
}

bool field_choice(build_reader *r, const json_t *value, build_names names, uint32_t *number) {
    if (!json_is_string(value) && !json_is_number(value))
        return failed(&r->why, "expected the name of a %s, in quotes", names.noun);
    const char *text = json_is_string(value) ? json_string_value(value)
                                             : arena_format(&r->memory, "%.15g", json_number_value(value));
    if (build_names_find(names, text, number, &r->why)) return true;
    EACH (const build_name, name, names) {
        *number = name->number;
        if (field_number(value) == name->number) return true;
    }
    return false;
}
