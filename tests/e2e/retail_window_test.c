// The retail skin on the fixture, whose layouts were written by an independent library.
#include "tests/e2e/window.h"
#include "uiproc/skin/ids/creation_elements.h"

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
        e2e_test(a_screen_that_lacks_an_element_is_shown_in_the_modern_skin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
