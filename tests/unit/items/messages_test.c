// The messages about items, shops, appraisals and books, against a separate decoder's reading of ACE's.
#include "tests/support/support.h"
#include "tests/traffic/examples.h"

static json_t *examples;
static arena memory;
static buffer out;

static message decoded(side from, span payload) { return example_decode(from, payload, &memory); }

static span encoded(side from, const message *m, uint32_t counter) {
    failure why;
    require_ok(game_encode(from, m, &(game_stamp){.counter = counter}, &out, &(game_queue){0}, &why), why);
    return buffer_span(&out);
}

// The examples give an object's description, and nothing of its body.
static void drop_body(object_created_event *created) {
    created->place = (place){0};
    created->counters = (counters){0};
}

static void each_decodes_as_a_separate_decoder_read_it(void **state) {
    (void)state;
    assert_true(json_array_size(examples) > 50);
    example_assert_all_decode(examples, drop_body);
}

static void the_clients_encode_to_the_bytes_that_ace_took_and_the_servers_survive(void **state) {
    (void)state;
    size_t i;
    const json_t *example;
    json_array_foreach(examples, i, example) {
        side from = example_sender(example);
        span payload = example_payload(example, &memory);
        message m = decoded(from, payload);
        span ours = encoded(from, &m, game_header_of(payload).counter - 1);
        message again = decoded(from, ours);
        example_assert_same(&again, &m);
        if (from == SIDE_SERVER) continue;
        assert_int_equal(ours.size, payload.size);
        assert_memory_equal(ours.data, payload.data, payload.size);
    }
}

static void what_no_capture_holds_survives_encoding(void **state) {
    (void)state;
    const item_spell spells[] = {{.id = 2}, {.id = 1616, .active = true}};
    const book_page pages[] = {
        {.author_id = 5, .author = "Osk", .included = true, .text = "Dear Zo\u00eb,\n\nCome."},
        {.author = ""}};
    const ware wares[] = {{.stock = 3,
                           .item = {.id = 7,
                                    .name = "Salvage (100)",
                                    .traits = {.plural = "Bags",
                                               .material = 0x3D,
                                               .workmanship = 7.5,
                                               .icon_overlay = 0x06002700}}},
                          {.stock = WARE_STOCK_ENDLESS, .item = {.id = 8, .name = "Ale"}}};
    const message *rows[] = {
        event_of(appraised, .id = 9,
                 .appraisal = {.success = true,
                               .description = "Old.",
                               .inscription = "Mine",
                               .bonded = -1,
                               .locked = true,
                               .unsellable = true,
                               .wield_kinds = {WIELD_LEVEL, 0, 0, WIELD_RAW_SKILL},
                               .wield_amounts = {5, 0, 0, 250},
                               .spells = {spells, COUNT_OF(spells)},
                               .armour = {.slashing = 1.25, .lightning = 0.5},
                               .creature = {.health = 1,
                                            .max_health = 2,
                                            .attributes = {1, 2, 3, 4, 5, 6},
                                            .max_mana = 7},
                               .weapon = {.skill = 44, .attack_modifier = 1.1}}),
        event_of(book_opened, .id = 9, .max_pages = 4, .max_page_length = 1000,
                 .pages = {pages, COUNT_OF(pages)}, .inscription = "For you", .scribe_id = 5,
                 .scribe = "Osk"),
        event_of(book_page_read, .id = 9, .number = 1, .page = pages[0]),
        event_of(
            shop_opened, .vendor = 9,
            .terms = {.charges_rate = 1, .currency = 36518, .currency_held = 4, .currency_name = "Tokens"},
            .wares = {wares, COUNT_OF(wares)}),
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        message again = decoded(SIDE_SERVER, encoded(SIDE_SERVER, rows[i], 0));
        example_assert_same(&again, rows[i]);
    }
}

static void a_list_cut_short_is_refused(void **state) {
    (void)state;
    size_t i, tried = 0;
    const json_t *example;
    json_array_foreach(examples, i, example) {
        span payload = example_payload(example, &memory);
        message_type type = decoded(example_sender(example), payload).type;
        if (type != EVENT_shop_opened && type != EVENT_appraised && type != EVENT_book_opened) continue;
        tried++;
        for (size_t size = 0; size + 4 <= payload.size; size++)
            if (game_decode(SIDE_SERVER, (span){payload.data, size}, &(message){0}, &memory))
                fail_test("%s was taken at %zu of %zu bytes", message_name(type), size, payload.size);
    }
    assert_true(tried >= 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_decodes_as_a_separate_decoder_read_it),
        cmocka_unit_test(the_clients_encode_to_the_bytes_that_ace_took_and_the_servers_survive),
        cmocka_unit_test(what_no_capture_holds_survives_encoding),
        cmocka_unit_test(a_list_cut_short_is_refused),
    };
    examples = example_messages_in("ace/items.jsonl");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
