// `decode`, on the recorded captures and on every form that they might have been saved in.
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#include "common/base/files.h"
#include "common/base/text.h"
#include "netd/capture/capture.h"
#include "netd/capture/decode.h"
#include "proto/bus/json_writer.h"
#include "tests/support/support.h"
#include "tests/traffic/edited_capture.h"
#include "tests/traffic/examples.h"

static arena memory;

typedef struct {
    bool ok;
    const char *out, *notes;
    failure why;
} decoding;

static decoding decode(file_path path) {
    char *texts[2];
    size_t sizes[2];
    FILE *out = open_memstream(&texts[0], &sizes[0]), *notes = open_memstream(&texts[1], &sizes[1]);
    decoding d = {0};
    d.ok = decode_capture(path.text, out, notes, &d.why);
    fclose(out);
    fclose(notes);
    d.out = arena_text(&memory, texts[0], sizes[0]);
    d.notes = arena_text(&memory, texts[1], sizes[1]);
    free(texts[0]);
    free(texts[1]);
    return d;
}

static json_t *lines_of(decoding d) {
    require_ok(d.ok, d.why);
    json_t *lines = json_array();
    const char *at = d.out;
    for (const char *end = strchr(at, '\n'); end; end = strchr(at, '\n')) {
        require(json_array_append_new(lines, json_loadb(at, (size_t)(end - at), 0, NULL)) == 0);
        at = end + 1;
    }
    return lines;
}

static const char *text_in(const json_t *line, const char *key) {
    const char *text = json_string_value(json_object_get(line, key));
    return text ? text : "null";
}

static int number_in(const json_t *line, const char *key) {
    return (int)json_integer_value(json_object_get(line, key));
}

// A sum of one connection's messages in each direction's order, but not of where in the file they were.
typedef struct {
    size_t count, gaps;
    uLong sums[2];
} digest;

static digest digest_of(file_path path, uint32_t connection) {
    failure why;
    capture *c = capture_open(path.text, &why);
    require_ok(c, why);
    digest d = {0};
    for (uint64_t record = 0; capture_advance(c);)
        for (const observation *item = capture_next(c); item; item = capture_next(c)) {
            require(item->message.deliverable.record >= record);
            record = item->message.deliverable.record;
            if (item->kind != OBSERVED_MESSAGE || item->connection != connection) continue;
            d.sums[item->from] =
                crc32_z(d.sums[item->from], item->message.payload.data, item->message.payload.size);
            d.count++;
        }
    d.gaps = capture_summary_of(c).gaps;
    capture_close(c);
    return d;
}

static void assert_holds(file_path path, uint32_t connection, const char *name) {
    digest got = digest_of(path, connection), wanted = digest_of(recorded_capture(name), 1);
    require(wanted.count > 0);
    if (memcmp(&got, &wanted, sizeof got) != 0)
        fail_test("%zu messages and %zu gaps, which differ from the %zu of %s", got.count, got.gaps,
                  wanted.count, name);
}

static captured_list recorded(const char *name) {
    return captured_read(recorded_capture(name).text, &memory);
}

// messages.txt has, for each capture, a count and a CRC-32 of the lines below as a separate decoder gave
// them.
static void every_recorded_capture_gives_exactly_its_messages(void **state) {
    (void)state;
    FILE *index = fopen(test_data("ace/messages.txt").text, "re");
    require(index);
    char name[64], wanted[32];
    int captures = 0;
    for (; fscanf(index, " %63[^.].pcap %31[^\n]", name, wanted) == 2; captures++) {
        decoding d = decode(recorded_capture(name));
        json_t *lines = lines_of(d), *line;
        uLong sum = 0;
        size_t i;
        json_array_foreach(lines, i, line) {
            char *text =
                arena_format(&memory, "%s %d %d %s %s %s\n", text_in(line, "dir"), number_in(line, "msg_seq"),
                             number_in(line, "frame"), text_in(line, "opcode"), text_in(line, "type"),
                             text_in(line, "payload"));
            sum = crc32_z(sum, (uint8_t *)text, strlen(text));
        }
        if (strcmp(arena_format(&memory, "%zu %08lx", i, sum), wanted) != 0) fail_test("%s differs", name);
        require(!*d.notes && !strstr(d.out, "\"malformed\""));
        require(!strstr(d.out, "testpass") && !strstr(d.out, "7465737470617373"));
        json_decref(lines);
    }
    fclose(index);
    assert_int_equal(captures, 14);
}

static void assert_counts(const json_t *lines, const char *dir, const char *key, const json_t *wanted) {
    json_t *counts = json_object(), *line;
    size_t i;
    json_array_foreach(lines, i, line) {
        const char *value = json_string_value(json_object_get(line, key));
        if (value && strcmp(text_in(line, "dir"), dir) == 0)
            json_object_set_new(counts, value, json_integer(number_in(counts, value) + 1));
    }
    if (!json_equal(counts, wanted)) fail_test("%s %s: %s", dir, key, json_dumps(counts, 0));
    json_decref(counts);
}

static void other_peoples_captures_give_their_counts(void **state) {
    (void)state;
    static const char *const names[] = {"asheron-rs-midsession", "dereth-create-character",
                                        "dereth-wrong-password", "gromnie-enter-world", "gromnie-login"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        decoding d = decode(reference_data(path_format("public/%s.pcap", names[i]).text));
        file_path counted = reference_data(path_format("public/%s.expected.json", names[i]).text);
        json_t *lines = lines_of(d), *wanted = json_load_file(counted.text, 0, NULL);
        const json_t *up = json_object_get(wanted, "c2s"), *down = json_object_get(wanted, "s2c");
        assert_counts(lines, "c2s", "opcode", json_object_get(up, "opcodes"));
        assert_counts(lines, "c2s", "type", json_object_get(up, "game_actions"));
        assert_counts(lines, "s2c", "opcode", json_object_get(down, "opcodes"));
        assert_counts(lines, "s2c", "type", json_object_get(down, "game_events"));
        require(!*d.notes && !strstr(d.out, "\"malformed\""));
        json_decref(lines);
        json_decref(wanted);
    }
}

static void a_line_has_the_messages_name_and_fields(void **state) {
    (void)state;
    assert_contains(decode(recorded_capture("03f_banned")).out,
                    "\"name\":\"banned\",\"fields\":{\"seconds_left\":10799,\"reason\":\" - test ban\"}");
}

// The same record as a jansson tree, to compare the writer with.
static json_t *record_to_json(const schema *type, const void *record);

static json_t *text_to_json(const char *text) {
    json_t *json = json_string(text ? text : "");
    if (json) return json;
    char *repaired = memory_copy_text(text);
    text_repair(repaired);
    json = json_string(repaired);
    free(repaired);
    return json;
}

static json_t *number_to_json(double number) {
    if (isfinite(number)) return json_real(number);
    return json_string(isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
}

static json_t *array_to_json(const field *f, const void *value) {
    json_t *array = json_array();
    if (f->kind == FIELD_U32S) {
        for (size_t i = 0; i < f->count; i++)
            json_array_append_new(array, json_integer(((const uint32_t *)value)[i]));
        return array;
    }
    const any_list *list = value;
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, record_to_json(f->record(), list->items + i * f->record()->size));
    return array;
}

static json_t *nested_to_json(const field *nested, const char *record) {
    json_t *object = record_to_json(nested->record(), record);
    EACH (const field, f, nested->record()->fields)
        if (nested->sparse && !field_is_set(f, record + f->offset)) json_object_del(object, f->name);
    return object;
}

static json_t *value_to_json(const field *f, const void *value) {
    switch (f->kind) {
    case FIELD_BOOL: return json_boolean(*(const bool *)value);
    case FIELD_U32: return json_integer(*(const uint32_t *)value);
    case FIELD_HEX: return json_sprintf("0x%08X", *(const uint32_t *)value);
    case FIELD_I32: return json_integer(*(const int32_t *)value);
    case FIELD_U64: return json_integer(*(const json_int_t *)value);
    case FIELD_F64:
    case FIELD_STAMP: return number_to_json(*(const double *)value);
    case FIELD_TEXT: return text_to_json(*(const char *const *)value);
    case FIELD_CHARS: return text_to_json(value);
    case FIELD_ENUM: return json_string(f->choice()->options[*(const unsigned *)value]);
    case FIELD_NESTED: return nested_to_json(f, value);
    case FIELD_LIST:
    case FIELD_U32S: return array_to_json(f, value);
    default: return NULL;
    }
}

static json_t *record_to_json(const schema *type, const void *record) {
    json_t *object = json_object();
    EACH (const field, f, type->fields) {
        json_t *value = value_to_json(f, (const char *)record + f->offset);
        if (value) json_object_set_new_nocheck(object, f->name, value);
    }
    return object;
}

static void write_record(buffer *line, const schema *type, const void *record) {
    json_writer w = json_writer_open(line, JSON_STYLE_ASCII);
    json_write_record(&w, NULL, type, record);
    json_writer_close(&w);
    line->size--; // the newline
}

static void assert_written_as_by_jansson(const message *m) {
    buffer line = {0};
    write_record(&line, message_schema(m->type), m->body);
    json_t *got = json_loadb((char *)line.data, line.size, 0, NULL);
    json_t *wanted = record_to_json(message_schema(m->type), m->body);
    buffer_add_u8(&line, 0);
    if (!json_equal(got, wanted) || !text_is_ascii((char *)line.data)) fail_test("%s", (char *)line.data);
    json_decref(got);
    json_decref(wanted);
    buffer_free(&line);
}

static void fields_read_as_on_the_bus_and_are_safe_for_a_terminal(void **state) {
    (void)state;
    json_t *examples = example_messages(), *example;
    size_t i;
    json_array_foreach(examples, i, example) {
        message m;
        require(game_decode(example_sender(example), example_payload(example, &memory), &m, &memory));
        assert_written_as_by_jansson(&m);
    }
    json_decref(examples);
    const double numbers[] = {-0.5, 0.1, 0x1p-32, 0x1p-33, 2147483647.5, 0x1p31, 1e300, NAN, -INFINITY};
    for (i = 0; i < COUNT_OF(numbers); i++)
        assert_written_as_by_jansson(event_of(speech, .range = numbers[i]));
    assert_written_as_by_jansson(
        event_of(server_name, .name = "\"\\\x1b[2J\u00eb", .online = INT32_MIN, .capacity = -1));

    buffer line = {0};
    write_record(&line, speech_event_schema(), &(speech_event){.range = -0.0});
    assert_non_null(memmem(line.data, line.size, "-0.0", 4));
    buffer_free(&line);
}

static void every_kind_of_link_reads_alike(void **state) {
    (void)state;
    static const frame_style styles[] = {
        {DLT_EN10MB, .vlans = 1},
        {DLT_EN10MB, .vlans = 2},
        {DLT_EN10MB, .ipv6 = true},
        {DLT_LINUX_SLL},
        {DLT_LINUX_SLL2},
        {DLT_RAW},
        {DLT_RAW, .ipv6 = true},
        {DLT_IPV4},
        {DLT_NULL},
        {DLT_LOOP},
    };
    captured_list list = recorded("05a_lossy_play");
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        assert_holds(captured_write(styles[i], &list, 1), 1, "05a_lossy_play");
}

static void write_block(buffer *out, uint32_t type, const uint32_t *words, size_t count, span data) {
    uint32_t size = (uint32_t)(12 + 4 * count + data.size + (-data.size & 3));
    buffer_add_u32(out, type);
    buffer_add_u32(out, size);
    buffer_add(out, words, 4 * count);
    buffer_add(out, data.data, data.size);
    buffer_align4(out);
    buffer_add_u32(out, size);
}

static void pcapng_reads_alike(void **state) {
    (void)state;
    enum { SECTION = 0x0A0D0D0A, INTERFACE = 1, PACKET = 6 };
    buffer file = {0}, frame = {0};
    write_block(&file, SECTION, (uint32_t[]){0x1A2B3C4D, 1, UINT32_MAX, UINT32_MAX}, 4, (span){0});
    write_block(&file, INTERFACE, (uint32_t[]){DLT_EN10MB, 0}, 2, (span){0});
    captured_list list = recorded("01_play");
    EACH (const captured, one, list) {
        frame_write(&frame, (frame_style){DLT_EN10MB}, &one->udp);
        write_block(&file, PACKET, (uint32_t[]){0, 0, 0, frame.size, frame.size}, 5, buffer_span(&frame));
    }
    file_path path = scratch_file("play.pcapng", "");
    require(file_replace(path.text, buffer_span(&file), NULL));
    assert_holds(path, 1, "01_play");
    buffer_free(&file);
    buffer_free(&frame);
}

// The server's ports become 23456 and 23457, and the client's the one that a server usually has.
static void move_ports(captured_list list) {
    EACH (captured, one, list) {
        bool down = one->udp.source.port / 2 == DEFAULT_SERVER_PORT / 2;
        udp_endpoint *server = down ? &one->udp.source : &one->udp.destination;
        *(down ? &one->udp.destination : &one->udp.source) = example_endpoint(2, DEFAULT_SERVER_PORT);
        *server = example_endpoint(1, (uint16_t)(server->port - DEFAULT_SERVER_PORT + 23456));
    }
}

static void a_capture_may_start_anywhere_and_on_any_port(void **state) {
    (void)state;
    captured_list list = recorded("01_play");
    move_ports(list);
    json_t *whole = lines_of(decode(recorded_capture("01_play")));
    for (size_t start = 0; start < list.count; start += 3) {
        json_t *part = lines_of(decode(captured_joined(captured_slice(list, start, SIZE_MAX)))), *line;
        size_t i, found = 0;
        json_array_foreach(whole, i, line) {
            const json_t *next = json_array_get(part, found);
            bool same = strcmp(text_in(next, "payload"), text_in(line, "payload")) == 0 &&
                        strcmp(text_in(next, "dir"), text_in(line, "dir")) == 0;
            found += same;
            if (!same && number_in(line, "frame") > (int)start + 8)
                fail_test("from %zu: line %zu is missing", start, i);
        }
        assert_int_equal(found, json_array_size(part));
        json_decref(part);
    }
    json_decref(whole);
}

static void connections_are_kept_apart_in_turn_or_at_once(void **state) {
    (void)state;
    captured_list first = recorded("05a_lossy_play"), second = recorded("02_contract_table");
    file_path mixed =
        captured_joined(captured_slice(first, 0, 40), captured_slice(second, 0, 90),
                        captured_slice(first, 40, SIZE_MAX), captured_slice(second, 90, SIZE_MAX));
    assert_holds(mixed, 1, "05a_lossy_play");
    assert_holds(mixed, 2, "02_contract_table");

    move_ports(first);
    move_ports(second);
    file_path same_ports = captured_joined(first, second, second);
    assert_holds(same_ports, 1, "05a_lossy_play");
    assert_holds(same_ports, 2, "02_contract_table");
    assert_holds(same_ports, 3, "02_contract_table");
}

static void other_traffic_and_damaged_copies_are_passed_over(void **state) {
    (void)state;
    file_path path = scratch_file("noisy.pcap", "");
    recorder *out = recorder_open(path.text, (frame_style){DLT_EN10MB});
    captured_list list = recorded("07_chat_items_reach");
    EACH (const captured, one, list) {
        recorder_add_frame(out, (span){(uint8_t[42]){[12] = 0x08, 0x06}, 42}, one->time);
        recorder_add(
            out, &(udp_datagram){example_endpoint(3, 53), example_endpoint(2, 9000), {(uint8_t[64]){1}, 64}},
            one->time);
        udp_datagram damaged = one->udp;
        uint8_t *bytes =
            (uint8_t *)arena_text(&memory, (const char *)damaged.payload.data, damaged.payload.size);
        bytes[(one - list.items) % 2 ? 2 : damaged.payload.size - 1] ^= 1; // the sequence, or the body
        damaged.payload.data = bytes;
        recorder_add(out, &damaged, one->time);
        recorder_add(out, &one->udp, one->time);
    }
    recorder_close(out);
    assert_holds(path, 1, "07_chat_items_reach");
    assert_contains(decode(path).notes, "wrong checksum");
}

static void a_hole_costs_only_its_own_messages_however_long_the_capture(void **state) {
    (void)state;
    file_path whole = scratch_file("long.pcap", "");
    session_counts made = record_synthetic_session(whole.text, 6 << 20, 1);
    assert_int_equal(digest_of(whole, 1).count, made.messages);

    captured_list list = captured_read(whole.text, &memory);
    size_t hole = 100, lost = 0;
    while (list.items[hole].udp.payload.size < 300) hole++;
    datagram d;
    require(datagram_read(list.items[hole].udp.payload, &d));
    reader fragments = reader_of(d.fragments.data, d.fragments.size);
    for (fragment f; fragment_read(&fragments, &f);) lost++;

    file_path holed =
        captured_joined(captured_slice(list, 0, hole), captured_slice(list, hole + 1, SIZE_MAX));
    digest got = digest_of(holed, 1);
    assert_int_equal(got.count, made.messages - lost);
    assert_int_equal(got.gaps, 1);
    assert_contains(decode(holed).why.text, "lacks messages in 1 place");

    file_path leaping = captured_joined(captured_slice(list, 0, 500), captured_slice(list, 3000, 3500));
    assert_true(digest_of(leaping, 1).count >
                digest_of(captured_joined(captured_slice(list, 0, 950)), 1).count);

    capture *c = capture_open(holed.text, NULL);
    for (size_t seen = 0; seen < 1000 && capture_advance(c);)
        while (capture_next(c)) seen++;
    assert_true(capture_summary_of(c).records < list.count); // it did not wait for the end
    capture_close(c);
}

static void a_truncated_last_record_is_a_failure(void **state) {
    (void)state;
    file_path path = captured_joined(recorded("03b_in_use_old_session"));
    require(truncate(path.text, 1290) == 0);
    decoding d = decode(path);
    assert_false(d.ok);
    assert_contains(d.why.text, "truncated");
    assert_holds(path, 1, "03b_in_use_old_session");
}

static void records_cut_off_by_the_snapshot_length_are_a_failure(void **state) {
    (void)state;
    enum { SNAPSHOT_LENGTH_AT = 16 };
    file_path path = captured_joined(recorded("03f_banned"));
    FILE *file = fopen(path.text, "r+e");
    fseek(file, SNAPSHOT_LENGTH_AT, SEEK_SET);
    fwrite(&(uint32_t){54}, sizeof(uint32_t), 1, file);
    fclose(file);
    decoding d = decode(path);
    assert_false(d.ok);
    assert_contains(d.why.text, "snapshot length");
}

static void what_cannot_be_read_fails_with_the_cause(void **state) {
    (void)state;
    file_path damaged = captured_joined(recorded("03f_banned"));
    FILE *file = fopen(damaged.text, "ae");
    fputs("this is no record of a capture, whatever else it may be", file);
    fclose(file);
    const struct {
        file_path path;
        const char *says;
    } rows[] = {
        {path_format("/nowhere/at.all"), "No such file"},
        {scratch_file("empty", ""), "not a pcap or pcapng capture"},
        {scratch_file("text", "a page of text, and not a capture"), "not a pcap or pcapng capture"},
        {scratch_folder(), "Is a directory"},
        {captured_write((frame_style){DLT_IEEE802_11}, NULL, 0), "802.11"},
        {damaged, "cannot be read past record"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        decoding d = decode(rows[i].path);
        assert_false(d.ok);
        assert_contains(d.why.text, rows[i].says);
    }
    assert_contains(decode(damaged).out, "banned");
}

static void a_full_disk_is_a_failure(void **state) {
    (void)state;
    FILE *full = fopen("/dev/full", "we");
    failure why;
    assert_false(decode_capture(recorded_capture("01_play").text, full, stderr, &why));
    assert_contains(why.text, "No space left");
    fclose(full);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_recorded_capture_gives_exactly_its_messages),
        cmocka_unit_test(other_peoples_captures_give_their_counts),
        cmocka_unit_test(a_line_has_the_messages_name_and_fields),
        cmocka_unit_test(fields_read_as_on_the_bus_and_are_safe_for_a_terminal),
        cmocka_unit_test(every_kind_of_link_reads_alike),
        cmocka_unit_test(pcapng_reads_alike),
        cmocka_unit_test(a_capture_may_start_anywhere_and_on_any_port),
        cmocka_unit_test(connections_are_kept_apart_in_turn_or_at_once),
        cmocka_unit_test(other_traffic_and_damaged_copies_are_passed_over),
        cmocka_unit_test(a_hole_costs_only_its_own_messages_however_long_the_capture),
        cmocka_unit_test(a_truncated_last_record_is_a_failure),
        cmocka_unit_test(records_cut_off_by_the_snapshot_length_are_a_failure),
        cmocka_unit_test(what_cannot_be_read_fails_with_the_cause),
        cmocka_unit_test(a_full_disk_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
