// A recording gives one state and one picture, and says when a line of it does nothing.
#include "tests/e2e/compare.h"
#include "tests/e2e/harness.h"

static const char *file_of(const char *name, const char *lines) {
    return textf("%s", scratch_file(name, lines).text);
}

static void a_line_that_is_refused_or_ignored_is_named(void **state) {
    (void)state;
    play_offline();
    arwic_fails(1, "refused.jsonl: line 3: pin_contract was refused: ", "inject",
                file_of("refused.jsonl", "{\"type\":\"snapshot\"}\n"
                                         "{\"type\":\"contract_update\",\"id\":1,\"stage\":6}\n"
                                         "{\"type\":\"pin_contract\",\"id\":2}\n"
                                         "{\"type\":\"set_name\",\"name\":\"x\"}\n"));
    arwic_fails(1, "line 3: tell was ignored: nothing takes it while the phase is `select`", "inject",
                file_of("lost.jsonl", "{\"type\":\"snapshot\"}\n"
                                      "{\"type\":\"character_list\",\"slots\":11}\n"
                                      "{\"type\":\"tell\",\"speaker\":\"Maren\",\"text\":\"lost\"}\n"));
    arwic_fails(1, "line 2 works the window", "inject",
                file_of("click.jsonl", "{\"type\":\"snapshot\"}\n{\"click\":\"LOGIN_CONNECT\"}\n"));

    outcome recorded =
        arwic_try("inject", file_of("recorded.jsonl", "{\"type\":\"recording\"}\n"
                                                      "{\"type\":\"tell\",\"at\":1,\"text\":\"early\"}\n"
                                                      "{\"type\":\"contract_update\",\"at\":2,\"id\":1}\n"
                                                      "{\"type\":\"pin_contract\",\"at\":3,\"id\":2}\n"));
    assert_int_equal(recorded.status, 0);
    assert_contains(recorded.err, "did not play as it was recorded: line 4");
}

// The first wait ends between two lines, the second is replaced before it ends, and the third outlasts them.
static const char WAITS[] =
    "{\"type\":\"snapshot\",\"at\":100,\"connection\":{\"generation\":1}}\n"
    "{\"type\":\"contract_update\",\"at\":100,\"id\":1,\"stage\":3,\"repeats_in\":20}\n"
    "{\"type\":\"contract_update\",\"at\":100,\"id\":2,\"stage\":3,\"repeats_in\":40}\n"
    "{\"type\":\"contract_update\",\"at\":130,\"id\":2,\"stage\":3,\"repeats_in\":900}\n"
    "{\"type\":\"tick\",\"at\":160}\n";

static void assert_waits_played(seconds began) {
    const app_state *s = latest_state();
    seconds first = s->contracts.rows[0]->arrived;
    assert_true(first + 60 >= began && first + 60 <= clock_now());
    assert_int_equal(s->toasts.count, 1);
    assert_true(fabs(s->toasts.rows[0]->raised - first - 20) < 1e-3);
    assert_true(fabs(s->contracts.rows[1]->arrived - first - 30) < 1e-3);
}

static void every_speed_and_every_split_gives_the_same_state(void **state) {
    (void)state;
    const char *file = file_of("waits.jsonl", WAITS);
    play_offline();
    seconds began = clock_now();
    arwic("inject", file);
    assert_waits_played(began);
    json_t *at_once = arwic_json("state");

    began = clock_now();
    arwic("inject", file, "--speed", "40");
    assert_waits_played(began + 1.5);
    assert_same_state(at_once, arwic_json("state"), WORDS("none"));

    arwic("inject", file, "--until", "2");
    assert_int_equal(latest_state()->contracts.count, 1);
    began = clock_now();
    arwic("inject", file, "--until", "3");
    arwic("inject", file, "--from", "4");
    const app_state *s = latest_state();
    seconds apart = s->contracts.rows[1]->arrived - s->contracts.rows[0]->arrived;
    assert_true(apart >= 30 && apart <= 30 + clock_now() - began);
    arwic_fails(1, "no event or command among those lines", "inject", file, "--from", "9");
}

static void a_slow_injection_lets_no_wait_end_early(void **state) {
    (void)state;
    play_offline();
    arwic("inject", "--speed", "0.1",
          file_of("slow.jsonl",
                  "{\"type\":\"contract_update\",\"at\":1,\"id\":1,\"stage\":3,\"repeats_in\":0.12}\n"
                  "{\"type\":\"contract_update\",\"at\":1.1,\"id\":1,\"stage\":6}\n"));
    assert_int_equal(latest_state()->toasts.count, 0);
}

static bool same_bytes(const char *a, const char *b) {
    return finish(start_program(WORDS("cmp", a, b), NULL)).status == 0;
}

static void a_recording_ended_by_stop_shows_the_same_picture_on_any_account(void **state) {
    (void)state;
    const char *quest = in_home("quest.jsonl");
    play_practice();
    process recorder = arwic_start("record", quest);
    await_text(recorder.err_path, "Recording");
    create_and_enter("Wren");
    arwic("use", "Warden Maren");
    arwic("answer", "yes");
    await_state(s->contracts.count == 1);
    arwic("stop");
    output_of(recorder);

    const char *login =
        file_of("login.jsonl", "{\"type\":\"snapshot\"}\n{\"type\":\"show_ledger\",\"open\":true}\n");
    const char *const files[] = {quest, login};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        arwic("screenshot", in_home("own.png"), "--recording", files[i], "--elements", in_home("shown.json"));
        assert_int_equal(strstr(contents_of(in_home("shown.json")), "Wren") != NULL, files[i] == quest);
        output_of(
            start_program(WORDS("env", "TZ=OTHER-9", textf("XDG_DATA_HOME=%s", in_home("other")),
                                arwic_path(), "screenshot", in_home("other.png"), "--recording", files[i]),
                          NULL));
        assert_true(same_bytes(in_home("own.png"), in_home("other.png")));
    }
    arwic("screenshot", in_home("early.png"), "--recording", login, "--until", "1");
    assert_false(same_bytes(in_home("own.png"), in_home("early.png")));

    setenv("ARWIC_INSTANCE", "copy", 1);
    play_offline();
    assert_string_equal(arwic_try("inject", quest).err, "");
    assert_string_equal(latest_state()->connection->character_name, "Wren");
    assert_string_equal(latest_state()->connection->error, "");
    arwic("inject", quest, "--to-end");
    assert_int_equal(latest_state()->connection->phase, PHASE_LOGIN);
}

static void a_save_after_the_stop_does_not_hide_it_but_a_new_netd_does(void **state) {
    (void)state;
    const char *stopped = "{\"type\":\"recording\",\"version\":1}\n"
                          "{\"type\":\"snapshot\",\"at\":1,\"connection\":{\"phase\":\"world\"}}\n"
                          "{\"type\":\"disconnected\",\"at\":2,\"reason\":\"(netd) was stopped\"}\n"
                          "{\"type\":\"file_saved\",\"at\":3}\n";
    play_offline();
    arwic("inject", file_of("stopped.jsonl", stopped));
    assert_int_equal(latest_state()->connection->phase, PHASE_WORLD);
    arwic("inject", file_of("restarted.jsonl", textf("%s{\"type\":\"netd_restarted\",\"at\":4}\n", stopped)));
    assert_int_equal(latest_state()->connection->phase, PHASE_LOGIN);
}

static void what_state_prints_can_be_injected(void **state) {
    (void)state;
    play_offline();
    arwic("inject", test_data("recordings/full-tracker.jsonl").text);
    const char *printed = arwic("state");
    inject_lines("{\"type\": \"snapshot\"}");
    inject_lines(printed);
    assert_same_state(json_of(printed), arwic_json("state"), WORDS("none"));
}

static void messages_lists_types_and_fields(void **state) {
    (void)state;
    assert_contains(arwic("messages"), "pin_contract");
    assert_string_equal(text_at(arwic_json("messages", "contract_update", "--json"), "0.field"), "id");
    assert_contains(arwic("messages", "snapshot"), "contracts[].stage");
    arwic_fails(2, "there are contract_", "messages", "contract_updat");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(a_line_that_is_refused_or_ignored_is_named),
        e2e_test(every_speed_and_every_split_gives_the_same_state),
        e2e_test(a_slow_injection_lets_no_wait_end_early),
        e2e_test(a_recording_ended_by_stop_shows_the_same_picture_on_any_account),
        e2e_test(a_save_after_the_stop_does_not_hide_it_but_a_new_netd_does),
        e2e_test(what_state_prints_can_be_injected),
        e2e_test(messages_lists_types_and_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
