// Reads the recorded examples.
#include "tests/traffic/examples.h"

#include <stdlib.h>

#include "tests/support/record_text.h"
#include "tests/support/support.h"

span bytes_of_hex(const char *hex, arena *memory) {
    size_t size = strlen(hex) / 2;
    uint8_t *bytes = arena_take(memory, size, 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
    return (span){bytes, size};
}

json_t *example_messages(void) { return example_messages_in("ace/events.jsonl"); }

json_t *example_messages_in(const char *name) {
    FILE *file = fopen(test_data(name).text, "re");
    require(file);
    json_t *all = json_array();
    for (;;) {
        json_t *line = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL);
        if (!line) break;
        json_array_append_new(all, line);
    }
    require(feof(file));
    fclose(file);
    return all;
}

side example_sender(const json_t *example) {
    return strcmp(json_string_value(json_object_get(example, "dir")), "c2s") == 0 ? SIDE_CLIENT : SIDE_SERVER;
}

span example_payload(const json_t *example, arena *memory) {
    return bytes_of_hex(json_string_value(json_object_get(example, "payload")), memory);
}

void example_assert_same(const message *got, const message *wanted) {
    if (got->type != wanted->type || !record_equal(message_schema(got->type), got->body, wanted->body))
        fail_test("got %s\nnot %s", record_text(message_schema(got->type), got->body),
                  record_text(message_schema(wanted->type), wanted->body));
}

message example_decode(side from, span payload, arena *memory) {
    message m = {0};
    require(game_decode(from, payload, &m, memory));
    EACH (const field, f, message_schema(m.type)->fields)
        require(f->kind != FIELD_TEXT || *(char *const *)((const char *)m.body + f->offset));
    return m;
}

void example_assert_all_decode(const json_t *examples, void (*drop)(object_created_event *)) {
    arena memory = {0};
    size_t i;
    const json_t *example;
    json_array_foreach(examples, i, example) {
        message wanted,
            got = example_decode(example_sender(example), example_payload(example, &memory), &memory);
        failure why;
        require_ok(message_from_json(json_object_get(example, "event"), &wanted, &memory, &why), why);
        if (got.type == EVENT_object_created) {
            object_created_event *created = (object_created_event *)got.body;
            created->model = (object_model){0};
            created->obj_desc = (obj_desc){0};
            created->doing = (motion_in_progress){0};
            drop(created);
        }
        example_assert_same(&got, &wanted);
    }
    arena_free(&memory);
}
