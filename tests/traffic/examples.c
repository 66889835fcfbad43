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
