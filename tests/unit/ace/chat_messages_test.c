// The messages of rooms, fellowships, friends and squelches. game_test.c decodes the recorded ones.
#include "tests/support/record_text.h"
#include "tests/support/support.h"
#include "tests/traffic/examples.h"

static arena memory;
static buffer out;

static int free_all(void **state) {
    (void)state;
    arena_free(&memory);
    buffer_free(&out);
    return 0;
}

static void encode(side from, const message *m, game_stamp stamp) {
    failure why;
    require_ok(game_encode(from, m, &stamp, &out, &(game_queue){0}, &why), why);
}

static void what_ace_sent_is_written_to_the_byte_with_its_wrong_sizes(void **state) {
    (void)state;
    json_t *examples = example_messages();
    size_t i, compared = 0;
    const json_t *example;
    json_array_foreach(examples, i, example) {
        span payload = example_payload(example, &memory);
        message m;
        require(game_decode(example_sender(example), payload, &m, &memory));
        const char *name = message_name(m.type);
        if (example_sender(example) != SIDE_SERVER || (!strstr(name, "room") && !strstr(name, "fellow")))
            continue;
        game_header header = game_header_of(payload);
        encode(SIDE_SERVER, &m, (game_stamp){.player = header.player, .counter = header.counter - 1});
        assert_int_equal(out.size, payload.size);
        assert_memory_equal(out.data, payload.data, payload.size);
        compared++;
    }
    assert_true(compared > 12);
    json_decref(examples);
}

static void assert_survives(side from, const message *m) {
    message again;
    encode(from, m, (game_stamp){0});
    require(game_decode(from, buffer_span(&out), &again, &memory));
    assert_int_equal(again.type, m->type);
    if (!record_equal(message_schema(m->type), again.body, m->body))
        fail_test("got %s", record_text(message_schema(m->type), again.body));
}

static void a_room_carries_any_text_of_any_length(void **state) {
    (void)state;
    const char *text = "";
    for (int i = 0; i < 600; i++) {
        assert_survives(SIDE_SERVER, event_of(room_chat, .room = 2, .speaker = "Zoë", .text = text));
        assert_survives(SIDE_CLIENT, event_of(room_chat_sent, .room = 2, .text = text));
        text = arena_format(&memory, "%s%s", text, i == 9 ? "🐀" : "é");
    }
}

static void the_rarer_messages_survive_encoding(void **state) {
    (void)state;
    const friend_entry friends[] = {{.id = 1, .online = true, .name = "Oda"},
                                    {.id = 2, .name = "Wyn Calder"}};
    const squelch squelches[] = {{.id = 1, .name = "Oda", .account = true}, {.id = 2, .name = "Wyn Calder"}};
    assert_survives(SIDE_SERVER, event_of(friends_updated, .friends = {friends, 2}, .change = FRIENDS_ADDED));
    assert_survives(SIDE_SERVER, event_of(squelches_listed, .squelches = {squelches, 2}));
    assert_survives(SIDE_SERVER, event_of(age_told, .name = "", .age = "1d 2s"));
    assert_survives(SIDE_CLIENT, event_of(squelch_sent, .on = true, .id = 3, .name = "Oda", .chat_type = 1));
    assert_survives(SIDE_CLIENT, event_of(squelch_account_sent, .on = true, .name = "Oda"));
    assert_survives(SIDE_CLIENT, event_of(squelch_type_sent, .on = true, .chat_type = 3));
    assert_survives(SIDE_CLIENT, event_of(away_sent, .away = true));
    assert_survives(SIDE_CLIENT, event_of(open_fellowship_sent, .open = true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_ace_sent_is_written_to_the_byte_with_its_wrong_sizes),
        cmocka_unit_test(a_room_carries_any_text_of_any_length),
        cmocka_unit_test(the_rarer_messages_survive_encoding),
    };
    return cmocka_run_group_tests(tests, NULL, free_all);
}
