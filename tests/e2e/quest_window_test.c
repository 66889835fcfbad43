// The player's whole job in a real window, by mouse and keys alone, under each skin.
#include "tests/e2e/window.h"
#include "uiproc/skin/ids/creation_elements.h"

static const char *const QUEST = "Water for the Garden";

static void accept_quest(void) {
    use_nearby_row("Warden Maren");
    click_on(.id = CONFIRM_YES);
    see(.id = CONTRACTS_ROW_NAME, .text = QUEST);
    see(.id = CONTRACTS_ROW_STATUS, .text = "In Progress");
}

static void create_by_hand(const char *name) {
    click_on(.id = SELECT_CREATE);
    click_on(.id = CREATION_FIRST_TAB + PAGE_SUMMARY);
    click_on(.id = SUMMARY_NAME);
    press_keys("ctrl+a");
    type_text(name);
    see(.id = SUMMARY_NAME, .text = name);
    click_on(.id = CREATION_FINISH);
    see(.id = MESSAGE_OK); // the realm's welcome
    press_keys("Return");
    see(.id = WORLD_CHARACTER, .text = name);
}

static void log_in_by_hand(const char *address) {
    click_on(.id = LOGIN_ADDRESS);
    type_text(textf("%s\twren\tnot saved\t%s", address, path_of_sample_data().text));
    press_keys("Return");
    see(.id = SELECT_LIST);
}

static void finish_and_abandon_quest(void) {
    for (int buckets = 1; buckets <= 3; buckets++) {
        use_nearby_row("Village Well");
        see(.id = CONTRACTS_ROW_STATUS, .text = textf("%d/3 Buckets drawn", buckets));
        see(.id = NEARBY_ACTIVITY, .part = "in sight");
    }
    use_nearby_row("Warden Maren");
    see(.id = CONTRACTS_ROW_STATUS, .part = "s to Repeat)");
    see(.id = CONTRACTS_ROW_STATUS, .text = "Available");

    click_on(.id = CONTRACTS_ROW_NAME, .text = QUEST);
    see(.id = CONTRACTS_CONTACT, .text = "Warden Maren");
    click_on(.id = CONTRACTS_ABANDON);
    see(.id = DIALOG_TEXT, .part = QUEST);
    click_on(.id = CONFIRM_YES);
    see(.id = CONTRACTS_LIST);
    see_no(.id = CONTRACTS_ROW_NAME);
    assert_int_equal(latest_state()->contracts.count, 0);
}

static void start_on_login_screen(void) {
    play_practice();
    send_command(command_of(logout, 0));
    await_state(s->connection->phase == PHASE_LOGIN);
    open_window(NULL);
}

static void the_practice_realm_is_one_click_away(void **state) {
    (void)state;
    start_on_login_screen();
    click_on(.id = ITEM_NAME, .text = "Practice realm");
    create_by_hand("Wren");
    accept_quest();
    assert_contains(arwic("contracts"), QUEST);
}

static void play_a_quest_through(uint32_t skin_button) {
    const char *address = start_realm(WORDS("--repeat-wait", "5"));
    start_on_login_screen();
    click_on(.id = skin_button);
    see(.id = skin_button, .selected = true);
    log_in_by_hand(address);
    assert_int_equal(on_screen(.id = SELECT_COUNT), skin_button == LOGIN_MODERN_SKIN);
    create_by_hand("Wren");
    assert_int_equal(on_screen(.id = CONTRACTS_SEARCH), skin_button == LOGIN_MODERN_SKIN);
    accept_quest();
    finish_and_abandon_quest();

    const char *settings = contents_of(path_in_config("settings.ini").text);
    assert_contains(settings, address);
    assert_null(strstr(settings, "not saved"));
}

static void a_quest_is_played_through_in_the_modern_skin(void **state) {
    (void)state;
    play_a_quest_through(LOGIN_MODERN_SKIN);
}

static void a_quest_is_played_through_in_the_retail_skin(void **state) {
    (void)state;
    play_a_quest_through(LOGIN_RETAIL_SKIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(the_practice_realm_is_one_click_away),
        e2e_test(a_quest_is_played_through_in_the_modern_skin),
        e2e_test(a_quest_is_played_through_in_the_retail_skin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
