// A line that the quick reader takes must be one that the full reader takes, with the same message.
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "proto/bus/json_plain.h"

static bool agrees(span line, const message *quick, bool has_time, arena *memory) {
    json_t *json = json_loadb((const char *)line.data, line.size, JSON_REJECT_DUPLICATES, NULL);
    message full;
    buffer a = {0}, b = {0};
    bool same = message_from_json(json, &full, memory, NULL) &&
                has_time == json_is_number(json_object_get(json, "at"));
    if (same) {
        message_pack(&a, quick);
        message_pack(&b, &full);
        same = a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
    }
    buffer_free(&a);
    buffer_free(&b);
    json_decref(json);
    return same;
}

static bool is_taken(span line) {
    arena memory = {0};
    message m;
    bool has_time;
    bool taken = message_from_plain_json((const char *)line.data, line.size, &m, &has_time, &memory);
    if (taken && !agrees(line, &m, has_time, &memory)) abort();
    arena_free(&memory);
    return taken;
}

void fuzz_seeds(void) {
    static const char *const LINES[] = {
        "{\"type\":\"contract_update\",\"at\":2041.728168415,\"id\":1,\"repeats_in\":-9.2e11,\"removed\":"
        "true}",
        "{\"type\": \"object_created\", \"at\": 0, \"id\": \"0x80000001\", \"place\": {\"x\": -0.125, \"y\": "
        "84.1}}",
        "{\"type\":\"speech\",\"origin\":\"replayed\",\"session\":2,\"text\":\"a \\\"b\\\"\\n\"}",
        "{\"type\":\"contract_table\",\"contracts\":[],\"seed\":9007199254740991}",
        "{\"type\":\"set_skin\",\"skin\":\"retail\",\"generation\":4294967295}"};
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        if (!is_taken((span){(const uint8_t *)LINES[i], strlen(LINES[i])})) abort();
        fuzz_add_seed_text(LINES[i]);
    }
}

void fuzz_one(span input) { is_taken(input); }
