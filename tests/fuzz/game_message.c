// Game messages, as from either side. Whatever decodes must encode, and decode again to the same type.
#include <stdlib.h>

#include "fuzz.h"
#include "tests/traffic/examples.h"

static void add_seeds(const char *file) {
    arena memory = {0};
    json_t *examples = example_messages_in(file), *example;
    size_t i;
    json_array_foreach(examples, i, example) fuzz_add_seed(example_payload(example, &memory));
    json_decref(examples);
    arena_free(&memory);
}

void fuzz_seeds(void) {
    add_seeds("ace/events.jsonl");
    add_seeds("ace/items.jsonl");
}

void fuzz_one(span input) {
    arena memory = {0};
    buffer bytes = {0};
    for (side from = SIDE_CLIENT; from <= SIDE_SERVER; from++) {
        message m, again;
        if (!game_decode(from, input, &m, &memory) || m.type == MESSAGE_UNKNOWN) continue;
        message_pack(&bytes, &m);
        bool encoded = game_encode(from, &m, &(game_stamp){0}, &bytes, &(game_queue){0}, NULL);
        if (encoded && (!game_decode(from, buffer_span(&bytes), &again, &memory) || again.type != m.type))
            abort();
    }
    buffer_free(&bytes);
    arena_free(&memory);
}
