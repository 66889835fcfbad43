// Recordings: every message and step that passes the check must be read back, and can be used.
#include <stdlib.h>

#include "common/recording/recording.h"
#include "common/recording/step.h"
#include "fuzz.h"
#include "tests/support/support.h"
#include "uiproc/tester/state_path.h"

void fuzz_seeds(void) {
    fuzz_add_seed_file(test_data("recordings/booted.jsonl").text);
    fuzz_add_seed_file(test_data("recordings/name-in-use.jsonl").text);
    fuzz_add_seed_file(test_data("../recordings/contracts/select-sort-abandon.jsonl").text);
    fuzz_add_seed_file(test_data("../recordings/contracts/raw-message.jsonl").text);
    fuzz_add_seed_text(
        "{\"advance\": 3}\n{\n  \"connection\": {}\n}\n{\"window\": \"8x6\", \"scale\": 2}\n"
        "{\"type\": \"clock_moved\", \"at\": 4, \"by\": -2}\n{\"expect_picture\": \"a.png\"}\n"
        "{\"expect\": \"roster.characters[-1].name\", \"is\": null}\n{\"expect_refused\": \"no\"}");
    fuzz_add_seed_text(
        "\uFEFF{\"type\": \"recording\", \"version\": 1, \"portal_iteration\": 7}\r\n# note\r\n"
        "{\"type\": \"snapshot\", \"at\": 9, \"contracts\": [{\"id\": 1, \"arrived\": 8}]}\r\n"
        "{\"type\": \"object_created\", \"id\": \"0x80000001\", \"place\": {\"x\": \"nan\"}}");
}

static void check_step(recording *r, size_t index, arena *memory) {
    failure why;
    step again;
    json_t *json = json_loads(recording_step(r, index, memory, &why), 0, NULL);
    if (!json || !step_from_json(json, &again, memory, &why)) abort();
    app_state *blank = state_new();
    if (again.verb == STEP_EXPECT_STATE) json_decref(state_path_value(blank, again.text, memory, &why));
    state_free(blank);
    json_decref(json);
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
        if (r.entries.items[i].is_step) {
            check_step(&r, i, &memory);
            continue;
        }
        if (!recording_message(&r, i, &m, &memory, &why)) abort();
        record_shift_stamps(message_schema(m.type), (void *)m.body, r.last_at);
    }
    arena_free(&memory);
    recording_close(&r);
    fclose(in);
}
