// Recordings of Arwic playing against ACE itself: we still send what ACE accepted, and read what it sent.
#include "netd/capture/capture.h"
#include "proto/ace/game.h"
#include "tests/support/support.h"

typedef void message_check(const observation *item, const message *m, void *context);

static void check_each_message(const char *name, message_check *check, void *context) {
    failure why;
    arena memory = {0};
    capture *c = capture_open(path_format("%s/%s", test_data("ace-live").text, name).text, &why);
    require_ok(c, why);
    while (capture_advance(c))
        for (const observation *item = capture_next(c); item; item = capture_next(c)) {
            message m;
            if (item->kind != OBSERVED_MESSAGE) continue;
            assert_true(game_decode(item->from, item->message.payload, &m, &memory));
            check(item, &m, context);
        }
    assert_int_equal(capture_summary_of(c).wrong_keys, 0);
    capture_close(c);
    arena_free(&memory);
}

static void encode_again(const observation *item, const message *m, void *count) {
    if (item->from != SIDE_CLIENT) return;
    span accepted = item->message.payload;
    game_stamp stamp = {.counter = game_header_of(accepted).counter - 1};
    buffer ours = {0};
    game_queue queue;
    failure why;
    require_ok(game_encode(SIDE_CLIENT, m, &stamp, &ours, &queue, &why), why);
    if (ours.size != accepted.size || memcmp(ours.data, accepted.data, ours.size) != 0)
        fail_test("%s is no longer what ACE accepted", message_name(m->type));
    assert_int_equal(queue, item->message.queue);
    buffer_free(&ours);
    *(size_t *)count += 1;
}

static void every_message_that_ace_accepted_is_encoded_the_same(void **state) {
    (void)state;
    size_t count = 0;
    check_each_message("job.pcap", encode_again, &count);
    assert_true(count > 50);
}

static void add_to_outline(const observation *item, const message *m, void *out) {
    (void)item;
    switch (m->type) {
    case EVENT_character_answer: fprintf(out, "answer:%u ", m->character_answer->code); break;
    case EVENT_character_error: fprintf(out, "error:%u ", m->character_error->code); break;
    case EVENT_walk_ordered:
        fprintf(out, "walk-to-%s:%08X ", m->walk_ordered->target ? "object" : "place",
                m->walk_ordered->place.cell);
        break;
    case EVENT_contract_update:
        fprintf(out, "%s:%u ", m->contract_update->removed ? "removed" : "stage", m->contract_update->stage);
        break;
    case EVENT_question_asked:
    case EVENT_teleported:
    case EVENT_logged_off:
    case EVENT_contract_table:
    case EVENT_delete_accepted: fprintf(out, "%s ", message_name(m->type)); break;
    default: break;
    }
}

static void each_capture_tells_its_story(void **state) {
    (void)state;
    static const char job[] =
        "answer:1 question_asked stage:1 stage:2 stage:5 stage:6 stage:7 stage:2 stage:1 stage:3 "
        "walk-to-object:A9B40021 question_asked walk-to-object:A9B40019 question_asked "
        "walk-to-object:A9B30020 walk-to-place:A9B40019 teleported logged_off "
        "answer:3 answer:3 contract_table removed:1 logged_off delete_accepted answer:1 delete_accepted ";
    static const char *const rows[][2] = {
        {"job.pcap", job}, {"job-lossy.pcap", job}, {"repeated-login.pcap", "error:4 "}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char outline[1024] = "";
        FILE *out = fmemopen(outline, sizeof outline, "w");
        check_each_message(rows[i][0], add_to_outline, out);
        fclose(out);
        assert_string_equal(outline, rows[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_that_ace_accepted_is_encoded_the_same),
        cmocka_unit_test(each_capture_tells_its_story),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
