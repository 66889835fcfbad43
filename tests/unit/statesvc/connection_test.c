// Logging in and out, the roster, generations and taint.
#include "rig.h"

#define NOW (rig->state->connection)

static void a_login_carries_the_datas_iterations(void **state) {
    (void)state;
    expect_refusal(command_of(login, .address = "a", .account = "ann", .dat_dir = "/nowhere"),
                   REFUSAL_NO_DATA, "/nowhere");
    expect_refusal(command_of(login, .address = "a", .account = "Zoë"), REFUSAL_INVALID, "ASCII");
    expect_refusal(command_of(login, .address = "a", .account = "ann:hunter2"), REFUSAL_INVALID,
                   "NAME:PASSWORD");
    live(login_to_fixture());
    const connect_request *connect = expect_request(REQUEST_connect)->connect;
    assert_string_equal(connect->password, "hunter2");
    assert_true(connect->portal_iteration == 12 && connect->language_iteration == 7 &&
                connect->cell_iteration == 982);
    assert_string_equal(NOW->server, "example.net");
    expect_refusal(login_to_fixture(), REFUSAL_WRONG_PHASE, "connecting");
}

static void character_select_waits_for_the_verdict_on_the_data(void **state) {
    (void)state;
    for (int answered = 0; answered < 2; answered++) {
        live(login_to_fixture());
        live(event_of(connecting, 0));
        live(event_of(dats_queried, 0));
        live(event_of(character_list, .slots = 11));
        pass_time(9);
        assert_int_equal(NOW->phase, PHASE_CONNECTING);
        if (answered)
            live(event_of(dats_accepted, 0));
        else
            pass_time(2);
        assert_int_equal(NOW->phase, PHASE_SELECT);
        live(command_of(logout, 0));
    }
}

static void each_ending_names_its_cause(void **state) {
    (void)state;
    const struct {
        const message *event;
        const char *text;
    } rows[] = {
        {event_of(booted, .reason = " because the password was not correct"),
         "refused the login because the password was not correct. Check"},
        {event_of(booted, .reason = " because your DAT files are incomplete"),
         "portal iteration 12 and language iteration 7"},
        {event_of(banned, .seconds_left = 10799, .reason = " - test ban"), "2h 59m 59s - test ban"},
        {event_of(patch_offered, 0), "does not support"},
        {event_of(character_error, .code = 1), "still connected"},
        {event_of(character_error, .code = 21), "full or closed"},
        {event_of(disconnected, .reason = "No answer."), "No answer."},
        {event_of(netd_restarted, 0), "netd"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        live(login_to_fixture());
        live(event_of(connecting, 0));
        live(rows[i].event);
        live(event_of(disconnected, .reason = ""));
        assert_true(NOW->phase == PHASE_LOGIN && !NOW->live);
        assert_contains(NOW->error, rows[i].text);
    }
}

static void the_last_connections_end_does_not_end_the_next(void **state) {
    (void)state;
    reach_select();
    live(command_of(logout, 0));
    expect_request(REQUEST_disconnect);
    live(login_to_fixture());
    live(event_of(disconnected, .reason = ""));
    live(event_of(connecting, 0));
    assert_int_equal(NOW->phase, PHASE_CONNECTING);
}

static void entering_resets_on_the_request_and_completes_on_arrival(void **state) {
    (void)state;
    reach_select();
    uint32_t generation = NOW->generation;
    expect_refusal(command_of(enter, .name = "Bram"), REFUSAL_INVALID, "being deleted");
    expect_refusal(command_of(enter, .name = "Cyd"), REFUSAL_NOT_FOUND, "'Cyd'");
    live(command_of(enter, .name = "aria"));
    live(expect_request(EVENT_enter_request_sent));
    live(event_of(enter_ready, 0));
    const message *sent = expect_request(EVENT_enter_sent);
    assert_int_equal(sent->enter_sent->id, ARIA);
    live(sent);
    live(event_of(contract_table, .contracts = {&(tracker){.id = 189, .stage = 2}, 1}));
    arrive(ARIA);
    assert_true(expect_request(EVENT_login_complete_sent)->serial > sent->serial);
    assert_true(NOW->phase == PHASE_WORLD && NOW->generation == generation + 1 &&
                rig->state->contracts.count == 1);

    assert_false(rig->state->player->settled);
    pass_time(4); // and the server never answers the arrival
    assert_true(rig->state->player->settled);

    message old = *command_of(abandon, .id = 189, .confirmed = true);
    old.generation = generation;
    expect_refusal(&old, REFUSAL_STALE, "earlier");
    live(command_of(logoff, 0));
    live(event_of(logged_off, 0));
    assert_true(NOW->phase == PHASE_SELECT && NOW->generation == generation + 2 &&
                rig->state->contracts.count == 0);
}

static void a_refused_entry_returns_to_character_select(void **state) {
    (void)state;
    reach_select();
    live(command_of(enter, .id = ARIA));
    live(event_of(character_error, .code = 13));
    assert_int_equal(NOW->phase, PHASE_SELECT);
    assert_contains(rig->state->dialog->text, "still in the world");
    assert_int_equal(rig->state->roster->characters.count, 2);
}

static void deleting_needs_the_name_typed(void **state) {
    (void)state;
    reach_select();
    live(command_of(delete_character, .id = ARIA));
    expect_refusal(command_of(close_dialog, .yes = true, .text = "Bram"), REFUSAL_INVALID, "Aria");
    live(command_of(close_dialog, .yes = true, .text = "aria"));
    assert_int_equal(expect_request(EVENT_delete_sent)->delete_sent->id, ARIA);
    assert_int_equal(rig->state->dialog->kind, DIALOG_NONE);
    expect_refusal(command_of(enter, .id = ARIA), REFUSAL_BUSY, "delete");
    live(event_of(netd_restarted, 0));
    assert_contains(NOW->error, "delete: outcome unknown");
}

static void a_restore_is_answered_refused_or_timed_out(void **state) {
    (void)state;
    reach_select();
    live(command_of(restore_character, .name = "Bram"));
    live(event_of(character_answer, .code = 3));
    assert_contains(NOW->error, "taken its name");
    live(command_of(restore_character, .id = BRAM));
    pass_time(21);
    assert_contains(NOW->error, "did not answer");
    live(command_of(restore_character, .id = BRAM));
    live(event_of(character_answer, .code = 1, .id = BRAM, .name = "Bram"));
    assert_true(NOW->phase == PHASE_SELECT && NOW->pending == PENDING_NONE &&
                !rig->state->roster->characters.items[1].greyed);
}

static void a_made_up_roster_cannot_delete_a_real_character(void **state) {
    (void)state;
    reach_select();
    injected(event_of(character_list, .characters = {&(character){ARIA, "Spare"}, 1}, .slots = 11));
    expect_refusal(command_of(delete_character, .name = "Spare", .confirmed = true), REFUSAL_TAINTED,
                   "log in again");
    injected(command_of(delete_character, .id = ARIA, .confirmed = true));
    pass_time(100);
    injected(event_of(enter_request_sent, 0));
    pass_time(100);
    injected(command_of(logout, 0));
    injected(login_to_fixture());
    pass_time(1);
    assert_null(take_request());

    live(command_of(logout, 0));
    live(login_to_fixture());
    assert_false(NOW->tainted);
}

static void offline_a_lone_event_implies_the_world_and_nothing_is_sent(void **state) {
    (void)state;
    injected(event_of(contract_update, .id = 1, .stage = 2));
    assert_true(NOW->phase == PHASE_WORLD && !NOW->tainted && rig->state->contracts.count == 1);
    expect_refusal(command_of(abandon, .id = 1, .confirmed = true), REFUSAL_OFFLINE, "no server");
    injected(event_of(logoff_sent, 0));
    pass_time(100);
    assert_int_equal(NOW->pending, PENDING_LOGOFF);
    injected(event_of(booted, .reason = " because"));
    feed_as(ORIGIN_REPLAYED, event_of(system_chat, .text = "a straggler"));
    assert_int_equal(NOW->phase, PHASE_LOGIN);
    assert_null(take_request());
}

static void a_capture_replaces_the_state_only_once_it_yields_an_event(void **state) {
    (void)state;
    injected(event_of(contract_update, .id = 1, .stage = 2));
    live(command_of(replay, .path = "/not/a/capture"));
    feed_as(ORIGIN_REPLAYED, event_of(replay_finished, .error = "no such file"));
    assert_int_equal(rig->state->contracts.count, 1);
    live(command_of(replay, .path = "/a/capture"));
    feed_as(ORIGIN_REPLAYED, event_of(replay_started, 0));
    feed_as(ORIGIN_REPLAYED, event_of(system_chat, .text = "one"));
    feed_as(ORIGIN_REPLAYED, event_of(system_chat, .text = "two"));
    assert_true(rig->state->contracts.count == 0 && rig->state->chat.count == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_login_carries_the_datas_iterations),
        rig_test(character_select_waits_for_the_verdict_on_the_data),
        rig_test(each_ending_names_its_cause),
        rig_test(the_last_connections_end_does_not_end_the_next),
        rig_test(entering_resets_on_the_request_and_completes_on_arrival),
        rig_test(a_refused_entry_returns_to_character_select),
        rig_test(a_capture_replaces_the_state_only_once_it_yields_an_event),
        rig_test(deleting_needs_the_name_typed),
        rig_test(a_restore_is_answered_refused_or_timed_out),
        rig_test(a_made_up_roster_cannot_delete_a_real_character),
        rig_test(offline_a_lone_event_implies_the_world_and_nothing_is_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
