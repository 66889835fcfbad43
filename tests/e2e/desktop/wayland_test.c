// The window under Weston, a Wayland compositor, on a screen of 1920x1080 pixels at 200%.
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>

#include "common/base/files.h"
#include "tests/e2e/desktop/activity.h"
#include "tests/e2e/window.h"

enum { SCREEN_WIDTH = 1920, SCREEN_HEIGHT = 1080 };

static bool glfw_has_wayland(void) {
    void *glfw = dlopen("libglfw.so.3", RTLD_LAZY);
    require(glfw);
    bool has = dlsym(glfw, "glfwGetWaylandWindow");
    dlclose(glfw);
    return has;
}

// Weston runs inside Xvfb, since its headless backend has no mouse or keyboard, and GLFW 3.4 crashes without
// them. It blanks its screen after `blank_after` seconds without input, or never if that is 0.
static void start_compositor(int blank_after) {
    if (!glfw_has_wayland()) {
        print_message("skipped: this GLFW is built for X11 alone\n");
        skip();
    }
    open_display();
    file_path settings =
        scratch_file("weston.ini", "[shell]\nlocking=false\nstartup-animation=none\n[input-method]\npath=\n");
    start_program(WORDS("weston", "--backend=x11-backend.so", "--use-pixman", "--scale=2", "--width=960",
                        "--height=540", "--socket=wayland", textf("--config=%s", settings.text),
                        textf("--idle-time=%d", blank_after)),
                  NULL);
    eventually(file_exists(in_home("run/wayland")));
    setenv("WAYLAND_DISPLAY", "wayland", 1);
    setenv("XDG_SESSION_TYPE", "wayland", 1);
}

static bool nearly_fills_the_screen(void) {
    json_t *root = see(.id = NOTICES_ROOT);
    json_int_t width = number_at(root, "w"), height = number_at(root, "h");
    assert_in_range(width, 1, SCREEN_WIDTH);
    assert_in_range(height, 1, SCREEN_HEIGHT);
    return width > SCREEN_WIDTH * 3 / 4 && height > SCREEN_HEIGHT * 3 / 4;
}

static void the_window_fits_the_screen_at_any_scale(void **state) {
    (void)state;
    start_compositor(0);
    play_practice();
    for (const char *const *scale = WORDS("1.5", "2"); *scale; scale++) {
        arwic("settings", "scale", *scale);
        process window = open_window(NULL);
        eventually(nearly_fills_the_screen());
        interrupt(window, SIGTERM);
    }
}

// Turns the mouse wheel in a corner until it is interrupted.
static process keep_screen_awake(void) {
    return start_program(
        WORDS("xdotool", "mousemove", "1", "1079", "click", "--repeat", "10000", "--delay", "100", "4"),
        NULL);
}

// A blank screen asks for no frames, just as with a minimised window.
static void a_window_out_of_sight_is_idle_until_it_is_seen_again(void **state) {
    (void)state;
    start_compositor(2);
    process mouse = keep_screen_awake();
    show_turning_figure();
    process window = open_window(WORDS("--size", "1280x720", "--scale", "1"));
    eventually(is_drawing(window));
    interrupt(mouse, SIGTERM);
    eventually(is_idle(window));
    keep_screen_awake();
    eventually(is_drawing(window));
}

static void the_overlay_opens_and_closes_beside_the_window(void **state) {
    (void)state;
    start_compositor(0);
    play_offline();
    inject_lines("{\"type\": \"contract_update\", \"id\": 1, \"stage\": 6}");
    process window =
        open_window(WORDS("--scale", "1.25")); // so that its contents are an odd number of pixels wide
    for (int round = 0; round < 2; round++) {
        send_command(command_of(show_overlay, .open = true));
        see(.id = WORLD_OVERLAY, .selected = true);
        eventually(is_idle(window));
        assert_true(latest_state()->overlay->open); // a window that cannot open it closes it again
        send_command(command_of(show_overlay, .open = false));
        see_no(.id = WORLD_OVERLAY, .selected = true);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(the_window_fits_the_screen_at_any_scale),
        e2e_test(a_window_out_of_sight_is_idle_until_it_is_seen_again),
        e2e_test(the_overlay_opens_and_closes_beside_the_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
