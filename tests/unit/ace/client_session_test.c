// The client's session against the mock server, on a simulated network.
#include <stdlib.h>

#include "proto/ace/channel_core.h"
#include "tests/support/support.h"
#include "tests/traffic/simulator.h"

static simulator r;

// What the `drops` and `on_server_received` functions below saw.
static struct {
    unsigned count;
    seconds times[16];
    void *body;
} seen;

static int stop(void **state) {
    (void)state;
    simulator_free(&r);
    free(seen.body);
    r = (simulator){0};
    memset(&seen, 0, sizeof seen);
    return 0;
}

static void note_time(void) {
    if (seen.count < COUNT_OF(seen.times)) seen.times[seen.count] = r.now;
    seen.count++;
}

static const char *outcome_within(seconds duration) {
    require(simulator_run_until(&r, client_session_outcome(r.client), duration));
    return client_session_outcome(r.client);
}

static bool drop_all(simulator *at, const sent_datagram *p) {
    (void)at;
    (void)p;
    return true;
}
static bool drop_second_port(simulator *at, const sent_datagram *p) {
    (void)at;
    return p->port == PORT_SECOND;
}
static bool drop_the_clients(simulator *at, const sent_datagram *p) {
    (void)at;
    return p->from == SIDE_CLIENT;
}

// Notes each datagram with the flag that `user` points to.
static bool note_flagged(simulator *at, const sent_datagram *p) {
    if (p->d.flags & *(uint32_t *)at->user) note_time();
    return false;
}

static bool drop_first_flagged(simulator *at, const sent_datagram *p) {
    if (!(p->d.flags & *(uint32_t *)at->user)) return false;
    seen.count++;
    return seen.count == 1;
}

static void keep_body(simulator *at, const message *m) {
    (void)at;
    free(seen.body);
    seen.body = record_clone(message_schema(m->type), m->body);
}

static void the_login_answers_the_dat_interrogation_itself(void **state) {
    (void)state;
    require(simulator_log_in(&r));
    assert_string_equal(r.server.password, SIMULATOR_PASSWORD);
    const message_type once[] = {EVENT_dats_queried,    EVENT_character_list, EVENT_server_name,
                                 EVENT_iterations_sent, EVENT_dats_accepted,  EVENT_dats_accepted_sent};
    for (size_t i = 0; i < COUNT_OF(once); i++) assert_int_equal(r.published[once[i]], 1);
    assert_null(client_session_outcome(r.client));
}

static void the_servers_clock_is_published_again_only_when_it_moves(void **state) {
    (void)state;
    require(simulator_log_in(&r));
    simulator_run(&r, 100);
    assert_int_equal(r.published[EVENT_server_time], 1);
    r.server.channel->desc.handshake.server_time -= 23;
    simulator_run(&r, 100);
    assert_int_equal(r.published[EVENT_server_time], 2);
}

static void the_cookie_is_repeated_from_20_ms_doubling(void **state) {
    (void)state;
    r = (simulator){
        .drops = note_flagged, .user = &(uint32_t){FLAG_CONNECT_RESPONSE}, .server.password_check = 0.3};
    require(simulator_log_in(&r));
    assert_int_equal(seen.count, 5);
    for (int i = 0; i < 4; i++)
        assert_float_equal((seen.times[i + 1] - seen.times[i]), (0.02 * (1 << i)), 0.001);
}

static void the_login_survives_the_loss_of_any_step(void **state) {
    const uint32_t steps[] = {FLAG_LOGIN_REQUEST, FLAG_CONNECT_REQUEST, FLAG_CONNECT_RESPONSE, FLAG_TIME_SYNC,
                              FLAG_BLOB_FRAGMENTS};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        r = (simulator){.drops = drop_first_flagged, .user = (void *)&steps[i]};
        if (!simulator_log_in(&r) || !seen.count) fail_test("flag 0x%X", steps[i]);
        stop(state);
    }
}

static bool destroy_first_session(simulator *at, const sent_datagram *p) {
    if (!(p->d.flags & FLAG_CONNECT_RESPONSE)) return false;
    seen.count++;
    if (seen.count == 1) mock_free(&at->server);
    return false;
}

static void a_session_destroyed_by_a_doubled_login_is_begun_again(void **state) {
    (void)state;
    r.drops = destroy_first_session;
    require(simulator_log_in(&r));
    assert_int_equal(r.server.logins, 2);
}

static void a_server_slower_than_the_first_repeat_is_reached_all_the_same(void **state) {
    (void)state;
    r.distance = 0.8;
    require(simulator_log_in(&r));
}

static void a_login_that_the_server_breaks_off_is_tried_twice_more(void **state) {
    for (unsigned refusals = 2; refusals <= 3; refusals++) {
        r.server = (mock_server){.refusal = event_of(character_error, .code = CHARACTER_ERROR_SERVER_CRASH),
                                 .refusals = refusals};
        assert_int_equal(simulator_log_in(&r), refusals == 2);
        assert_int_equal(r.published[EVENT_connect_delayed], 2);
        assert_int_equal(r.published[EVENT_character_error], refusals == 3);
        stop(state);
    }
}

static void each_failure_of_the_login_names_its_cause_in_bounded_time(void **state) {
    static const struct {
        bool (*drops)(simulator *, const sent_datagram *);
        bool withholds_list;
        seconds within;
        const char *says;
    } rows[] = {
        {drop_all, false, 11, "No answer from ace.example:9050"},
        {drop_second_port, false, 15, "not on UDP port 9051"},
        {NULL, true, 26, "no character list"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        r = (simulator){.drops = rows[i].drops, .server.withholds_list = rows[i].withholds_list};
        simulator_start(&r);
        assert_contains(outcome_within(rows[i].within), rows[i].says);
        stop(state);
    }
}

static void a_refusal_is_published_and_ends_the_session_at_once(void **state) {
    const message *refusals[] = {event_of(booted, .reason = " because the password was not correct"),
                                 event_of(banned, .seconds_left = 3600, .reason = ""),
                                 event_of(character_error, .code = 21)};
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        r.server = (mock_server){.refusal = refusals[i], .refusals = 1};
        simulator_start(&r);
        assert_string_equal(outcome_within(0.1), "");
        assert_int_equal(r.published[refusals[i]->type], 1);
        stop(state);
    }
}

static void a_lost_refusal_is_asked_for(void **state) {
    (void)state;
    r = (simulator){.drops = drop_first_flagged, .user = &(uint32_t){FLAG_BLOB_FRAGMENTS}};
    r.server = (mock_server){.refusal = event_of(booted, .reason = " because"), .refusals = 1};
    simulator_start(&r);
    assert_string_equal(outcome_within(3), "");
    assert_int_equal(r.published[EVENT_booted], 1);
}

static void other_dat_iterations_end_in_a_boot(void **state) {
    for (uint32_t iteration = MOCK_ITERATION - 1; iteration <= MOCK_ITERATION + 1; iteration += 2) {
        r.iteration = iteration;
        assert_false(simulator_log_in(&r));
        assert_int_equal(r.published[EVENT_booted], 1);
        stop(state);
    }
}

static void an_account_in_use_is_tried_again_slowly(void **state) {
    (void)state;
    r = (simulator){.drops = note_flagged, .user = &(uint32_t){FLAG_LOGIN_REQUEST}};
    r.server =
        (mock_server){.refusal = event_of(character_error, .code = CHARACTER_ERROR_LOGON), .refusals = 2};
    require(simulator_log_in(&r));
    assert_int_equal(r.published[EVENT_connect_delayed], 2);
    assert_int_equal(r.published[EVENT_character_error], 0);
    require(seen.count == 3 && seen.times[1] - seen.times[0] >= 3 && seen.times[2] - seen.times[1] >= 8);
}

static void an_account_that_stays_in_use_is_given_up(void **state) {
    (void)state;
    r.server =
        (mock_server){.refusal = event_of(character_error, .code = CHARACTER_ERROR_LOGON), .refusals = 99};
    simulator_start(&r);
    assert_string_equal(outcome_within(30), "");
    assert_int_equal(r.server.logins, 4);
    assert_int_equal(r.published[EVENT_character_error], 1);
}

static void a_client_that_is_thrown_out_never_comes_back(void **state) {
    const message *fatal[] = {
        event_of(character_error, .code = CHARACTER_ERROR_LOGON), event_of(patch_offered, 0),
        event_of(character_error, .code = CHARACTER_ERROR_SERVER_CRASH), event_of(booted, .reason = "")};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        require(simulator_log_in(&r));
        mock_send(&r.server, fatal[i]);
        assert_string_equal(outcome_within(0.1), "");
        simulator_run(&r, 120);
        assert_int_equal(r.published[fatal[i]->type], 1);
        assert_int_equal(r.server.logins, 1);
        stop(state);
    }
}

static void lesser_errors_and_strange_messages_leave_the_session_up(void **state) {
    (void)state;
    require(simulator_log_in(&r));
    mock_send(&r.server, event_of(character_error, .code = 15));
    channel_send(r.server.channel, QUEUE_UI, (span){(uint8_t[]){0xB0, 0xF7, [12] = 0xEA, 1, 0, 0}, 16});
    channel_send(r.server.channel, QUEUE_UI, (span){(uint8_t[]){0x58, 0xF6, 0, 0}, 4});
    mock_send(&r.server, event_of(system_chat, .text = "still here"));
    require(simulator_run_until(&r, r.published[EVENT_system_chat], 1));
    assert_int_equal(r.published[EVENT_message_unreadable], 1);
    assert_null(client_session_outcome(r.client));
}

static void a_lost_last_action_goes_through_by_itself_within_a_second(void **state) {
    (void)state;
    require(simulator_log_in(&r));
    simulator_run(&r, 5);
    r.drops = drop_first_flagged;
    r.user = &(uint32_t){FLAG_BLOB_FRAGMENTS};
    require(simulator_send(&r, event_of(abandon_sent, .id = 301)));
    require(simulator_run_until(&r, r.heard[EVENT_abandon_sent], 0.5));
    simulator_run(&r, 10);
    assert_int_equal(seen.count, 2);
    assert_int_equal(r.heard[EVENT_abandon_sent], 1);
}

static void a_lost_answer_comes_within_a_second(void **state) {
    (void)state;
    require(simulator_log_in(&r));
    require(simulator_send(&r, event_of(use_sent, .id = 7)) &&
            simulator_run_until(&r, r.heard[EVENT_use_sent], 1));
    r.drops = drop_first_flagged;
    r.user = &(uint32_t){FLAG_BLOB_FRAGMENTS};
    mock_send(&r.server, event_of(use_done, .code = 0));
    require(simulator_run_until(&r, r.published[EVENT_use_done], 1));
    assert_int_equal(seen.count, 2);
}

static bool check_keep_alive(simulator *at, const sent_datagram *p) {
    if (p->from == SIDE_SERVER) return false;
    assert_int_equal(p->d.flags, FLAG_ENCRYPTED_CHECKSUM | FLAG_ACK_SEQUENCE | FLAG_ECHO_REQUEST);
    seconds started = at->now - p->d.echo;
    if (!seen.count) seen.times[0] = started;
    seen.count++;
    require(fabs(started - seen.times[0]) < 0.01 && started >= 1000);
    return false;
}

static void idle_keep_alives_are_numbered_and_their_clock_is_true(void **state) {
    (void)state;
    require(simulator_log_in(&r));
    r.drops = check_keep_alive;
    simulator_run(&r, 3600);
    assert_null(client_session_outcome(r.client));
    assert_int_equal(channel_status_of(r.server.channel), CHANNEL_OPEN);
    assert_in_range(seen.count, 1795, 1805);
}

static void a_dead_link_times_out_whichever_way_it_is_dead(void **state) {
    require(simulator_log_in(&r));
    r.drops = drop_all;
    assert_contains(outcome_within(31), "nothing came from ace.example:9050 for 30 seconds");
    stop(state);
    require(simulator_log_in(&r));
    r.drops = drop_the_clients;
    assert_contains(outcome_within(45), "no longer hears");
}

static bool drop_one_for_good(simulator *at, const sent_datagram *p) {
    (void)at;
    return p->from == SIDE_SERVER && p->d.fragments.size > 100;
}

static void a_packet_that_never_gets_through_ends_the_session(void **state) {
    (void)state;
    require(simulator_log_in(&r));
    r.drops = drop_one_for_good;
    channel_send(r.server.channel, QUEUE_UI, (span){(uint8_t[200]){0}, 200});
    assert_contains(outcome_within(35), "was lost on the way");
}

static void the_account_is_spelt_as_the_server_spells_it(void **state) {
    (void)state;
    require(simulator_log_in(&r));
    r.on_server_received = keep_body;
    require(simulator_send(&r, event_of(create_sent, .account = "other", .name = "Mirelle")) &&
            simulator_run_until(&r, seen.body, 1));
    assert_string_equal(((create_sent_event *)seen.body)->account, MOCK_ACCOUNT);
    require(simulator_send(&r, event_of(enter_sent, .id = 5)) &&
            simulator_run_until(&r, r.heard[EVENT_enter_sent], 1));
    assert_string_equal(((enter_sent_event *)seen.body)->account, MOCK_ACCOUNT);
}

static void a_delete_names_the_position_in_the_servers_own_list(void **state) {
    (void)state;
    require(simulator_log_in(&r));
    mock_send(&r.server,
              event_of(character_answer, .code = 1, .id = MOCK_FIRST_CHARACTER, .name = "Osk")); // a restore
    mock_send(&r.server, event_of(character_answer, .code = 3));
    mock_send(&r.server, event_of(character_answer, .code = 1, .id = 0x50000001, .name = "Mirelle"));
    simulator_run(&r, 1);
    r.on_server_received = keep_body;
    const uint32_t ids[] = {MOCK_FIRST_CHARACTER, MOCK_SECOND_CHARACTER, 0x50000001};
    for (uint32_t slot = 0; slot < COUNT_OF(ids); slot++) {
        require(simulator_send(&r, event_of(delete_sent, .id = ids[slot], .slot = 9)));
        require(simulator_run_until(&r, r.heard[EVENT_delete_sent] > slot, 1));
        assert_int_equal(((delete_sent_event *)seen.body)->slot, slot);
    }
    assert_false(simulator_send(&r, event_of(delete_sent, .id = 0x50000099)));
    assert_false(simulator_send(&r, event_of(delete_sent, .id = 0)));
}

static void a_new_password_reaches_the_server_but_not_the_bus(void **state) {
    (void)state;
    require(simulator_log_in(&r));
    r.on_event = keep_body;
    r.on_server_received = keep_body;
    require(simulator_send(&r, event_of(talk_sent, .text = "@passwd a b")));
    assert_string_equal(((talk_sent_event *)seen.body)->text, "@passwd ***");
    require(simulator_run_until(&r, r.heard[EVENT_talk_sent], 1));
    assert_string_equal(((talk_sent_event *)seen.body)->text, "@passwd a b");
}

static void leaving_logs_off_first_only_from_the_world(void **state) {
    for (unsigned in_world = 0; in_world < 2; in_world++) {
        require(simulator_log_in(&r));
        if (in_world) simulator_send(&r, event_of(enter_sent, .id = MOCK_FIRST_CHARACTER));
        simulator_run(&r, 1);
        r.drops = drop_first_flagged;
        r.user = &(uint32_t){FLAG_BLOB_FRAGMENTS};
        client_session_leave(r.client, 1, r.now);
        assert_string_equal(outcome_within(0.9), "");
        simulator_run(&r, 0.1);
        assert_int_equal(r.heard[EVENT_logoff_sent], in_world);
        assert_int_equal(channel_status_of(r.server.channel), CHANNEL_CLOSED);
        stop(state);
    }
}

static void leaving_does_not_wait_for_a_dead_server(void **state) {
    (void)state;
    require(simulator_log_in(&r) && simulator_send(&r, event_of(enter_sent, .id = MOCK_FIRST_CHARACTER)));
    r.drops = drop_all;
    client_session_leave(r.client, 1, r.now);
    assert_string_equal(outcome_within(1.1), "");
    assert_false(simulator_send(&r, event_of(use_sent, .id = 7)));
}

static void credentials_that_the_server_cannot_read_are_refused(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"", "secret", "account name is missing"},
        {"tester", "", "password is missing"},
        {"tester:secret", "secret", "NAME:PASSWORD"},
        {"Zo\u00eb", "secret", "ASCII"},
        {"an account name that is a good deal longer than fifty", "secret", "limit of 50"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        failure why;
        assert_null(client_session_new(
            &(client_session_desc){.host = "", .account = rows[i][0], .password = rows[i][1]}, &why));
        assert_contains(why.text, rows[i][2]);
    }
}

#define session_test(name) cmocka_unit_test_teardown(name, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        session_test(the_login_answers_the_dat_interrogation_itself),
        session_test(the_servers_clock_is_published_again_only_when_it_moves),
        session_test(the_cookie_is_repeated_from_20_ms_doubling),
        session_test(the_login_survives_the_loss_of_any_step),
        session_test(a_session_destroyed_by_a_doubled_login_is_begun_again),
        session_test(a_server_slower_than_the_first_repeat_is_reached_all_the_same),
        session_test(a_login_that_the_server_breaks_off_is_tried_twice_more),
        session_test(each_failure_of_the_login_names_its_cause_in_bounded_time),
        session_test(a_refusal_is_published_and_ends_the_session_at_once),
        session_test(a_lost_refusal_is_asked_for),
        session_test(other_dat_iterations_end_in_a_boot),
        session_test(an_account_in_use_is_tried_again_slowly),
        session_test(an_account_that_stays_in_use_is_given_up),
        session_test(a_client_that_is_thrown_out_never_comes_back),
        session_test(lesser_errors_and_strange_messages_leave_the_session_up),
        session_test(a_lost_last_action_goes_through_by_itself_within_a_second),
        session_test(a_lost_answer_comes_within_a_second),
        session_test(idle_keep_alives_are_numbered_and_their_clock_is_true),
        session_test(a_dead_link_times_out_whichever_way_it_is_dead),
        session_test(a_packet_that_never_gets_through_ends_the_session),
        session_test(the_account_is_spelt_as_the_server_spells_it),
        session_test(a_delete_names_the_position_in_the_servers_own_list),
        session_test(a_new_password_reaches_the_server_but_not_the_bus),
        session_test(leaving_logs_off_first_only_from_the_world),
        session_test(leaving_does_not_wait_for_a_dead_server),
        session_test(credentials_that_the_server_cannot_read_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
