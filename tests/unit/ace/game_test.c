// Game messages, in both directions.
#include "proto/ace/codec.h"
#include "proto/ace/secrets.h"
#include "tests/support/support.h"
#include "tests/traffic/examples.h"

static json_t *examples;
static arena memory;
static buffer out;

static message decoded(side from, span payload) { return example_decode(from, payload, &memory); }

static message from_hex(side from, const char *hex) { return decoded(from, bytes_of_hex(hex, &memory)); }

static span encoded(side from, const message *m, game_stamp stamp) {
    game_queue queue;
    failure why;
    require_ok(game_encode(from, m, &stamp, &out, &queue, &why), why);
    return buffer_span(&out);
}

// The examples give an object's name, kind and place. Its traits are checked against the captures of play.
static void drop_traits(object_created_event *created) {
    created->physics = 0;
    created->traits = (item_traits){0};
}

static void recorded_messages_decode_as_a_separate_decoder_read_them(void **state) {
    (void)state;
    assert_true(json_array_size(examples) > 70);
    example_assert_all_decode(examples, drop_traits);
}

static void a_pickup_decodes_from_the_bytes_that_ace_took(void **state) {
    (void)state;
    message got = from_hex(SIDE_CLIENT, "b1f700000500000019000000050000800100005000000000");
    example_assert_same(&got, event_of(pickup_sent, .item = 0x80000005, .container = 0x50000001));
}

static void the_clients_messages_encode_to_the_bytes_that_ace_took(void **state) {
    (void)state;
    size_t i;
    const json_t *example;
    json_array_foreach(examples, i, example) {
        span payload = example_payload(example, &memory);
        bool miscounted = json_object_get(json_object_get(example, "event"), "miscounted");
        if (example_sender(example) != SIDE_CLIENT || miscounted) continue;
        message m = decoded(SIDE_CLIENT, payload);
        span again = encoded(SIDE_CLIENT, &m, (game_stamp){.counter = game_header_of(payload).counter - 1});
        assert_int_equal(again.size, payload.size);
        assert_memory_equal(again.data, payload.data, payload.size);
    }
}

static void the_servers_messages_survive_encoding(void **state) {
    (void)state;
    place where = {.cell = 0xA9B40019, .x = 84, .y = 21.5, .z = 94, .qw = 0.5, .qx = 0, .qy = 0, .qz = -0.5},
          unturned = {0xA9B40019, 84, 21.5, 94};
    const message *rarer[] = {
        event_of(booted, .reason = ""),
        event_of(banned, .seconds_left = 60, .reason = ""),
        event_of(patch_offered, 0),
        event_of(question_closed, .kind = 7, .context = 3),
        event_of(object_moved, .id = 9, .place = where,
                 .counters = {.instance = 1, .server_control = 0, .teleport = 3, .force_position = 4}),
        event_of(object_created, .id = 9, .name = "Gem", .item_type = 0x800, .description = 0x4000010,
                 .place = where,
                 .counters = {.instance = 1, .server_control = 2, .teleport = 3, .force_position = 4},
                 .use_radius = 0.5, .stack = 25, .container = 6, .wielder = 7, .class_id = 90001,
                 .icon = 0x0600F012),
        event_of(object_created, .id = 9, .name = "Door", .doing = {.motion = MOTION_OPEN, .speed = 1},
                 .obj_desc = {.palette = 0x04012345, .subpalettes = {&(subpalette){0x04008000, 0, 2048}, 1}}),
        event_of(object_state_set, .id = 9, .physics = 0x400408),
        event_of(object_picked_up, .id = 9),
        event_of(item_wielded, .id = 9),
        event_of(item_dropped, .id = 9),
        event_of(stack_changed, .id = 9, .stack = 24),
        event_of(walk_ordered, .id = 9, .target = 0, .place = unturned, .distance = 0.5,
                 .counters = {.instance = 1, .server_control = 2}),
        event_of(turn_ordered, .id = 9, .target = 8, .counters = {.instance = 1, .server_control = 2}),
        event_of(motion_set, .id = 9, .motion = MOTION_OPEN, .speed = 1, .counters = {.server_control = 2}),
        event_of(motion_set, .id = 9, .motion = MOTION_RUNNING, .speed = 1.5, .sidestep = -2, .turn = 1.25,
                 .autonomous = true),
        event_of(teleported, .teleport = 3),
    };
    for (size_t i = 0; i < COUNT_OF(rarer) + json_array_size(examples); i++) {
        const json_t *example = json_array_get(examples, i - COUNT_OF(rarer));
        if (example && example_sender(example) != SIDE_SERVER) continue;
        message m = example ? decoded(SIDE_SERVER, example_payload(example, &memory)) : *rarer[i];
        message again = decoded(SIDE_SERVER, encoded(SIDE_SERVER, &m, (game_stamp){0}));
        example_assert_same(&again, &m);
    }
}

static void a_contract_update_is_52_bytes_from_ace_and_64_from_retail(void **state) {
    (void)state;
    const message *update = event_of(contract_update, .id = 301, .version = 1, .stage = 3, .done_in = 0,
                                     .repeats_in = 922337203685.4775, .removed = false, .display = true);
    assert_int_equal(encoded(SIDE_SERVER, update, (game_stamp){0}).size, 52);
    memset(buffer_extend(&out, 12), 0xCD, 12);
    message m = decoded(SIDE_SERVER, buffer_span(&out));
    example_assert_same(&m, update);
    assert_false(game_decode(SIDE_SERVER, (span){out.data, 51}, &m, &memory));
}

static void a_count_larger_than_the_bytes_left_is_refused(void **state) {
    (void)state;
    static const char *const rows[] = {
        "58f6000000000000ffffffff00000000",                 // characters
        "b0f70000000000000000000014030000ffff2000",         // contracts
        "b0f7000000000000000000009601000001000000ffffff7f", // a pack's items
        "e0f70000ffff4142",                                 // text
        "f7",
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (game_decode(SIDE_SERVER, bytes_of_hex(rows[i], &memory), &(message){0}, &memory))
            fail_test("accepted %s", rows[i]);
}

static void messages_of_no_use_are_unknown_and_no_fault(void **state) {
    (void)state;
    assert_int_equal(from_hex(SIDE_SERVER, "b0f700000000000000000000ea010000").type, MESSAGE_UNKNOWN);
    assert_int_equal(from_hex(SIDE_SERVER, "4cf7000004000050010001000100000009003d0000000000").type,
                     MESSAGE_UNKNOWN);
    assert_int_equal(from_hex(SIDE_SERVER, "c8f70000").type, MESSAGE_UNKNOWN);
    assert_int_equal(from_hex(SIDE_CLIENT, "c8f70000").type, EVENT_enter_request_sent);
}

static void accents_come_in_as_utf8_and_do_not_go_out(void **state) {
    (void)state;
    message chat = from_hex(SIDE_SERVER, "e0f7000003005a6feb00000000000000");
    example_assert_same(&chat, event_of(system_chat, .text = "Zo\u00eb"));

    const message *plain = event_of(talk_sent, .text = "Al-Ra'id");
    message again = decoded(SIDE_CLIENT, encoded(SIDE_CLIENT, plain, (game_stamp){0}));
    example_assert_same(&again, plain);

    game_stamp stamp = {0};
    failure why;
    assert_false(game_encode(SIDE_CLIENT, event_of(talk_sent, .text = "Zo\u00eb"), &stamp, &out,
                             &(game_queue){0}, &why));
    assert_contains(why.text, "ASCII");
    assert_int_equal(stamp.counter, 0);
}

static void what_cannot_be_a_message_is_refused_with_the_cause(void **state) {
    (void)state;
    failure why;
    char *text = memset(arena_take(&memory, 70000, 1), 'x', 69999);
    assert_false(game_encode(SIDE_CLIENT, event_of(talk_sent, .text = text), &(game_stamp){0}, &out,
                             &(game_queue){0}, &why));
    assert_contains(why.text, "65,534");
    assert_false(
        game_encode(SIDE_CLIENT, event_of(logged_off, 0), &(game_stamp){0}, &out, &(game_queue){0}, &why));
    assert_contains(why.text, "logged_off");
    assert_false(game_encode(SIDE_CLIENT, event_of(iterations_sent, .portal = 0xE800F718), &(game_stamp){0},
                             &out, &(game_queue){0}, &why));
    assert_contains(why.text, "iteration");
}

static void commands_that_take_a_password_are_masked(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"@passwd old new", "@passwd *******"},
        {"@AccountCreate bob pw", "@AccountCreate ******"},
        {"my @passwd is safe", "my @passwd is safe"},
        {"@pass", "@pass"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        span payload = encoded(SIDE_CLIENT, event_of(talk_sent, .text = rows[i][0]), (game_stamp){0});
        secrets_mask(SIDE_CLIENT, out.data, out.size);
        message m = decoded(SIDE_CLIENT, payload);
        example_assert_same(&m, event_of(talk_sent, .text = rows[i][1]));
    }
}

static void an_account_loses_its_password_in_every_message(void **state) {
    (void)state;
    static const char ACCOUNT[] = "bob:hunter2";
    static const character characters[] = {{.id = 1, .name = "Osk"}, {.id = 2, .name = "A:b"}};
    const message *rows[] = {
        event_of(character_list, .characters = {characters, COUNT_OF(characters)}, .account = ACCOUNT),
        event_of(create_sent, .account = ACCOUNT), event_of(delete_sent, .account = ACCOUNT),
        event_of(enter_sent, .id = 1, .account = ACCOUNT)};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        side from = rows[i]->type == EVENT_character_list ? SIDE_SERVER : SIDE_CLIENT;
        message m = decoded(from, encoded(from, rows[i], (game_stamp){0}));
        buffer packed = {0};
        message_pack(&packed, &m);
        assert_non_null(memmem(packed.data, packed.size, "bob", 3));
        assert_null(memmem(packed.data, packed.size, "hunter", 6));
        buffer_free(&packed);
        assert_true(secrets_mask(from, out.data, out.size));
        assert_non_null(memmem(out.data, out.size, "bob:*******", 11));
    }
}

static void moving_and_jumping_report_the_position(void **state) {
    (void)state;
    static const struct {
        uint32_t type, words[8], count;
        movement_keys keys;
        bool ours; // Arwic sends these same bytes
        held_keys held;
    } rows[] = {
        {0xF753, {0}, 0, KEYS_UNCHANGED, true},
        {0xF61C, {0x5, 2, 0x45000005}, 3, KEYS_RUN, true},
        {0xF61C, {0x1, 2}, 2, KEYS_RELEASED, true},
        {0xF61C, {0x105, 2, 0x45000005, 0x6500000D}, 4, KEYS_OTHER, true, {.forward = 1, .turn = 1}},
        {0xF61C, {0x124, 0x45000006, 0x65000010, 0x6500000E}, 4, KEYS_OTHER, true, {-1, -1, -1, true}},
        {0xF61C, {0x801, 2, 0x13000087, 0}, 4, KEYS_RELEASED},
        {0xF61B, {0}, 4, KEYS_UNCHANGED}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        position_sent_event body = {.place = {.cell = 0xA9B40019, .x = 84, .y = 7, .qw = 1},
                                    .counters = {.instance = 3, .teleport = 2}};
        const message *wanted = &(message){.type = EVENT_position_sent, .body = &body};
        span report = encoded(SIDE_CLIENT, wanted, (game_stamp){0});
        const uint32_t header[] = {OPCODE_GAME_ACTION, 1, rows[i].type};
        buffer action = {0};
        buffer_add(&action, header, sizeof header);
        buffer_add(&action, rows[i].words, rows[i].count * sizeof(uint32_t));
        buffer_add(&action, report.data + sizeof header, report.size - sizeof header);
        message m = decoded(SIDE_CLIENT, buffer_span(&action));
        body.keys = rows[i].keys;
        body.held = rows[i].held;
        example_assert_same(&m, wanted);
        if (rows[i].ours) {
            span sent = encoded(SIDE_CLIENT, wanted, (game_stamp){0});
            assert_int_equal(sent.size, action.size);
            assert_memory_equal(sent.data, action.data, sent.size);
        }
        buffer_free(&action);
    }
}

static void a_door_opens_as_ace_tells_it(void **state) {
    (void)state;
    message m = from_hex(SIDE_SERVER, "4cf7000007409b7a000001000100000000003d00030000003d000b00");
    example_assert_same(&m, event_of(motion_set, .id = 0x7A9B4007, .motion = MOTION_OPEN, .speed = 1,
                                     .counters = {.server_control = 1}));
}

// These two layouts reach into a body without naming a field, so the compiler cannot check them.
static void layouts_of_one_field_fit_their_events(void **state) {
    (void)state;
    const layout *const tables[] = {account_layouts, contract_layouts, chat_layouts, object_layouts,
                                    social_layouts};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const layout *row = tables[i]; row->type; row++) {
            const schema *described = message_schema(row->type);
            if (row->fields == code_first_u32) assert_int_equal(described->fields.items[0].kind, FIELD_U32);
            if (row->fields == code_first_text) assert_int_equal(described->fields.items[0].kind, FIELD_TEXT);
            if (!row->fields) assert_int_equal(described->fields.count, 0);
        }
}

static void an_obj_desc_event_of_aces_is_read_and_written_to_the_byte(void **state) {
    (void)state;
    span sent =
        bytes_of_hex("25f6000001000050110304047e002101180810010018020320081098000101104c02010210f502f70b"
                     "105c025c0b100100000100000100000100000000000000",
                     &memory); // less its counters
    message m = decoded(SIDE_SERVER, sent);
    const subpalette colors[] = {{0x04000121, 192, 64}, {0x04000110, 0, 192}, {0x04000302, 256, 64}};
    const texture_swap face[] = {{16, 0x05000098, 0x05000101},
                                 {16, 0x0500024C, 0x05000201},
                                 {16, 0x050002F5, 0x05000BF7},
                                 {16, 0x0500025C, 0x05000B5C}};
    const part_swap parts[] = {{16, 0x01000001}, {0, 0x01000001}, {0, 0x01000001}, {0, 0x01000001}};
    example_assert_same(&m, event_of(obj_desc_set, .id = 0x50000001,
                                     .obj_desc = {0x0400007E, {colors, 3}, {face, 4}, {parts, 4}}));
    span again = encoded(SIDE_SERVER, &m, (game_stamp){0});
    assert_int_equal(again.size, sent.size);
    assert_memory_equal(again.data, sent.data, sent.size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recorded_messages_decode_as_a_separate_decoder_read_them),
        cmocka_unit_test(a_pickup_decodes_from_the_bytes_that_ace_took),
        cmocka_unit_test(the_clients_messages_encode_to_the_bytes_that_ace_took),
        cmocka_unit_test(the_servers_messages_survive_encoding),
        cmocka_unit_test(a_contract_update_is_52_bytes_from_ace_and_64_from_retail),
        cmocka_unit_test(a_count_larger_than_the_bytes_left_is_refused),
        cmocka_unit_test(messages_of_no_use_are_unknown_and_no_fault),
        cmocka_unit_test(an_account_loses_its_password_in_every_message),
        cmocka_unit_test(moving_and_jumping_report_the_position),
        cmocka_unit_test(a_door_opens_as_ace_tells_it),
        cmocka_unit_test(accents_come_in_as_utf8_and_do_not_go_out),
        cmocka_unit_test(what_cannot_be_a_message_is_refused_with_the_cause),
        cmocka_unit_test(commands_that_take_a_password_are_masked),
        cmocka_unit_test(layouts_of_one_field_fit_their_events),
        cmocka_unit_test(an_obj_desc_event_of_aces_is_read_and_written_to_the_byte),
    };
    examples = example_messages();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
