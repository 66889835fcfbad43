// The retail skin on the fixture, whose layouts were written by an independent library.
#include "tests/e2e/window.h"
#include "uiproc/skin/ids/creation_elements.h"

enum { FIXTURE_BOTTOM_ARROW = 0x10000809, FIXTURE_STATUS_LABEL = 0x100005D8 };

static void the_fixtures_panel_drives_the_contracts_controller(void **state) {
    (void)state;
    arwic("play", "--offline", "--headless", "--detach", "--dat-dir", textf("%s", test_data("fixture").text));
    arwic("inject", textf("%s", test_data("recordings/full-tracker.jsonl").text));
    open_window(WORDS("--skin", "retail"));
    see(.id = FIXTURE_STATUS_LABEL, .text = "Status:");

    click_on(.id = CONTRACTS_ROW_NAME, .text = "Cursed Ledger %s%n");
    see_no(.id = CONTRACTS_DESCRIPTION, .text = "Clear the rats out of the reed beds.");
    click_on(.id = CONTRACTS_ROW_NAME, .text = "Reed Rats");
    see(.id = CONTRACTS_DESCRIPTION, .text = "Clear the rats out of the reed beds.");
    see(.id = CONTRACTS_CONTACT, .text = "Warden Pell");
    see(.id = CONTRACTS_CONTACT_LOCATION, .text = "62.4S, 93.5E");

    json_int_t before = number_at(see(.id = CONTRACTS_ROW_NAME, .text = "Reed Rats"), "y");
    click_on(.id = FIXTURE_BOTTOM_ARROW);
    eventually(number_at(see(.id = CONTRACTS_ROW_NAME, .text = "Reed Rats"), "y") < before);

    click_on(.id = CONTRACTS_ABANDON, .text = "Abandon");
    see(.id = DIALOG_TEXT, .part = "Reed Rats");
}

static void a_screen_that_lacks_an_element_is_shown_in_the_modern_skin(void **state) {
    (void)state;
    arwic("play", "--practice", "--headless", "--detach", "--dat-dir",
          textf("%s", test_data("fixture").text));
    arwic("wait", "select");
    process window = open_window(WORDS("--skin", "retail"));
    click_on(.id = SELECT_CREATE);
    see(.id = HERITAGE_TEXT);

    const char *line = "showing creation in the modern skin: layout 0x21000038 lacks element 0x100003CF";
    const char *log = contents_of(window.err_path);
    assert_contains(log, line);
    assert_null(strstr(strstr(log, line) + 1, line));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(the_fixtures_panel_drives_the_contracts_controller),
        e2e_test(a_screen_that_lacks_an_element_is_shown_in_the_modern_skin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
