// "Beside my game", and servers by name on the login screen.
#include "common/base/files.h"
#include "common/store/servers_import.h"
#include "rig.h"

static const server_entry REALM = {.name = "Practice realm",
                                   .address = "127.0.0.1:9",
                                   .account = "player",
                                   .dat_dir = "/sample",
                                   .open = true};

static int set_up(void **state) {
    rig_setup(state);
    static const known_server KNOWN[] = {{.name = "Alder Vale", .address = "alder.example"},
                                         {.name = "Brook", .address = "brook.example:9050"},
                                         {.name = "Ashbrook", .address = "ash.example"}};
    arena memory = {0};
    require(servers_import(&(import_servers_command){.servers = {.items = KNOWN, .count = COUNT_OF(KNOWN)}},
                           &(import_outcome){0}, &memory, NULL));
    arena_free(&memory);
    require(servers_remember_port("brook.example:9050", 9400, NULL));
    file_path data = path_of_sample_data();
    STATE_EDIT(rig.state, setup, next.offered.items = &REALM, next.offered.count = 1,
               next.dat_dir = data.text);
    return 0;
}

static void replace_text(const char *text) {
    press_key('A', MODIFIER_CONTROL);
    type_text(text);
}

static void a_server_is_found_and_started_from_the_keyboard(void **state) {
    (void)state;
    press_key('B', MODIFIER_CONTROL);
    type_text("brook");
    assert_null(shown(.text = "Alder Vale"));
    assert_non_null(shown(.text = "Ashbrook"));
    press_key(KEY_ENTER, 0);
    const start_relay_command *start = sent(start_relay);
    assert_string_equal(start->server, "");
    assert_string_equal(start->address, "brook.example:9050");
    assert_int_equal(start->port, 9400);
    assert_contains(start->dat_dir, "sample");

    press_key(KEY_UP, 0);
    press_key(KEY_ENTER, 0);
    start = sent(start_relay);
    assert_string_equal(start->address, "ash.example:9000");
    assert_true(start->port >= FIRST_RELAY_PORT && start->port != 9400);
    press_key(KEY_ESCAPE, 0);
    assert_non_null(shown(.id = LOGIN_CONNECT));
}

static void a_typed_address_and_port_are_taken_or_refused(void **state) {
    (void)state;
    click_on(.id = LOGIN_COMPANION);
    type_text("no such place");
    press_key(KEY_ENTER, 0);
    assert_non_null(shown(.id = COMPANION_START, .ghosted = true));
    replace_text("brook.example:905");
    click_on(.id = COMPANION_PORT);
    type_text("65535");
    press_key(KEY_ENTER, 0);
    assert_contains(shown_text(.id = ERROR_NOTE), "from 1 to 65534");
    assert_nothing_sent();
    replace_text("9500");
    press_key(KEY_ENTER, 0);
    const start_relay_command *start = sent(start_relay);
    assert_string_equal(start->address, "brook.example:905");
    assert_int_equal(start->port, 9500);
}

static void the_practice_realm_goes_by_its_name_and_needs_no_launcher(void **state) {
    (void)state;
    click_on(.id = LOGIN_COMPANION);
    double_click_on(.text = REALM.name);
    const start_relay_command *start = sent(start_relay);
    assert_string_equal(start->server, REALM.name);
    assert_string_equal(start->dat_dir, REALM.dat_dir);
    STATE_EDIT(rig.state, relay, next.status = RELAY_LISTENING, next.server = REALM.name, next.port = 9100);
    assert_contains(shown_text(.id = RELAY_PRACTICE), "scripted player");
    assert_null(shown(.id = RELAY_RETAIL));
    click_on(.id = RELAY_STOP);
    assert_true(sent(stop_relay)->force);

    relay_client game = {.session = 1, .account = "scripted", .character = ""};
    STATE_EDIT(rig.state, relay, next.clients.items = &game, next.clients.count = 1);
    click_on(.id = RELAY_STOP);
    assert_true(sent(stop_relay)->force);
    game.account = "ann";
    STATE_EDIT(rig.state, relay, next.clients.items = &game);
    click_on(.id = RELAY_STOP);
    assert_false(sent(stop_relay)->force);
}

static void a_running_relay_shows_its_address_steps_and_errors(void **state) {
    (void)state;
    STATE_EDIT(rig.state, relay, next.status = RELAY_LISTENING, next.server = "alder.example",
               next.address = "alder.example", next.port = 9102);
    assert_string_equal(shown_text(.id = RELAY_STATUS), "Waiting for your game");
    assert_contains(shown_text(.id = RELAY_SERVER), "Alder Vale");
    assert_string_equal(shown_text(.id = RELAY_ADDRESS), "127.0.0.1:9102");
    assert_contains(shown_text(.id = STEP_COMMAND), "-h 127.0.0.1:9102");
    press_key('3', 0);
    assert_contains(shown_text(.id = STEP_COMMAND), "--name Arwic-Alder-Vale");
    STATE_EDIT(rig.state, relay, next.error = "the password is wrong");
    assert_string_equal(shown_text(.id = ERROR_NOTE), "The password is wrong.");
    click_on(.id = RELAY_STOP);
    assert_false(sent(stop_relay)->force);
    STATE_EDIT(rig.state, relay, next.status = RELAY_OFF, next.error = "");
    press_key(KEY_ENTER, 0);
    assert_string_equal(sent(start_relay)->address, "alder.example:9000");
}

static void a_relay_that_failed_unseen_is_reported_with_its_address(void **state) {
    (void)state;
    STATE_EDIT(rig.state, relay, next.server = "new.example", next.address = "new.example",
               next.error = "Port 9100 is in use.");
    assert_string_equal(shown_text(.id = ERROR_NOTE), "Port 9100 is in use.");
    assert_string_equal(shown_text(.id = COMPANION_SEARCH), "new.example");
    click_on(.id = COMPANION_BACK);
    assert_null(shown(.id = ERROR_NOTE));
}

static void a_downloaded_list_is_found_and_a_damaged_one_is_not_sent(void **state) {
    (void)state;
    file_path path = path_format("%s/Downloads/Servers.xml", getenv("HOME"));
    require(file_replace_text_if_different(path.text, "<ArrayOfServerItem>\n</ServerItem>", NULL));
    click_on(.id = LOGIN_COMPANION);
    press_key('O', MODIFIER_CONTROL);
    press_key(KEY_ENTER, 0);
    assert_contains(shown_text(.id = IMPORT_RESULT), "Servers.xml, line 2: ");
    assert_nothing_sent();

    require(file_replace_text_if_different(path.text,
                                           "<ArrayOfServerItem><ServerItem><name>Cedar</"
                                           "name><server_host>cedar.example</server_host></ServerItem>"
                                           "<ServerItem><name>Bare</name></ServerItem></ArrayOfServerItem>",
                                           NULL));
    press_key(KEY_ENTER, 0);
    assert_int_equal(sent(import_servers)->servers.count, 2);
    assert_string_equal(shown_text(.id = IMPORT_RESULT), "1 server added, 1 passed over.");
    assert_string_equal(shown_text(.id = IMPORT_NOTES), "Passed over Bare: it has no address.");
    press_key(KEY_ENTER, 0);
    assert_non_null(shown(.within = COMPANION_LIST, .text = "Cedar"));
    assert_nothing_sent();
}

static void the_login_form_takes_and_shows_names(void **state) {
    (void)state;
    require(settings_remember_server("Alder.example", "wren", NULL));
    assert_string_equal(shown_text(.id = LOGIN_ADDRESS), "Alder Vale");
    assert_non_null(shown(.within = LOGIN_SAVED, .text = "Alder Vale"));
    type_text("secret");
    press_key(KEY_ENTER, 0);
    assert_string_equal(sent(login)->address, "Alder.example");
    click_on(.id = LOGIN_ADDRESS);
    replace_text("BROOK");
    press_key(KEY_ENTER, 0);
    assert_string_equal(sent(login)->address, "brook.example:9050");
    replace_text("Alder Hill");
    press_key(KEY_ENTER, 0);
    assert_contains(shown_text(.id = ERROR_NOTE), "not a known server's name");
    assert_nothing_sent();
}

static void a_known_name_comes_before_the_one_a_server_gives_itself(void **state) {
    (void)state;
    STATE_EDIT(rig.state, connection, next.server = "alder.example", next.world = "ACEmulator");
    go_to(PHASE_CONNECTING);
    assert_string_equal(shown_text(.id = WAIT_TITLE), "Connecting to Alder Vale");
    go_to(PHASE_SELECT);
    assert_string_equal(shown_text(.id = SELECT_WORLD_NAME), "Alder Vale");
    go_to(PHASE_WORLD);
    assert_contains(shown_text(.id = WORLD_WHERE), "Alder Vale");
    STATE_EDIT(rig.state, connection, next.server = "unknown.example");
    assert_contains(shown_text(.id = WORLD_WHERE), "ACEmulator");
}

#define companion_test(test) cmocka_unit_test_setup_teardown(test, set_up, rig_teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        companion_test(a_server_is_found_and_started_from_the_keyboard),
        companion_test(a_typed_address_and_port_are_taken_or_refused),
        companion_test(the_practice_realm_goes_by_its_name_and_needs_no_launcher),
        companion_test(a_running_relay_shows_its_address_steps_and_errors),
        companion_test(a_relay_that_failed_unseen_is_reported_with_its_address),
        companion_test(a_downloaded_list_is_found_and_a_damaged_one_is_not_sent),
        companion_test(the_login_form_takes_and_shows_names),
        companion_test(a_known_name_comes_before_the_one_a_server_gives_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
