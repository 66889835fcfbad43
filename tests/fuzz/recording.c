// Recordings: every message that passes the check must be read back, and its stamps can be shifted.
#include <stdlib.h>

#include "common/recording/recording.h"
#include "fuzz.h"
#include "tests/support/support.h"

void fuzz_seeds(void) {
    fuzz_add_seed_file(test_data("recordings/booted.jsonl").text);
    fuzz_add_seed_file(test_data("recordings/name-in-use.jsonl").text);
    fuzz_add_seed_text(
        "\uFEFF{\"type\": \"recording\", \"version\": 1, \"portal_iteration\": 7}\r\n# note\r\n"
        "{\"type\": \"snapshot\", \"at\": 9, \"contracts\": [{\"id\": 1, \"arrived\": 8}]}\r\n"
        "{\"type\": \"object_created\", \"id\": \"0x80000001\", \"place\": {\"x\": \"nan\"}}");
}

void fuzz_one(span input) {
    FILE *in = input.size ? fmemopen((void *)input.data, input.size, "r") : NULL;
    if (!in) return;
    recording r;
    failure why;
    arena memory = {0};
    bool good = recording_read(&r, in, NULL, NULL, &why);
    for (size_t i = 0; good && i < r.entries.count; i++) {
        message m;
        if (r.entries.items[i].is_step) continue;
        if (!recording_message(&r, i, &m, &memory, &why)) abort();
        record_shift_stamps(message_schema(m.type), (void *)m.body, r.last_at);
    }
    arena_free(&memory);
    recording_close(&r);
    fclose(in);
}
