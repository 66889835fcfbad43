// Keys, checksums, strings and the create message, against what ACE's own classes produced.
#include "proto/ace/codec.h"
#include "proto/ace/isaac.h"
#include "tests/support/support.h"
#include "tests/traffic/examples.h"

static json_t *vectors;
static arena memory;
static buffer out;

static const json_t *row_at(const char *group, size_t i) {
    const json_t *rows = json_object_get(vectors, group);
    require(json_array_size(rows) > 0);
    return json_array_get(rows, i);
}

#define EACH_ROW(row, group)                                                                                 \
    for (size_t row_ = 0; row_at(group, row_); row_++)                                                       \
        for (const json_t *row = row_at(group, row_); row; row = NULL)

static uint32_t number_in(const json_t *row, const char *key) {
    return json_integer_value(json_object_get(row, key));
}
static const char *text_in(const json_t *row, const char *key) {
    return json_string_value(json_object_get(row, key));
}
static span bytes_in(const json_t *row, const char *key) { return bytes_of_hex(text_in(row, key), &memory); }

static codec writer(void) {
    out.size = 0;
    return (codec){.out = &out};
}

static codec reader_over(span bytes) {
    return (codec){.in = reader_of(bytes.data, bytes.size), .memory = &memory};
}

static void assert_written(span wanted) {
    assert_int_equal(out.size, wanted.size);
    assert_memory_equal(out.data, wanted.data, wanted.size);
}

static void key_streams_match_past_two_blocks(void **state) {
    (void)state;
    const json_t *wanted;
    size_t at;
    EACH_ROW(row, "isaac") {
        isaac_stream keys;
        isaac_init(&keys, number_in(row, "seed"));
        json_array_foreach(json_object_get(row, "outputs"), at, wanted)
            assert_int_equal(isaac_next_key(&keys), json_integer_value(wanted));
    }
}

static void checksums_match(void **state) {
    (void)state;
    EACH_ROW(row, "hash32")
    assert_int_equal(datagram_hash32(bytes_in(row, "data")), number_in(row, "hash"));
}

static void the_servers_strings_are_windows_1252(void **state) {
    (void)state;
    EACH_ROW(row, "string16l_written_by_server") {
        const char *text = text_in(row, "text"), *read = NULL;
        codec writing = writer(), reading = reader_over(bytes_in(row, "bytes"));
        code_text(&writing, &text);
        assert_written(bytes_in(row, "bytes"));
        code_text(&reading, &read);
        require(reader_done(&reading.in));
        assert_string_equal(read, strstr(text, "\u4e2d") ? "no ? here" : text);
    }
}

static void the_client_sends_only_strings_that_the_server_reads_back(void **state) {
    (void)state;
    EACH_ROW(row, "string16l_read_by_server") {
        span bytes = bytes_in(row, "bytes");
        const char *text = NULL, *understood = text_in(row, "text");
        codec reading = reader_over(bytes), writing = writer();
        code_text(&reading, &text);
        writing.ascii_only = true;
        code_text(&writing, &text);
        bool survives =
            understood && strcmp(understood, text) == 0 && number_in(row, "consumed") == bytes.size;
        assert_int_equal(!writing.refusal, survives);
        if (survives) assert_written(bytes);
    }
}

static void packed_numbers_match(void **state) {
    (void)state;
    static const char *const groups[] = {"packed_dword", "packed_dword_known_type"};
    for (size_t group = 0; group < COUNT_OF(groups); group++) EACH_ROW(row, groups[group]) {
            uint32_t value = number_in(row, "value") & ~number_in(row, "type"), read = 0;
            codec writing = writer(), reading = reader_over(bytes_in(row, "bytes"));
            code_packed(&writing, &value);
            assert_written(bytes_in(row, "bytes"));
            code_packed(&reading, &read);
            assert_int_equal(read, value);
        }
}

static void creates_are_written_as_the_server_reads_them(void **state) {
    (void)state;
    EACH_ROW(row, "character_create") {
        message create;
        game_queue queue;
        failure why;
        require_ok(message_from_json(json_object_get(row, "event"), &create, &memory, &why), why);
        require_ok(game_encode(SIDE_CLIENT, &create, &(game_stamp){0}, &out, &queue, &why), why);
        assert_written(bytes_in(row, "payload"));
    }
}

static int32_t field_in(const json_t *fields, const char *part, const char *key) {
    return (int32_t)number_in(fields, arena_format(&memory, "%s%s", part, key));
}

static double shade_in(const json_t *fields, const char *part) {
    return json_number_value(json_object_get(fields, arena_format(&memory, "%s_shade", part)));
}

static garment garment_in(const json_t *f, const char *part) {
    return (garment){field_in(f, part, "_style"), (uint32_t)field_in(f, part, "_color"), shade_in(f, part)};
}

static create_sent_event retail_create_in(const json_t *f) {
    static const char *const attributes[] = {"strength",  "endurance", "coordination",
                                             "quickness", "focus",     "self"};
    create_sent_event e = {
        .account = text_in(f, "account"),
        .name = text_in(f, "name"),
        .appearance = {number_in(f, "heritage"), number_in(f, "gender"), field_in(f, "hair", "_style"),
                       field_in(f, "hair", "_color"), shade_in(f, "hair"), field_in(f, "eyes", "_strip"),
                       field_in(f, "eye", "_color"), field_in(f, "nose", "_strip"),
                       field_in(f, "mouth", "_strip"), shade_in(f, "skin"), garment_in(f, "headgear"),
                       garment_in(f, "shirt"), garment_in(f, "trousers"), garment_in(f, "footwear")},
        .profession = field_in(f, "", "template"),
        .start_area = number_in(f, "start_area"),
        .slot = field_in(f, "", "slot"),
        .class_id = number_in(f, "class_id"),
    };
    for (size_t i = 0; i < COUNT_OF(attributes); i++) e.attributes[i] = number_in(f, attributes[i]);
    for (size_t i = 0; i < COUNT_OF(e.skills); i++)
        e.skills[i] = json_integer_value(json_array_get(json_object_get(f, "skills"), i));
    return e;
}

static void both_of_the_retail_clients_creates_are_reproduced(void **state) {
    (void)state;
    json_t *messages = json_load_file(reference_data("public/real-messages.json").text, 0, NULL), *row;
    size_t i, creates = 0;
    json_array_foreach(messages, i, row) {
        if (strcmp(text_in(row, "opcode"), "0xF656") != 0) continue;
        create_sent_event create = retail_create_in(json_object_get(row, "fields"));
        game_queue queue;
        require(game_encode(SIDE_CLIENT, &(message){.type = EVENT_create_sent, .body = &create},
                            &(game_stamp){0}, &out, &queue, NULL));
        assert_written(bytes_in(row, "hex"));
        creates++;
    }
    assert_int_equal(creates, 2);
    json_decref(messages);
}

static void a_resumed_stream_accepts_just_the_keys_that_were_unspent(void **state) {
    (void)state;
    enum { SEED = 5, COUNT = 3000, SKIP_EVERY = 7 };
    static isaac_stream sender, receiver;
    static uint32_t keys[COUNT];
    isaac_init(&sender, SEED);
    isaac_init(&receiver, SEED);
    for (size_t i = 0; i < COUNT; i++) {
        keys[i] = isaac_next_key(&sender);
        if (i % SKIP_EVERY) require(isaac_accept_key(&receiver, keys[i]));
    }
    isaac_progress progress = isaac_progress_of(&receiver);
    isaac_init(&receiver, SEED);
    isaac_resume(&receiver, &progress);
    for (size_t i = COUNT - ISAAC_KEY_REACH; i < COUNT; i++)
        assert_int_equal(isaac_accept_key(&receiver, keys[i]), i % SKIP_EVERY == 0);
    assert_true(isaac_accept_key(&receiver, isaac_next_key(&sender)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resumed_stream_accepts_just_the_keys_that_were_unspent),
        cmocka_unit_test(key_streams_match_past_two_blocks),
        cmocka_unit_test(checksums_match),
        cmocka_unit_test(the_servers_strings_are_windows_1252),
        cmocka_unit_test(the_client_sends_only_strings_that_the_server_reads_back),
        cmocka_unit_test(packed_numbers_match),
        cmocka_unit_test(creates_are_written_as_the_server_reads_them),
        cmocka_unit_test(both_of_the_retail_clients_creates_are_reproduced),
    };
    vectors = json_load_file(test_data("ace/vectors.json").text, 0, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
