// The overlay under Openbox, beside a window of the test's own that stands in for the game.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <signal.h>
#include <stdlib.h>

#include "tests/e2e/desktop/activity.h"
#include "tests/e2e/window.h"

#define NUMBER(value) textf("%ld", (long)(value))

static Display *display;

static void start_desktop(void) {
    start_window_manager();
    display = XOpenDisplay(NULL);
    require(display);
    play_offline();
    arwic("inject", textf("%s", test_data("recordings/two-games.jsonl").text));
}

static int tear_down(void **state) {
    if (display) XCloseDisplay(display);
    display = NULL;
    return e2e_teardown(state);
}

// None while it is not on screen.
static Window find_overlay(void) {
    outcome found =
        finish(start_program(WORDS("xdotool", "search", "--onlyvisible", "--name", "^Arwic overlay$"), NULL));
    return strtoul(found.out, NULL, 10);
}

static Window await_overlay(void) {
    eventually(find_overlay() != None);
    return find_overlay();
}

static XWindowAttributes box_of(Window w) {
    XWindowAttributes box;
    require(XGetWindowAttributes(display, w, &box));
    return box;
}

static bool is_at(Window w, int x, int y) { return box_of(w).x == x && box_of(w).y == y; }

// In percent, as a compositor reads it.
static long opacity_of(Window w) {
    Atom type;
    int format;
    unsigned long count = 0, rest;
    unsigned char *data = NULL;
    XGetWindowProperty(display, w, XInternAtom(display, "_NET_WM_WINDOW_OPACITY", False), 0, 1, False,
                       XA_CARDINAL, &type, &format, &count, &rest, &data);
    uint32_t opacity = count ? (uint32_t) * (unsigned long *)data : UINT32_MAX;
    XFree(data);
    return lround(100.0 * opacity / UINT32_MAX);
}

static Window open_full_screen_game(void) {
    Window game = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 800, 600, 0, 0, 0);
    Atom full_screen = XInternAtom(display, "_NET_WM_STATE_FULLSCREEN", False);
    XChangeProperty(display, game, XInternAtom(display, "_NET_WM_STATE", False), XA_ATOM, 32, PropModeReplace,
                    (unsigned char *)&full_screen, 1);
    XMapWindow(display, game);
    eventually(box_of(game).map_state == IsViewable && box_of(game).width == DisplayWidth(display, 0));
    xdotool("windowactivate", "--sync", NUMBER(game));
    eventually(strtoul(xdotool("getwindowfocus", "-f"), NULL, 10) == game);
    XSelectInput(display, game, FocusChangeMask | KeyPressMask);
    XSync(display, False);
    return game;
}

// A key must reach the game, which must not have lost the focus even for a moment.
static void assert_has_keyboard(Window game) {
    XEvent event;
    press_keys("w");
    eventually(XCheckTypedWindowEvent(display, game, KeyPress, &event));
    assert_false(XCheckTypedWindowEvent(display, game, FocusOut, &event));
}

static void point_at(Window overlay, int x, int y) {
    xdotool("mousemove", NUMBER(box_of(overlay).x + x), NUMBER(box_of(overlay).y + y));
}

static void it_stays_above_the_game_and_never_takes_its_keyboard(void **state) {
    (void)state;
    enum { TITLE_Y = 15, SLIDER_START_X = 182, CLOSE_X = 284 };
    start_desktop();
    open_window(NULL);
    Window game = open_full_screen_game();
    send_command(command_of(show_overlay, .open = true));
    Window overlay = await_overlay();
    assert_has_keyboard(game);

    xdotool("windowraise", NUMBER(game));
    XWindowAttributes start = box_of(overlay);
    point_at(overlay, 100, 120);
    xdotool("click", "1");
    assert_has_keyboard(game);
    xdotool("mousedown", "1", "mousemove_relative", "200", "100");
    eventually(is_at(overlay, start.x + 200, start.y + 100));
    xdotool("mousemove_relative", "300", "50", "mouseup", "1");
    await_state(s->overlay->x == start.x + 500 && s->overlay->y == start.y + 150);
    assert_has_keyboard(game);

    point_at(overlay, SLIDER_START_X, TITLE_Y);
    xdotool("click", "1");
    eventually(opacity_of(overlay) == OVERLAY_MIN_OPACITY);
    point_at(overlay, CLOSE_X, TITLE_Y);
    xdotool("click", "1");
    eventually(find_overlay() == None);
    assert_has_keyboard(game);
    send_command(command_of(select_session, .id = 2));
    see(.id = WORLD_CHARACTER, .text = "Bram Holt");
}

static void it_comes_back_as_it_was_and_stays_on_the_screen(void **state) {
    (void)state;
    start_desktop();
    process window = open_window(NULL);
    send_command(command_of(show_overlay, .open = true));
    send_command(command_of(move_overlay, .x = 700, .y = 300));
    send_command(command_of(set_overlay_opacity, .percent = 60));
    await_overlay();
    interrupt(window, SIGKILL);
    eventually(find_overlay() == None);

    open_window(NULL);
    Window overlay = await_overlay();
    eventually(is_at(overlay, 700, 300) && opacity_of(overlay) == 60);
    send_command(command_of(move_overlay, .x = INT32_MAX, .y = INT32_MIN));
    eventually(is_at(overlay, DisplayWidth(display, 0) - box_of(overlay).width, 0));
}

static void it_follows_the_game_while_the_main_window_is_minimised(void **state) {
    (void)state;
    start_desktop();
    send_command(command_of(select_session, .id = 2));
    send_command(command_of(show_overlay, .open = true));
    process window = open_window(NULL);
    Window overlay = await_overlay();
    xdotool("search", "--name", " - Arwic$", "windowminimize", "--sync");
    eventually(is_idle(window));
    int height = box_of(overlay).height;
    inject_lines("{\"type\": \"contract_update\", \"session\": 2, \"id\": 1, \"stage\": 5}");
    eventually(box_of(overlay).height > height);

    arwic("screenshot", in_home("overlay.png"), "--window", "overlay", "--elements", in_home("overlay.json"));
    json_t *listing = json_of(contents_of(in_home("overlay.json")));
    assert_non_null(element_query_find(listing, (element_query){.text = "1/3 Buckets drawn"}));
    assert_int_equal(number_at(listing, "0.h"), box_of(overlay).height);
}

#define overlay_test(test) cmocka_unit_test_setup_teardown(test, e2e_setup, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        overlay_test(it_stays_above_the_game_and_never_takes_its_keyboard),
        overlay_test(it_comes_back_as_it_was_and_stays_on_the_screen),
        overlay_test(it_follows_the_game_while_the_main_window_is_minimised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
