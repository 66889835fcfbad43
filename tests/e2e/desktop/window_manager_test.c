// The window under Openbox, an X11 window manager.

#include "tests/e2e/desktop/activity.h"
#include "tests/e2e/window.h"

#define on_the_window(...) xdotool("search", "--class", "^arwic$", __VA_ARGS__)

static void a_minimised_window_is_idle_until_it_is_restored(void **state) {
    (void)state;
    start_window_manager();
    show_turning_figure();
    process window = open_window(NULL);
    eventually(is_drawing(window));
    on_the_window("windowminimize", "--sync");
    eventually(is_idle(window));
    on_the_window("windowactivate", "--sync");
    eventually(is_drawing(window));
}

static void a_minimised_window_keeps_its_title_up_to_date(void **state) {
    (void)state;
    start_window_manager();
    play_practice();
    open_window(NULL);
    on_the_window("windowminimize", "--sync");
    create_and_enter("Wren");
    eventually(strcmp(on_the_window("getwindowname"), "Wren - Arwic\n") == 0);
}

// Tiling window managers hide a workspace in this way.
static void an_unmapped_window_is_idle_until_it_is_mapped(void **state) {
    (void)state;
    show_turning_figure();
    process window = open_window(NULL);
    on_the_window("windowunmap", "--sync");
    eventually(is_idle(window));
    on_the_window("windowmap", "--sync");
    eventually(is_drawing(window));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(a_minimised_window_is_idle_until_it_is_restored),
        e2e_test(a_minimised_window_keeps_its_title_up_to_date),
        e2e_test(an_unmapped_window_is_idle_until_it_is_mapped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
