// Replay: which events a capture gives, where it stops, and how they are stamped.
#include <stdlib.h>

#include "netd/capture/replay.h"
#include "proto/ace/datagram.h"
#include "proto/ace/login_request.h"
#include "tests/support/support.h"
#include "tests/traffic/edited_capture.h"

static const seconds START = 5000;

static arena memory;
static message events[1024];
static size_t count;
static seconds now;

static void keep(void *user, const message *event) {
    (void)user;
    require(count < COUNT_OF(events) && event->origin == ORIGIN_REPLAYED);
    events[count] = *event;
    events[count].body = record_clone(message_schema(event->type), event->body);
    count++;
}

// Returns replay_finished, which must come last.
static const replay_finished_event *play(file_path path, replay_capture_request wanted) {
    for (size_t i = 0; i < count; i++) free((void *)events[i].body);
    count = 0;
    wanted.path = path.text;
    now = START;
    replay *r = replay_start(&wanted, (publisher){NULL, keep}, now);
    while (r && replay_step(r, now)) now = fmax(now, replay_deadline(r));
    replay_end(r, "unfinished", now);
    require(count && events[count - 1].type == EVENT_replay_finished);
    return events[count - 1].body;
}

static void play_well(file_path path, replay_capture_request wanted) {
    assert_string_equal(play(path, wanted)->error, "");
}

static size_t count_of(message_type type) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) found += events[i].type == type;
    return found;
}

static const message *first_of(message_type type) {
    for (size_t i = 0; i < count; i++)
        if (events[i].type == type) return &events[i];
    fail_test("no %s", message_name(type));
}

static const message *last_event(void) { return &events[count - 2]; }

static captured_list recorded(const char *name) {
    return captured_read(recorded_capture(name).text, &memory);
}

static void it_stops_short_of_the_final_disconnect_but_not_of_an_earlier_logoff(void **state) {
    (void)state;
    assert_int_equal(play(recorded_capture("01_play"), (replay_capture_request){0})->messages, 153);
    require(events[0].type == EVENT_replay_started && events[1].type == EVENT_connecting);
    assert_string_equal(events[1].connecting->address, "127.0.0.1:9000");
    assert_string_equal(events[1].connecting->account, "tester");
    assert_int_equal(count_of(EVENT_logged_off), 1);
    assert_int_equal(count_of(EVENT_contract_table), 1);
    assert_int_equal(count_of(EVENT_disconnected), 0);
}

static void it_stops_short_of_a_final_logoff_unless_asked_to_the_end(void **state) {
    (void)state;
    play_well(recorded_capture("07_chat_items_reach"), (replay_capture_request){0});
    assert_int_equal(count_of(EVENT_logoff_sent) + count_of(EVENT_logged_off), 0);
    assert_int_equal(count_of(EVENT_walk_ordered), 2);
    play_well(recorded_capture("07_chat_items_reach"), (replay_capture_request){.to_end = true});
    assert_int_equal(count_of(EVENT_logged_off), 1);
    assert_int_equal(last_event()->type, EVENT_disconnected);
}

static void until_is_the_last_record_that_counts(void **state) {
    (void)state;
    for (uint32_t until = 5; until <= 6; until++)
        assert_int_equal(
            play(recorded_capture("05b_reject_gap"), (replay_capture_request){.until = until})->messages,
            until == 5 ? 1 : 3);
}

static void at_once_the_last_record_is_now(void **state) {
    (void)state;
    captured_list list = recorded("08_long_idle");
    play_well(recorded_capture("08_long_idle"), (replay_capture_request){.until = 500});
    assert_float_equal((START - events[1].at), (list.items[499].time - list.items[1].time), 0.001);
    assert_true(START - events[1].at > 30 && now == START);
}

static void the_servers_clock_is_told_once_while_it_keeps_time(void **state) {
    (void)state;
    play_well(recorded_capture("08_long_idle"), (replay_capture_request){0});
    require(count_of(EVENT_server_time) == 1 && events[2].type == EVENT_server_time);
}

static void a_speed_spaces_the_events_out(void **state) {
    (void)state;
    play_well(recorded_capture("01_play"), (replay_capture_request){0});
    seconds length = last_event()->at - events[1].at;
    play_well(recorded_capture("01_play"), (replay_capture_request){.speed = 4});
    assert_true(length > 6 && events[1].at == START);
    assert_float_equal((last_event()->at - START), (length / 4), 0.001);
}

static void a_refusal_is_followed_by_the_disconnect_that_it_means(void **state) {
    (void)state;
    play_well(recorded_capture("03a_wrong_password"), (replay_capture_request){.to_end = true});
    require(count == 6 && events[3].type == EVENT_booted && events[4].type == EVENT_disconnected);
}

static void an_account_that_holds_its_password_is_published_without_it(void **state) {
    (void)state;
    buffer body = {0}, bytes = {0};
    login_request_write(&body, &(login_request){.version = CLIENT_VERSION, .account = "tester:hunter2"});
    body.data[12] = 1; // the auth type that has no field for a password
    datagram_write(&bytes, &(datagram){.flags = FLAG_LOGIN_REQUEST, .login = buffer_span(&body)});
    captured_list list = recorded("03a_wrong_password");
    list.items[0].udp.payload = buffer_span(&bytes);
    play_well(captured_joined(list), (replay_capture_request){0});
    assert_string_equal(first_of(EVENT_connecting)->connecting->account, "tester");
    buffer_free(&body);
    buffer_free(&bytes);
}

static void a_delete_gets_the_id_at_its_position(void **state) {
    (void)state;
    play_well(recorded_capture("04_delete_restore"), (replay_capture_request){0});
    assert_int_equal(first_of(EVENT_delete_sent)->delete_sent->id, 0x50000006);
}

static void a_connection_joined_in_the_middle_has_no_connecting(void **state) {
    (void)state;
    play_well(captured_joined(captured_slice(recorded("02_contract_table"), 30, SIZE_MAX)),
              (replay_capture_request){0});
    assert_int_equal(count_of(EVENT_connecting), 0);
    assert_int_equal(first_of(EVENT_contract_table)->contract_table->contracts.count, 100);
}

static void a_connection_joined_in_the_world_learns_who_plays(void **state) {
    (void)state;
    play_well(captured_joined(captured_slice(recorded("01_play"), 42, 85)), (replay_capture_request){0});
    assert_int_equal(count_of(EVENT_player_created), 1);
    assert_true(first_of(EVENT_player_created) < first_of(EVENT_contract_update));
    assert_int_equal(first_of(EVENT_player_created)->player_created->id,
                     first_of(EVENT_tell)->tell->target_id);
}

static void of_overlapping_connections_the_later_is_followed(void **state) {
    (void)state;
    captured_list old = recorded("02_contract_table"), new = recorded("04_delete_restore");
    play_well(captured_joined(captured_slice(old, 0, 40), captured_slice(new, 0, 10),
                              captured_slice(old, 40, SIZE_MAX), captured_slice(new, 10, SIZE_MAX)),
              (replay_capture_request){0});
    assert_int_equal(count_of(EVENT_connecting), 2);
    assert_int_equal(count_of(EVENT_disconnected), 1);
    assert_int_equal(first_of(EVENT_disconnected)[1].type, EVENT_connecting);
    assert_int_equal(count_of(EVENT_contract_table), 0);
    assert_int_equal(last_event()->type, EVENT_character_answer);
}

static void a_file_that_cannot_be_replayed_finishes_with_the_cause(void **state) {
    (void)state;
    const struct {
        file_path path;
        const char *says;
    } rows[] = {
        {path_format("/nowhere/at.all"), "No such file"},
        {path_format("-"), "not an absolute path"},
        {scratch_folder(), "not an ordinary file"},
        {captured_write((frame_style){DLT_RAW}, NULL, 0), "none of the game's traffic"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_contains(play(rows[i].path, (replay_capture_request){0})->error, rows[i].says);
        assert_int_equal(count, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stops_short_of_the_final_disconnect_but_not_of_an_earlier_logoff),
        cmocka_unit_test(it_stops_short_of_a_final_logoff_unless_asked_to_the_end),
        cmocka_unit_test(until_is_the_last_record_that_counts),
        cmocka_unit_test(at_once_the_last_record_is_now),
        cmocka_unit_test(the_servers_clock_is_told_once_while_it_keeps_time),
        cmocka_unit_test(a_speed_spaces_the_events_out),
        cmocka_unit_test(a_refusal_is_followed_by_the_disconnect_that_it_means),
        cmocka_unit_test(an_account_that_holds_its_password_is_published_without_it),
        cmocka_unit_test(a_delete_gets_the_id_at_its_position),
        cmocka_unit_test(a_connection_joined_in_the_middle_has_no_connecting),
        cmocka_unit_test(a_connection_joined_in_the_world_learns_who_plays),
        cmocka_unit_test(of_overlapping_connections_the_later_is_followed),
        cmocka_unit_test(a_file_that_cannot_be_replayed_finishes_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
