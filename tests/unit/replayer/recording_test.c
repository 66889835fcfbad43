#include "common/recording/recording.h"

#include <stdlib.h>

#include "proto/bus/json_writer.h"
#include "tests/support/support.h"

static bool read_text(recording *r, const char *text, failure *why) {
    FILE *in = fmemopen((void *)text, strlen(text), "r");
    bool good = recording_read(r, in, NULL, NULL, why);
    fclose(in);
    return good;
}

static void a_file_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    static const char *const files[] = {
        "{\"type\":\"abandon_sent\",\"id\":7,\"at\":5}\n{\"type\":\"tick\",\"at\":9}\n",
        "\uFEFF{\"type\":\"abandon_sent\",\"id\":7,\"at\":5}\r\n\r\n{\"type\":\"tick\",\"at\":9}",
        "```json\n{\"type\":\"recording\",\"version\":1.0}\n{\"type\":\"abandon_sent\",\"id\":7.0,\"at\":5}\n"
        "{\"type\":\"tick\",\"at\":9}\n```\n",
        "# why\n  {\"Type\": \"Abandon_Sent\", \"ID\": \"0x7\", \"at\": 5.0}\n// "
        "and\n{\"type\":\"tick\",\"at\":9}\n\n",
        "{\"type\":\"recording\",\"version\":1}\n{\"type\":\"abandon_sent\",\"id\":7,\"at\":5}\n"
        "{\"type\":\"character_created\",\"at\":6}\n{\"type\":\"tick\",\"at\":9}\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        recording r;
        failure why;
        message m;
        arena memory = {0};
        require_ok(read_text(&r, files[i], &why) && recording_message(&r, 0, &m, &memory, &why), why);
        assert_true(r.entries.count == 2 && r.first_at == 5 && r.last_at == 9);
        assert_int_equal(m.type, EVENT_abandon_sent);
        assert_int_equal(m.abandon_sent->id, 7);
        arena_free(&memory);
        recording_close(&r);
    }
}

static void a_line_at_0_keeps_its_distance_from_the_next(void **state) {
    (void)state;
    recording r;
    failure why;
    require_ok(read_text(&r,
                         "{\"type\":\"tick\",\"at\":0}\n{\"type\":\"tick\",\"at\":4}\n{\"type\":\"tick\"}",
                         &why),
               why);
    assert_true(r.last_at - r.first_at == 4);
    recording_close(&r);
}

static void a_mistake_is_named_by_line_and_field(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"{\"type\":\"contract_update\",\"stage\":\"two\"}", "line 3: stage: expected a whole number"},
        {"{\"type\":\"contract_update\",\"id\":-1}", "line 3: id: expected a whole number"},
        {"{\"type\":\"contract_update\",\"stgae\":2}", "line 3: contract_update"},
        {"{\"type\":\"contract_table\",\"contracts\":[{},{\"id\":1.5}]}", "line 3: contracts: item 2: id:"},
        {"{\"type\":\"contract\"}", "line 3: type: no event or command is called 'contract'"},
        {"{\"id\":1}", "line 3: type: missing"},
        {"{\"type\":\"connect\"}", "line 3: type: connect is a request"},
        {"{\"type\":\"login\",\"password\":\"x\"}", "line 3: password:"},
        {"{\"type\":\"tick\",\"at\":1e300}", "line 3: at:"},
        {"{\"type\":\"tick\",\"at\":1,\"at\":2}", "duplicate"},
        {"{\"type\":\"tick\"", "one whole JSON object on each line"},
        {"{\"type\":\"tick\"}\r{\"type\":\"tick\"}", "line 3: its lines end in CR alone"},
        {"# A tick.\r{\"type\":\"tick\"}", "line 3: its lines end in CR alone"},
        {"[1]", "line 3: expected an object"},
        {"{\"type\":\"popup\",\"text\":\"Zo\xEB\"}", "line 3: not UTF-8"},
        {"{\"type\":\"recording\",\"version\":2,\"new\":true}", "line 3: version: this Arwic reads"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        recording r;
        failure why;
        char *text = memory_format_text("{\"type\":\"tick\"}\n\n%s\n{\"type\":\"tick\"}\n", rows[i][0]);
        assert_false(read_text(&r, text, &why));
        assert_contains(why.text, rows[i][1]);
        recording_close(&r);
        free(text);
    }
}

static void a_line_with_no_end_is_refused_at_the_limit(void **state) {
    (void)state;
    FILE *endless = fopen("/dev/zero", "re");
    recording r;
    failure why;
    assert_false(recording_read(&r, endless, NULL, NULL, &why));
    assert_contains(why.text, "line 1: longer than the limit");
    recording_close(&r);
    fclose(endless);
}

static void a_dense_line_is_refused_before_it_is_parsed(void **state) {
    (void)state;
    FILE *file = tmpfile();
    fputs("{\"type\":\"contract_table\",\"contracts\":[", file);
    for (int i = 0; i < 8 << 20; i++) fputs_unlocked("{},", file);
    rewind(file); // never closed, so that parsing it would fail otherwise
    recording r;
    failure why;
    assert_false(recording_read(&r, file, NULL, NULL, &why));
    assert_string_equal(why.text, "line 1: more than the limit of 2000000 values in one line");
    recording_close(&r);
    fclose(file);
}

// As many objects, lines of chat, links, edits and contracts as statesvc keeps. The chat is all commas.
static void the_largest_snapshot_is_accepted(void **state) {
    (void)state;
    arena memory = {0};
    snapshot_event full;
    record_blank(snapshot_event_schema(), &full);
    full.objects.count = 25000;
    full.objects.items = arena_take(&memory, full.objects.count, sizeof *full.objects.items);
    full.history.count = 100;
    full.history.items = arena_take(&memory, full.history.count, sizeof *full.history.items);
    full.contracts.count = 100;
    full.contracts.items = arena_take(&memory, full.contracts.count, sizeof *full.contracts.items);
    static const chat_link links[16];
    static chat_line chat[1000];
    char *text = memset(arena_take(&memory, 2049, 1), ',', 2048);
    text[0] = '"';
    for (size_t i = 0; i < COUNT_OF(chat); i++)
        chat[i] = (chat_line){.text = text, .links = {links, COUNT_OF(links)}};
    full.chat.items = chat;
    full.chat.count = COUNT_OF(chat);

    buffer line = {0};
    json_write_message_line(&line, &(message){.type = EVENT_snapshot, .body = &full});
    buffer_add_u8(&line, 0);
    recording r;
    failure why;
    message m;
    require_ok(read_text(&r, (const char *)line.data, &why), why);
    require_ok(recording_message(&r, 0, &m, &memory, &why), why);
    assert_true(record_equal(snapshot_event_schema(), m.snapshot, &full));
    recording_close(&r);
    buffer_free(&line);
    arena_free(&memory);
}

static void a_long_file_keeps_its_order_and_its_line_numbers(void **state) {
    (void)state;
    enum { LINES = 40000 };
    FILE *file = tmpfile();
    for (int i = 1; i <= LINES; i++) fprintf(file, "{\"type\": \"abandon_sent\", \"id\": %d}\n", i);
    rewind(file);
    recording r;
    failure why;
    arena memory = {0};
    require_ok(recording_read(&r, file, NULL, NULL, &why), why);
    assert_int_equal(r.entries.count, LINES);
    for (uint32_t i = 1; i <= LINES; i++) {
        arena_reset(&memory);
        message m;
        require_ok(recording_message(&r, i - 1, &m, &memory, &why), why);
        assert_int_equal(m.abandon_sent->id, i);
    }
    recording_close(&r);
    fputs("oops\n", file);
    rewind(file);
    assert_false(recording_read(&r, file, NULL, NULL, &why));
    assert_contains(why.text, "line 40001:");
    recording_close(&r);
    arena_free(&memory);
    fclose(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_line_at_0_keeps_its_distance_from_the_next),
        cmocka_unit_test(a_mistake_is_named_by_line_and_field),
        cmocka_unit_test(a_line_with_no_end_is_refused_at_the_limit),
        cmocka_unit_test(a_dense_line_is_refused_before_it_is_parsed),
        cmocka_unit_test(the_largest_snapshot_is_accepted),
        cmocka_unit_test(a_long_file_keeps_its_order_and_its_line_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
