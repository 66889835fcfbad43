// `arwic refresh` and remembered passwords, against practice realms and a real keyring.
#include <signal.h>
#include <stdlib.h>

#include "tests/e2e/keyring.h"
#include "tests/e2e/window.h"

enum { MAX_ROWS = 8 };

static const char PASSWORD[] = "Kx7-never-on-disk";

static const char *sample_data(void) { return textf("%s", path_of_sample_data().text); }

static void log_off(void) {
    arwic("logoff");
    arwic("wait", "select");
}

static void create_all(const char *const *names) {
    for (; *names; names++) {
        create_and_enter(*names);
        log_off();
    }
}

static process start_login(const char *verb, const char *address, const char *account, const char *password) {
    setenv("ARWIC_PASSWORD", password, 1);
    bool starts = strcmp(verb, "play") == 0;
    process p = arwic_start(verb, "--server", address, "--account", account, "--dat-dir", sample_data(),
                            "--remember-password", starts ? "--headless" : NULL, "--detach");
    unsetenv("ARWIC_PASSWORD");
    return p;
}

// Leaves the instance at character select.
static void play_remembered(const char *address, const char *account, const char *const *names) {
    output_of(start_login("play", address, account, PASSWORD));
    arwic("wait", "select");
    create_all(names);
}

// Ann has Alder and Aspen, and Bob has Birch. Nothing is left running.
static const char *make_two_accounts(const char *const *realm_options) {
    start_keyring();
    const char *address = start_realm(realm_options);
    play_remembered(address, "ann", WORDS("Alder", "Aspen"));
    arwic("stop");
    play_remembered(address, "bob", WORDS("Birch"));
    arwic("stop");
    return address;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// In order of name, as the server's order depends on who played last.
static const char *describe_outcomes(const char *json) {
    const char *lines[MAX_ROWS];
    json_t *rows = json_of(json);
    size_t count = json_array_size(rows);
    require(count <= MAX_ROWS);
    for (size_t i = 0; i < count; i++) {
        json_t *row = json_array_get(rows, i);
        const char *name = text_at(row, *text_at(row, "character") ? "character" : "account");
        lines[i] = textf("%s %s", name, text_at(row, "outcome"));
    }
    qsort(lines, count, sizeof *lines, by_text);
    const char *all = "";
    for (size_t i = 0; i < count; i++) all = textf("%s%s%s", all, i ? ", " : "", lines[i]);
    return all;
}

static void assert_in_world_as(const char *name) {
    const connection_state *c = latest_state()->connection;
    assert_int_equal(c->phase, PHASE_WORLD);
    assert_string_equal(c->character_name, name);
}

static void assert_password_is_in_no_file(void) {
    outcome found =
        finish(start_program(WORDS("grep", "-rlaF", "--devices=skip", PASSWORD, in_home(".")), NULL));
    assert_string_equal(found.out, "");
    assert_int_equal(found.status, 1);
}

static void each_character_is_visited_and_the_player_is_put_back(void **state) {
    (void)state;
    play_practice();
    create_all(WORDS("Alder", "Gone"));
    arwic("delete", "Gone", "--yes");
    create_and_enter("Cedar");
    outcome done = arwic_try("refresh", "--json");
    assert_int_equal(done.status, 0);
    assert_contains(done.err, "throws out any other client");
    assert_contains(done.err, "Cedar will be logged off");
    const char *outcomes = describe_outcomes(done.out);
    assert_contains(outcomes, "Alder refreshed");
    assert_contains(outcomes, "Gone skipped");
    assert_contains(outcomes, "Cedar refreshed");
    assert_in_world_as("Cedar");
    assert_int_equal(latest_state()->refresh->status, REFRESH_IDLE);
}

static void all_accounts_are_refreshed_into_the_ledger_with_nothing_running(void **state) {
    (void)state;
    start_keyring();
    const char *address = start_realm(NULL);
    play_remembered(address, "ann", WORDS("Alder", "Aspen"));
    arwic("stop");
    play_remembered(address, "bob", WORDS(NULL));
    arwic("stop");

    // Birch takes a contract on another computer.
    const char *data_home = textf("%s", getenv("XDG_DATA_HOME"));
    setenv("XDG_DATA_HOME", in_home("elsewhere"), 1);
    play_server(address, "bob", PASSWORD);
    create_and_enter("Birch");
    arwic("use", "Warden Maren");
    arwic("answer", "yes");
    eventually(json_array_size(arwic_json("contracts", "--json")));
    log_off();
    arwic("stop");
    setenv("XDG_DATA_HOME", data_home, 1);
    assert_int_equal(json_array_size(arwic_json("contracts", "--all", "--json")), 0);

    play_practice();
    create_all(WORDS("Pine"));
    arwic("stop");
    assert_string_equal(describe_outcomes(arwic("refresh", "--all", "--json")),
                        "Alder refreshed, Aspen refreshed, Birch refreshed, Pine refreshed");
    assert_string_equal(text_at(arwic_json("contracts", "--all", "--json"), "0.character"), "Birch");
    assert_password_is_in_no_file();
}

static void it_goes_on_past_a_character_and_an_account_that_fail(void **state) {
    (void)state;
    const char *const *shared = WORDS("--save", in_home("realm.json"));
    const char *address = make_two_accounts(shared);
    const char *second_realm = start_realm(NULL);
    play_remembered(second_realm, "cat", WORDS(NULL));
    arwic("stop");
    // The keyring's password for Cat is then a wrong one.
    output_of(start_program(WORDS("secret-tool", "store", "--label=Cat", "xdg:schema", "arwic.Password",
                                  "server", second_realm, "account", "cat"),
                            "wrong"));

    // Alder is deleted behind the back of a session that has had its list.
    play_server(address, "ann", PASSWORD);
    arwic("wait", "select");
    setenv("ARWIC_INSTANCE", "other", 1);
    play_server(start_realm(shared), "ann", PASSWORD);
    arwic("delete", "Alder", "--yes");
    arwic("stop");
    unsetenv("ARWIC_INSTANCE");

    outcome done = arwic_try("refresh", "--all");
    assert_int_equal(done.status, 1);
    assert_contains(done.out, "failed. The character is being deleted");
    assert_contains(done.out, "Check the account name and the password");
    assert_contains(done.err, "Refreshed 2 characters; 1 account and 1 character failed.");
    const app_state *s = latest_state();
    assert_int_equal(s->connection->phase, PHASE_SELECT);
    assert_string_equal(s->connection->account, "ann");
    assert_int_equal(s->dialog->kind, DIALOG_NONE);
    assert_password_is_in_no_file();
}

// A logoff is held for long enough to act in.
static process start_slow_refresh(void) {
    start_keyring();
    play_remembered(start_realm(WORDS("--logoff-wait", "2")), "ann", WORDS("Alder", "Aspen"));
    create_and_enter("Cedar");
    process refresh = arwic_start("refresh", "--json");
    await_state(s->refresh->step == REFRESH_STEP_LOGGING_OFF);
    return refresh;
}

static void assert_slow_refresh_succeeds(process refresh) {
    assert_string_equal(describe_outcomes(output_of(refresh)),
                        "Alder refreshed, Aspen refreshed, Cedar refreshed");
    assert_in_world_as("Cedar");
}

static void an_interrupt_cancels_it_and_puts_the_player_back(void **state) {
    (void)state;
    process refresh = start_slow_refresh();
    send_signal(refresh.pid, SIGINT);
    outcome done = finish(refresh);
    assert_int_equal(done.status, 1);
    assert_contains(describe_outcomes(done.out), "Aspen cancelled");
    assert_contains(done.err, "Refreshed 1 character; the rest was cancelled.");
    assert_in_world_as("Cedar");
}

static void it_survives_statesvc_and_keeps_others_off_the_connection(void **state) {
    (void)state;
    process refresh = start_slow_refresh();
    bus_reply reply;
    assert_false(bus_call(test_bus(), command_of(enter, .name = "Alder"), NEVER, &reply));
    assert_true(reply.refused == REFUSAL_BUSY || reply.refused == REFUSAL_STALE);
    end_program("statesvc", SIGKILL);
    assert_slow_refresh_succeeds(refresh);
}

static void it_logs_in_again_when_the_connection_is_lost(void **state) {
    (void)state;
    process refresh = start_slow_refresh();
    end_program("netd", SIGKILL);
    assert_slow_refresh_succeeds(refresh);
}

// The other client has a runtime folder of its own, so Arwic knows nothing of it.
static void it_does_not_log_in_again_after_another_client_has(void **state) {
    (void)state;
    process refresh = start_slow_refresh();
    const char *address = textf("%s", latest_state()->connection->address);
    const char *runtime = textf("%s", getenv("XDG_RUNTIME_DIR"));
    setenv("XDG_RUNTIME_DIR", in_home("g"), 1);
    play_server(address, "ann", PASSWORD);
    outcome done = finish(refresh);
    assert_int_equal(done.status, 1);
    assert_contains(done.out, "Another client logged in");
    arwic("wait", "select");
    setenv("XDG_RUNTIME_DIR", runtime, 1);
    assert_int_equal(latest_state()->connection->phase, PHASE_LOGIN);
}

static void it_stops_when_events_are_injected(void **state) {
    (void)state;
    process refresh = start_slow_refresh();
    failure why;
    require_ok(bus_inject(test_bus(), event_of(contract_update, .id = 1, .stage = 2), 1, NEVER, &why), why);
    outcome done = finish(refresh);
    assert_int_equal(done.status, 1);
    assert_contains(done.err, "Events were injected");
}

static void an_injected_session_is_never_refreshed(void **state) {
    (void)state;
    play_offline();
    inject_lines("{\"type\": \"refresh\", \"all\": true, \"confirmed\": true}\n");
    assert_int_equal(latest_state()->refresh->number, 0);
    inject_lines("{\"type\": \"contract_update\", \"id\": 1, \"stage\": 2}\n");
    arwic_fails(1, "injected", "refresh");
}

static void assert_bob_is_skipped(const char *because) {
    const char *json = arwic("refresh", "--all", "--json");
    assert_string_equal(describe_outcomes(json), "Alder refreshed, Aspen refreshed, bob skipped");
    assert_contains(text_at(json_of(json), "2.reason"), because);
}

static void assert_birch_plays_on(void) {
    assert_contains(arwic("--instance", "game", "say", "Still here"), "Still here");
}

static const char *by_name(const char *address) { return textf("localhost%s", strchr(address, ':')); }

static void play_birch(const char *address) {
    setenv("ARWIC_INSTANCE", "game", 1);
    play_server(address, "BOB", PASSWORD);
    arwic("enter", "Birch");
    unsetenv("ARWIC_INSTANCE");
}

static void an_account_that_another_instance_plays_is_skipped(void **state) {
    (void)state;
    play_birch(by_name(make_two_accounts(NULL)));
    assert_bob_is_skipped("logged in to it (instance 'game')");
    assert_birch_plays_on();
}

static void an_account_that_a_game_plays_through_a_relay_is_skipped(void **state) {
    (void)state;
    const char *address = by_name(make_two_accounts(NULL));
    const char *relay = arwic("companion", "--server", address, "--listen", free_port(), "--dat-dir",
                              sample_data(), "--headless", "--detach");
    // The game is no Arwic that the others can see.
    const char *runtime = textf("%s", getenv("XDG_RUNTIME_DIR"));
    setenv("XDG_RUNTIME_DIR", in_home("g"), 1);
    play_birch(textf("%.*s", (int)strcspn(relay, "\n"), relay));
    setenv("XDG_RUNTIME_DIR", runtime, 1);
    arwic("wait", "world", "--character", "Birch");

    assert_bob_is_skipped("through Arwic's relay (instance 'default')");
    setenv("XDG_RUNTIME_DIR", in_home("g"), 1);
    assert_birch_plays_on();
    arwic("--instance", "game", "stop");
    setenv("XDG_RUNTIME_DIR", runtime, 1);
    arwic("stop", "--force");
}

static void a_password_is_remembered_only_when_asked_and_right(void **state) {
    (void)state;
    start_keyring();
    const char *address = start_realm(NULL);
    play_server(address, "ann", PASSWORD);
    arwic("wait", "select");
    send_command(command_of(logout, 0));
    expect_failure(start_login("login", address, "ann", "wrong"), 1, "password");
    assert_int_equal(json_array_size(arwic_json("passwords", "--json")), 0);

    output_of(start_login("login", address, "ann", PASSWORD));
    assert_string_equal(text_at(arwic_json("passwords", "--json"), "0.account"), "ann");
    send_command(command_of(logout, 0));
    arwic("login", "--server", address, "--account", "Ann");
    assert_password_is_in_no_file();

    arwic("passwords", "forget", address, "ANN");
    assert_int_equal(json_array_size(arwic_json("passwords", "--json")), 0);
    arwic_fails(1, "no password for ann", "passwords", "forget", address, "ann");
}

static void a_locked_keyring_fails_its_accounts_alone(void **state) {
    (void)state;
    start_keyring();
    play_remembered(start_realm(NULL), "ann", WORDS(NULL));
    arwic("stop");
    play_practice();
    create_all(WORDS("Pine"));
    lock_keyring();
    arwic_fails(1, "locked", "passwords");
    outcome done = arwic_try("refresh", "--all", "--json");
    assert_int_equal(done.status, 1);
    assert_string_equal(describe_outcomes(done.out), "Pine refreshed, ann failed");
    assert_contains(done.out, "locked");
}

static void without_a_keyring_the_rest_works(void **state) {
    (void)state;
    arwic_fails(1, "no D-Bus session bus", "passwords");
    outcome login = finish(start_login("play", start_realm(NULL), "ann", PASSWORD));
    assert_int_equal(login.status, 0);
    assert_contains(login.err, "will not be remembered");
    create_all(WORDS("Alder"));
    assert_string_equal(describe_outcomes(arwic("refresh", "--json")), "Alder refreshed");
    start_empty_session_bus();
    arwic_fails(1, "no Secret Service", "passwords");
}

static void the_window_remembers_asks_and_shows_the_progress(void **state) {
    (void)state;
    start_keyring();
    const char *address = start_realm(NULL);
    arwic("play", "--dat-dir", sample_data(), "--headless", "--detach");
    open_window(NULL);
    click_on(.id = LOGIN_REMEMBER);
    click_on(.id = LOGIN_ADDRESS);
    type_text(address);
    press_keys("Tab");
    type_text("ann");
    press_keys("Tab");
    type_text(PASSWORD);
    press_keys("Return");
    see(.id = SELECT_ROOT);
    eventually(strstr(arwic("passwords"), "ann"));
    click_on(.id = SELECT_LOG_OUT);
    click_on(.id = LOGIN_CONNECT);
    see(.id = SELECT_ROOT);

    create_all(WORDS("Alder", "Aspen"));
    arwic("enter", "Alder");
    arwic_fails(1, "Alder is being played in the window", "refresh");
    log_off();
    click_on(.id = SELECT_REFRESH);
    see(.id = DIALOG_TEXT, .part = "throws out any other client");
    click_on(.id = CONFIRM_YES);
    see(.id = REFRESH_ACTIVITY, .text = "Refreshed 2 characters.");
    click_on(.id = REFRESH_CLOSE);
    see(.id = SELECT_ROOT);
    assert_password_is_in_no_file();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(each_character_is_visited_and_the_player_is_put_back),
        e2e_test(all_accounts_are_refreshed_into_the_ledger_with_nothing_running),
        e2e_test(it_goes_on_past_a_character_and_an_account_that_fail),
        e2e_test(an_interrupt_cancels_it_and_puts_the_player_back),
        e2e_test(it_survives_statesvc_and_keeps_others_off_the_connection),
        e2e_test(it_logs_in_again_when_the_connection_is_lost),
        e2e_test(it_does_not_log_in_again_after_another_client_has),
        e2e_test(it_stops_when_events_are_injected),
        e2e_test(an_injected_session_is_never_refreshed),
        e2e_test(an_account_that_another_instance_plays_is_skipped),
        e2e_test(an_account_that_a_game_plays_through_a_relay_is_skipped),
        e2e_test(a_password_is_remembered_only_when_asked_and_right),
        e2e_test(a_locked_keyring_fails_its_accounts_alone),
        e2e_test(without_a_keyring_the_rest_works),
        e2e_test(the_window_remembers_asks_and_shows_the_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
