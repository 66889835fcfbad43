// The quest log's commands, on a capture of ACE, on the practice realm, and with nothing running.
#include "tests/e2e/harness.h"

static json_t *only_row(json_t *rows) {
    require(json_array_size(rows) == 1);
    return json_array_get(rows, 0);
}

static void a_replayed_answer_gives_flags_and_the_catalogue_and_is_not_saved(void **state) {
    (void)state;
    arwic("play", "--headless", "--detach", "--dat-dir", test_data("ace-quests").text);
    arwic("replay", test_data("ace-quests/13_myquests.pcap").text);
    assert_int_equal(json_array_size(arwic_json("quests", "--json")), 10);
    json_t *wait = only_row(arwic_json("quests", "--json", "--search", "pestwait"));
    assert_int_equal(number_at(wait, "changed_at"), 1798902143);
    assert_int_equal(number_at(wait, "ready_at"), 1798902143 + 36000);
    assert_true(json_is_null(json_at(arwic_json("quests", "--json", "--search", "oncewait"), "0.ready_at")));
    assert_contains(arwic("quests", "--csv"),
                    "\nfavour owed,A name with a space,-2,1798902143,1798902143,,,no\n");

    json_t *once = only_row(arwic_json("contracts", "--catalog", "--json", "--search", "#303"));
    assert_true(number_at(once, "stage") == 3 && json_is_false(json_at(once, "held")));
    assert_true(json_is_null(
        json_at(arwic_json("contracts", "--catalog", "--json", "--search", "#1000"), "0.stage")));
    assert_string_equal(arwic("quests", "--all", "--json"), "[]\n");
}

static void replay_flags_until(const char *record) {
    arwic("replay", test_data("ace-quests/13_myquests.pcap").text, "--until", record);
}

static json_t *stage_of_once_only(void) {
    return json_at(arwic_json("contracts", "--catalog", "--json", "--search", "#303"), "0.stage");
}

// Records 208 and 209 hold one list, with a wait of 20 hours that has just begun; 211 and 212 hold the next.
static void a_list_that_a_replay_cuts_erases_nothing_and_waits_are_on_its_clock(void **state) {
    (void)state;
    arwic("play", "--headless", "--detach", "--dat-dir", test_data("ace-quests").text);
    replay_flags_until("211");
    assert_int_equal(json_array_size(arwic_json("quests", "--json")), 10);
    replay_flags_until("209");
    assert_int_equal(json_integer_value(stage_of_once_only()), 3);
    assert_contains(arwic("quests", "--search", "pestwait"), "Ready in 19h 5");
}

static void the_catalogue_waits_for_the_end_of_an_injected_list(void **state) {
    (void)state;
    arwic("play", "--headless", "--detach", "--dat-dir", test_data("ace-quests").text);
    replay_flags_until("163");
    file_path answer = scratch_file(
        "answer.jsonl", "{\"type\": \"talk_sent\", \"text\": \"@myquests\"}\n"
                        "{\"type\": \"system_chat\", \"text\": \"oncewait - 1 solves (100)\\\"\\\" 1 0\"}\n"
                        "{\"type\": \"system_chat\", \"text\": \"lost - 1 solves (100)\"}\n");
    arwic("inject", answer.text);
    assert_int_equal(json_array_size(arwic_json("quests", "--json")), 2);
    assert_contains(arwic("quests", "--search", "lost"), "Unknown");
    assert_int_equal(json_integer_value(stage_of_once_only()), 3);
}

static void a_finished_quest_stays_in_the_log_after_its_contract_is_dropped(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Wren");
    assert_contains(arwic_try("quests").err, "has no quest flags");
    arwic("use", "Baker Tilly");
    arwic("answer", "yes");
    arwic("give", "Warm Loaf", "Ferryman Col");
    arwic("abandon", "3");
    assert_contains(arwic("quests", "--ask"), "sample3wait");
    arwic("stop");

    json_t *row = only_row(arwic_json("contracts", "--all", "--json"));
    assert_true(number_at(row, "id") == 3 && number_at(row, "stage") == 3 &&
                json_is_false(json_at(row, "held")));
    assert_in_range(number_at(row, "ready_at") - number_at(row, "seen_at"), 3600 - WAIT_TIMEOUT, 3601);
    assert_string_equal(text_at(only_row(arwic_json("history", "--json")), "name"), "Bread While It Is Hot");
    assert_contains(arwic_try("contracts", "--all", "--ready").err, "Bread While It Is Hot, for Wren");

    arwic("favourite", "runaway", "hens");
    assert_int_equal(number_at(only_row(arwic_json("contracts", "--all", "--ready", "--json")), "id"), 2);
    arwic("quests", "import", scratch_file("quests.csv", "QuestFlag,Quest\nSample3Wait,=Bread\n").text);
    assert_contains(arwic("quests", "--all", "--csv", "--server", "practice realm"), ",\"'=Bread\",");
    arwic("timers", "add", "Key", "20h", "--character", "wren");
    assert_string_equal(text_at(only_row(arwic_json("timers", "--json")), "character"), "Wren");
}

static void quests_says_when_the_server_has_the_command_off(void **state) {
    (void)state;
    play_server(start_realm(WORDS("--no-myquests")), "ann", "secret");
    create_and_enter("Wren");
    outcome listed = arwic_try("quests", "--json");
    assert_int_equal(listed.status, 0);
    assert_string_equal(listed.out, "[]\n");
    assert_contains(listed.err, "turned off");
}

static void timers_are_changed_with_nothing_running(void **state) {
    (void)state;
    arwic("timers", "add", "Casino key", "1d", "2h");
    json_t *timer = only_row(arwic_json("timers", "--json"));
    assert_in_range(number_at(timer, "ready_at") - number_at(timer, "seen_at"), 93600 - WAIT_TIMEOUT, 93601);
    arwic("timers", "rename", "casino key", "Golden", "key");
    assert_contains(arwic("timers"), "Golden key");
    arwic_fails(1, "no character named Nobody", "timers", "add", "Tea", "5m", "--character", "Nobody");
    arwic_fails(1, "control characters", "timers", "add", "\033[2J", "5m");
    assert_contains(arwic_try("timers", "add", "Tea", "5").err, "give its units");
    arwic("timers", "remove", "1");
    arwic_fails(1, "no timer 1", "timers", "remove", "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(a_replayed_answer_gives_flags_and_the_catalogue_and_is_not_saved),
        e2e_test(a_list_that_a_replay_cuts_erases_nothing_and_waits_are_on_its_clock),
        e2e_test(the_catalogue_waits_for_the_end_of_an_injected_list),
        e2e_test(a_finished_quest_stays_in_the_log_after_its_contract_is_dropped),
        e2e_test(quests_says_when_the_server_has_the_command_off),
        e2e_test(timers_are_changed_with_nothing_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
