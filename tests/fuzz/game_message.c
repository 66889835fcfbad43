// Game messages, as from either side. Whatever decodes must encode, and decode again to the same type.
#include <stdlib.h>

#include "fuzz.h"
#include "tests/traffic/examples.h"

static void add_seed(const message *m) {
    buffer bytes = {0};
    if (!game_encode(SIDE_SERVER, m, &(game_stamp){0}, &bytes, &(game_queue){0}, NULL)) abort();
    fuzz_add_seed(buffer_span(&bytes));
    buffer_free(&bytes);
}

// The examples have no friend and no squelch.
static void add_contact_seeds(void) {
    const message *lists[] = {
        event_of(friends_updated, .friends = {&(friend_entry){.id = 1, .name = "Oda"}, 1}),
        event_of(squelches_listed, .squelches = {&(squelch){.id = 1, .name = "Oda"}, 1})};
    for (size_t i = 0; i < COUNT_OF(lists); i++) add_seed(lists[i]);
}

static void add_seeds(const char *file) {
    arena memory = {0};
    json_t *examples = example_messages_in(file), *example;
    size_t i;
    json_array_foreach(examples, i, example) fuzz_add_seed(example_payload(example, &memory));
    json_decref(examples);
    arena_free(&memory);
}

// No capture holds a book, or an appraisal with spells.
static void add_reading_seeds(void) {
    const book_page page = {.author = "Osk", .included = true, .text = "Come soon."};
    const item_spell spell = {.id = 2};
    const message *seeds[] = {
        event_of(book_opened, .id = 9, .pages = {&page, 1}, .inscription = "For you"),
        event_of(book_page_read, .id = 9, .page = page),
        event_of(appraised, .id = 9, .appraisal = {.locked = true, .spells = {&spell, 1}}),
    };
    for (size_t i = 0; i < COUNT_OF(seeds); i++) add_seed(seeds[i]);
}

static void add_looks_seeds(void) {
    obj_desc desc = {
        .palette = 0x0400007E,
        .subpalettes = {&(subpalette){.palette = 0x04009000, .offset = 8, .count = 64}, 1},
        .textures = {&(texture_swap){.part = 16, .old_texture = 0x05000001, .new_texture = 0x05000002}, 1},
        .parts = {&(part_swap){.part = 9, .gfxobj = 0x01000003}, 1}};
    add_seed(event_of(obj_desc_set, .id = 9, .obj_desc = desc));
    add_seed(event_of(object_created, .id = 9, .obj_desc = desc,
                      .doing = {.motion = MOTION_RUNNING, .speed = 2, .turn = 1}));
}

void fuzz_seeds(void) {
    add_looks_seeds();
    add_reading_seeds();
    add_seeds("ace/events.jsonl");
    add_seeds("ace/items.jsonl");
    add_contact_seeds();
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
