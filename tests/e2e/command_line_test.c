// The commands that scripts rely on: their names, keys and exit codes, chained with no waits between them.
#include "tests/e2e/harness.h"

static void help_and_version_go_to_standard_output(void **state) {
    (void)state;
    assert_contains(arwic("companion", "--help"), "COMMAND...]");
    assert_contains(arwic("--help"), "inject FILE|-");
    assert_contains(arwic("help", "stop"), "Usage: arwic stop");
    assert_contains(arwic("dat", "--help"), "dat check");
    assert_contains(arwic("--help", "delete"), "Usage: arwic delete NAME... --yes");
    assert_string_equal(arwic("--version"), "arwic " ARWIC_VERSION "\n");
    assert_contains(arwic("manual", "man"), "arwic replay FILE.pcap [\\-\\-speed X]");
}

static void bash_completes_commands_options_and_choices(void **state) {
    (void)state;
    const char *script = textf(
        "%s\n"
        "try() { COMP_WORDS=(arwic \"$@\"); COMP_CWORD=$#;\n"
        "        _arwic arwic \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; echo \"${COMPREPLY[*]}\"; }\n"
        "try rest; try build p; try restart ''; try play --off; try ui --skin r",
        arwic("manual", "bash"));
    assert_string_equal(output_of(start_program(WORDS("bash"), script)),
                        "restart restore\npreview\nnetd statesvc uiproc\n--offline\nretail\n");
}

static void a_usage_error_exits_with_2(void **state) {
    (void)state;
    arwic_fails(2, "no command 'dance'", "dance");
    arwic_fails(2, "`build` needs one of: new", "build");
    arwic_fails(2, "exclude one another", "play", "--practice", "--offline");
    arwic_fails(2, "--account", "play", "--server", "127.0.0.1");
    arwic_fails(2, "world", "wait", "heaven");
    arwic_fails(2, "not an id", "abandon", "first");
    arwic_fails(2, "no field 'di'", "send", "pin_contract", "{\"di\": 1}");
    arwic_fails(2, "never given in JSON", "send", "login", "{\"password\": \"x\"}");
}

static void with_nothing_running_only_the_ledger_answers(void **state) {
    (void)state;
    arwic_fails(1, "not running (instance 'other')", "status", "--instance", "other");
    arwic_fails(1, "not running", "screenshot", in_home("x.png"));
    arwic_fails(1, "cannot name an instance", "contracts", "--instance", "../up");
    assert_string_equal(arwic("contracts", "--all", "--json"), "[]\n");
    assert_string_equal(arwic("stop"), "");
}

static void a_limit_on_file_size_is_an_error_and_no_signal(void **state) {
    (void)state;
    const char *programs[] = {arwic_path(), textf("%s", path_of_program("netd").text),
                              textf("%s", path_of_program("uiproc").text)};
    const char *const *calls[] = {WORDS("settings", "skin", "retail"),
                                  WORDS("--decode", "nowhere.pcap", NULL),
                                  WORDS("--screenshot", "x.png", NULL)};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        const char *const *limited = WORDS("sh", "-c", "ulimit -f 0; exec \"$@\"", "sh", programs[i],
                                           calls[i][0], calls[i][1], calls[i][2]);
        assert_int_equal(finish(start_program(limited, NULL)).status, 1);
    }
}

static void a_running_instance_names_game_data_in_a_latin_1_folder(void **state) {
    (void)state;
    const char *folder = in_home("vid\xE9o");
    output_of(start_program(WORDS("cp", "-r", textf("%s", path_of_sample_data().text), folder), NULL));
    arwic("play", "--practice", "--headless", "--detach", "--dat-dir", folder);
    create_and_enter("Wren");
    arwic("use", "Contract for the Beacon");
    assert_string_equal(text_at(arwic_json("contracts", "--json"), "0.name"), "Light the Beacon");
}

static const char *only_status(void) {
    json_t *contracts = arwic_json("contracts", "--json");
    assert_int_equal(json_array_size(contracts), 1);
    return text_at(contracts, "0.status");
}

static void a_quest_is_played_from_start_to_ledger(void **state) {
    (void)state;
    play_practice();
    arwic_fails(1, "no character is in the world", "use", "Warden Maren");
    create_and_enter("Wren");
    assert_string_equal(text_at(arwic_json("status", "--json"), "phase"), "world");
    assert_contains(arwic("use", "warden"), "(yes or no)");
    arwic("answer", "yes");
    assert_string_equal(only_status(), "In Progress");
    for (int bucket = 1; bucket <= 3; bucket++) {
        arwic("use", "Village", "Well");
        assert_string_equal(only_status(), textf("%d/3 Buckets drawn", bucket));
    }
    arwic("use", "Warden Maren");
    assert_contains(only_status(), "to Repeat");
    arwic("stop");

    json_t *ledger = arwic_json("contracts", "--all", "--json");
    assert_int_equal(json_object_size(json_at(ledger, "0")), 14);
    assert_true(number_at(ledger, "0.id") == 1 && number_at(ledger, "0.stage") == 3);
    assert_string_equal(text_at(ledger, "0.contact"), "Warden Maren");
    assert_contains(arwic("contracts", "--all", "--csv"),
                    "server,character,id,name,stage,status,contact,contact_location,quest_location,timed,"
                    "account,held,seen_at,ready_at\n"
                    "Practice realm,Wren,1,Water for the Garden,3,");

    play_practice();
    arwic("enter", "wren");
    assert_int_equal(number_at(arwic_json("contracts", "--json"), "0.stage"), 3);
}

static void items_are_used_and_given_and_contracts_abandoned(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Wren");
    assert_contains(arwic("nearby"), "Ferryman Col");
    arwic_fails(1, "could be", "use", "Hen");
    arwic_fails(1, "whole name", "give", "App", "Warden Maren");
    assert_int_equal(arwic_try("give", "Apple", "Warden Maren").status, 1);
    assert_contains(arwic("inventory", "--json"), "\"Apple\"");

    arwic("use", "Contract for the Beacon");
    assert_int_equal(number_at(arwic_json("contracts", "--json"), "0.id"), 5);
    arwic("abandon", "5");
    assert_string_equal(arwic("contracts", "--json"), "[]\n");

    arwic("use", "Baker Tilly");
    arwic("answer", "yes");
    arwic("give", "Warm Loaf", "Ferryman Col");
    assert_int_equal(number_at(arwic_json("contracts", "--json"), "0.stage"), 3);
    assert_contains(arwic("say", "Good", "morning"), "Good morning");
    assert_contains(arwic("chat", "--json"), "Good morning");

    arwic("use", "Portal to Beacon Hill");
    assert_contains(arwic("nearby"), "Keeper Ysolde");
}

static bool is_deleting(void) {
    return json_is_true(json_at(arwic_json("characters", "--json"), "0.deleting"));
}

static void a_character_is_deleted_and_restored(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Wren");
    arwic("logoff");
    arwic_fails(2, "--yes", "delete", "Wren");
    arwic_fails(1, "Robin", "delete", "Robin", "--yes");
    assert_false(is_deleting());
    arwic("delete", "Wren", "--yes");
    assert_true(is_deleting());
    assert_int_equal(arwic_try("enter", "Wren").status, 1);
    arwic("restore", "Wren");
    assert_false(is_deleting());
    arwic("enter", "Wren");
}

static void a_full_tracker_leaves_nothing_to_the_next_character(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Busy");
    arwic("say", "@contracts 101");
    await_state(s->contracts.count == 100);
    eventually(strstr(arwic("chat"), "the maximum of 100 contracts"));
    arwic("logoff");
    arwic("enter", "Busy");
    assert_int_equal(json_array_size(arwic_json("contracts", "--json")), 100);
    arwic("logoff");
    create_and_enter("Idle");
    assert_string_equal(arwic("contracts", "--json"), "[]\n");
    assert_int_equal(json_array_size(arwic_json("contracts", "--all", "--json")), 100);
}

static void a_servers_text_cannot_reach_the_terminal(void **state) {
    (void)state;
    play_offline();
    inject_lines(
        "{\"type\": \"character_list\", \"characters\": [{\"id\": 1, \"name\": \"A\\u001b[2J\\u009b\"}]}");
    assert_contains(arwic("characters"), "A?[2J?");
    inject_lines("{\"type\": \"contract_update\", \"id\": 1}\n"
                 "{\"type\": \"system_chat\", \"text\": \"one\\u001b]0;x\\u0007\\ntwo\"}");
    assert_string_equal(arwic("chat"), "one?]0;x?\n  two\n");
    assert_null(strpbrk(arwic("state"), "\033\007"));
}

static void a_setting_reaches_the_next_start(void **state) {
    (void)state;
    arwic("settings", "unspent_credits", "ask");
    arwic("settings", "dat_dir", test_data("fixture").text);
    arwic_fails(1, "modern", "settings", "skin", "shiny");
    play_offline();
    assert_true(latest_state()->setup->ask_unspent_credits);
    assert_contains(latest_state()->connection->dat_dir, "/fixture");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(help_and_version_go_to_standard_output),
        e2e_test(bash_completes_commands_options_and_choices),
        e2e_test(a_usage_error_exits_with_2),
        e2e_test(with_nothing_running_only_the_ledger_answers),
        e2e_test(a_limit_on_file_size_is_an_error_and_no_signal),
        e2e_test(a_running_instance_names_game_data_in_a_latin_1_folder),
        e2e_test(a_quest_is_played_from_start_to_ledger),
        e2e_test(items_are_used_and_given_and_contracts_abandoned),
        e2e_test(a_character_is_deleted_and_restored),
        e2e_test(a_full_tracker_leaves_nothing_to_the_next_character),
        e2e_test(a_servers_text_cannot_reach_the_terminal),
        e2e_test(a_setting_reaches_the_next_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
