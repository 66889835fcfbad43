// Login, connecting and character select.
#include <unistd.h>

#include "common/base/files.h"
#include "common/dat/folder.h"
#include "common/store/settings.h"
#include "rig.h"
#include "tests/support/ledger.h"

static size_t count_saved_servers(void) {
    arena memory = {0};
    settings saved;
    failure why;
    require_ok(settings_load(&saved, &memory, &why), why);
    arena_free(&memory);
    return saved.servers.count;
}

static void fill_in(uint32_t id, const char *text) {
    click_on(.id = id);
    press_key('A', MODIFIER_CONTROL);
    type_text(text);
}

static void fill_in_form(const char *data_folder) {
    fill_in(LOGIN_ADDRESS, " example.org:9050 ");
    fill_in(LOGIN_ACCOUNT, "wren");
    fill_in(LOGIN_PASSWORD, " pass word");
    fill_in(LOGIN_DATA_FOLDER, data_folder);
}

static void an_offered_server_takes_one_click(void **state) {
    (void)state;
    const server_entry realm = {"Practice realm", "127.0.0.1:9", "player", "/sample", .open = true};
    STATE_EDIT(rig.state, setup, next.offered.items = &realm, next.offered.count = 1);
    click_on(.text = "Practice realm");
    const login_command *login = sent(login);
    assert_string_equal(login->address, "127.0.0.1:9");
    assert_string_equal(login->password, "player");
    assert_string_equal(login->dat_dir, "/sample");
}

static void enter_outside_a_filled_form_connects_with_it(void **state) {
    (void)state;
    const server_entry realm = {"Practice realm", "127.0.0.1:9", "player", "/sample", .open = true};
    STATE_EDIT(rig.state, setup, next.offered.items = &realm, next.offered.count = 1);
    fill_in_form(path_of_sample_data().text);
    click_at((point){1, 1}, 1);
    press_key(KEY_ENTER, 0);
    assert_string_equal(sent(login)->account, "wren");
}

static void log_in_and_end_in(phase outcome) {
    fill_in_form(test_data("fixture").text);
    click_on(.id = LOGIN_CONNECT);
    const login_command *login = sent(login);
    assert_string_equal(login->address, "example.org:9050");
    assert_string_equal(login->password, " pass word");
    STATE_EDIT(rig.state, connection, next.server = login->address, next.address = login->address,
               next.account = login->account);
    go_to(PHASE_CONNECTING);
    assert_string_equal(shown_text(.id = WAIT_TITLE), "Connecting to example.org:9050");
    go_to(outcome);
    draw_frame();
}

static void a_failed_login_keeps_all_but_the_password_and_is_not_saved(void **state) {
    (void)state;
    log_in_and_end_in(PHASE_LOGIN);
    STATE_EDIT(rig.state, connection, next.error = "the password is wrong");
    assert_string_equal(shown_text(.id = ERROR_NOTE), "The password is wrong.");
    assert_string_equal(shown_text(.id = LOGIN_ACCOUNT), "wren");
    assert_contains(shown_text(.id = LOGIN_DATA_FOLDER), "fixture");
    assert_string_equal(shown_text(.id = LOGIN_PASSWORD, .focused = true), "");
    assert_int_equal(count_saved_servers(), 0);
}

static void a_login_that_works_is_saved_until_it_is_forgotten(void **state) {
    (void)state;
    log_in_and_end_in(PHASE_SELECT);
    go_to(PHASE_LOGIN);
    fill_in(LOGIN_ADDRESS, "elsewhere");
    click_on(.within = LOGIN_SAVED, .text = "wren");
    assert_string_equal(shown_text(.id = LOGIN_ADDRESS), "example.org:9050");
    click_on(.id = LOGIN_FORGET);
    assert_non_null(shown(.id = LOGIN_NONE_SAVED));
    assert_int_equal(count_saved_servers(), 0);
}

static void the_data_folder_is_found_by_browsing(void **state) {
    (void)state;
    fill_in(LOGIN_DATA_FOLDER, test_data("recordings").text);
    click_on(.id = LOGIN_BROWSE);
    assert_non_null(shown(.id = FOLDERS_CHOOSE, .ghosted = true));
    press_key(KEY_BACKSPACE, 0);
    double_click_on(.within = FOLDERS_LIST, .text = "fixture");
    click_on(.id = FOLDERS_CHOOSE);
    assert_contains(shown_text(.id = LOGIN_DATA_FOLDER), "tests/data/fixture");
}

static void a_data_folder_that_is_named_late_fills_the_field(void **state) {
    (void)state;
    assert_string_equal(shown_text(.id = LOGIN_DATA_FOLDER), "");
    STATE_EDIT(rig.state, setup, next.dat_dir = "/named");
    assert_string_equal(shown_text(.id = LOGIN_DATA_FOLDER), "/named");
}

static void a_data_folder_that_is_named_late_leaves_what_was_typed(void **state) {
    (void)state;
    fill_in(LOGIN_DATA_FOLDER, "/typed");
    STATE_EDIT(rig.state, setup, next.dat_dir = "/named");
    assert_string_equal(shown_text(.id = LOGIN_DATA_FOLDER), "/typed");
}

static void show_roster(uint32_t slots) {
    static const character CHARACTERS[] = {{11, "Wren"}, {12, "Al-Ra'id", .greyed = 1}};
    go_to(PHASE_SELECT);
    STATE_EDIT(rig.state, roster, next.characters.items = CHARACTERS, next.characters.count = 2,
               next.slots = slots, next.selected = 11);
}

static void check_select(void) {
    show_roster(2);
    assert_non_null(shown(.id = SELECT_CREATE, .ghosted = true));
    click_on(.id = SELECT_CREATE);
    assert_nothing_sent();
    show_roster(11);
    click_on(.id = SELECT_CREATE);
    assert_non_null(sent(begin_creation));
    double_click_on(.text = "Wren");
    assert_int_equal(sent(enter)->id, 11);
    click_on(.id = SELECT_DELETE);
    assert_false(sent(delete_character)->confirmed);

    press_key(KEY_DOWN, 0);
    click_on(.text = "Al-Ra'id");
    assert_int_equal(sent(select_character)->id, 12);
    STATE_EDIT(rig.state, roster, next.selected = 12);
    assert_non_null(shown(.id = SELECT_ENTER, .ghosted = true));
    assert_null(shown(.id = SELECT_DELETE));
    click_on(.id = SELECT_RESTORE);
    assert_int_equal(sent(restore_character)->id, 12);
    click_on(.id = SELECT_LOG_OUT);
    assert_non_null(sent(logout));
    click_on(.id = SELECT_EXIT);
    assert_true(rig.output.quit);
}

static void characters_are_entered_created_deleted_and_restored(void **state) {
    (void)state;
    check_select();
}

static void and_in_the_retail_skin(void **state) {
    (void)state;
    use_retail_skin(path_of_sample_data().text);
    check_select();
    assert_null(shown(.id = SELECT_COUNT));
}

static void a_row_says_what_the_ledger_holds(void **state) {
    (void)state;
    STATE_EDIT(rig.state, connection, next.server = "Far", next.character = 11, next.character_name = "Wren");
    hold_contract(1, 1, 0);
    hold_contract(2, 2, 0);
    store_in_ledger(rig.state, NULL);
    show_roster(11);
    assert_string_equal(shown_text(.id = ITEM_NOTE), "2 contracts, 1 ready");
}

static void a_folder_with_a_latin_1_name_is_browsed_saved_and_sent(void **state) {
    (void)state;
    file_path parent = scratch_folder();
    file_path folder = path_format("%s/vid\xE9o", parent.text);
    require(file_make_folders(folder.text, NULL));
    for (dat_role role = DAT_PORTAL; role <= DAT_LANGUAGE; role++)
        require(symlink(path_format("%s/%s", path_of_sample_data().text, dat_role_file(role)).text,
                        path_format("%s/%s", folder.text, dat_role_file(role)).text) == 0);
    fill_in_form(parent.text);
    click_on(.id = LOGIN_BROWSE);
    double_click_on(.within = FOLDERS_LIST, .text = "vid\\xE9o");
    click_on(.id = FOLDERS_CHOOSE);
    click_on(.id = LOGIN_CONNECT);
    assert_string_equal(sent(login)->dat_dir, path_format("%s/vid\\xE9o", parent.text).text);

    arena memory = {0};
    settings saved;
    require(settings_load(&saved, &memory, NULL));
    assert_string_equal(saved.dat_dir, folder.text);
    arena_free(&memory);
}

static void a_failing_write_is_a_banner_for_as_long_as_it_lasts(void **state) {
    (void)state;
    STATE_EDIT(rig.state, storage, next.problem = "Not saved yet: the disk is full.");
    assert_string_equal(shown_text(.id = NOTICES_BANNER), "Not saved yet: the disk is full.");
    STATE_EDIT(rig.state, connection, next.tainted = true);
    assert_contains(shown_text(.id = NOTICES_BANNER), "the disk is full. Injected");
    STATE_EDIT(rig.state, connection, next.tainted = false);
    STATE_EDIT(rig.state, storage, next.problem = "");
    assert_null(shown(.id = NOTICES_BANNER));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(an_offered_server_takes_one_click),
        rig_test(enter_outside_a_filled_form_connects_with_it),
        rig_test(a_failed_login_keeps_all_but_the_password_and_is_not_saved),
        rig_test(a_login_that_works_is_saved_until_it_is_forgotten),
        rig_test(the_data_folder_is_found_by_browsing),
        rig_test(a_data_folder_that_is_named_late_fills_the_field),
        rig_test(a_data_folder_that_is_named_late_leaves_what_was_typed),
        rig_test(characters_are_entered_created_deleted_and_restored),
        rig_test(and_in_the_retail_skin),
        rig_test(a_row_says_what_the_ledger_holds),

        rig_test(a_folder_with_a_latin_1_name_is_browsed_saved_and_sent),
        rig_test(a_failing_write_is_a_banner_for_as_long_as_it_lasts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
