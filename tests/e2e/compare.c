#include "tests/e2e/compare.h"

#include "tests/e2e/harness.h"

static void blank_stamps(json_t *record, const schema *type) {
    EACH (const field, f, type->fields) {
        json_t *value = json_object_get(record, f->name);
        bool is_clock = type == quests_state_schema() && f->offset == offsetof(quests_state, server_time);
        if (f->kind == FIELD_STAMP || is_clock)
            json_object_set_new(record, f->name, json_boolean(json_number_value(value) != 0));
        if (f->kind == FIELD_NESTED) blank_stamps(value, f->record());
        for (size_t i = 0; f->kind == FIELD_LIST && i < json_array_size(value); i++)
            blank_stamps(json_array_get(value, i), f->record());
    }
}

static void compare(json_t *a, json_t *b, const char *path, const char *const *ignored) {
    for (const char *const *each = ignored; *each; each++)
        if (path[0] && strcmp(*each, path + 1) == 0) return;
    if (json_equal(a, b)) return;
    const char *key;
    json_t *value;
    if (json_is_object(a)) {
        json_object_foreach(a, key, value)
            compare(value, json_object_get(b, key), textf("%s.%s", path, key), ignored);
    } else if (json_is_array(a) && json_array_size(a) == json_array_size(b)) {
        for (size_t i = 0; i < json_array_size(a); i++)
            compare(json_array_get(a, i), json_array_get(b, i), textf("%s.%zu", path, i), ignored);
    } else if (!json_is_real(a) || fabs(json_real_value(a) - json_number_value(b)) > 1e-9) {
        fail_test("%s is %.300s, and %.300s", path + 1, json_dumps(a, JSON_ENCODE_ANY),
                  json_dumps(b, JSON_ENCODE_ANY));
    }
}

static void remove_timing(json_t *state) {
    json_object_del(state, "at");
    json_object_del(json_object_get(state, "storage"), "version");
    json_object_del(json_object_get(state, "learning"), "sightings_due");
    blank_stamps(state, snapshot_event_schema());
}

void assert_same_state(json_t *a, json_t *b, const char *const *ignored) {
    remove_timing(a);
    remove_timing(b);
    compare(a, b, "", ignored);
}
