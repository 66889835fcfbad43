// The size at which the window opens, on desktops of every kind.
#include "tests/support/support.h"
#include "uiproc/window_size.h"

static void the_window_has_its_usual_size_or_fits_the_screen(void **state) {
    (void)state;
    static const struct {
        const char *name;
        desktop_screen screen;
        float scale;
        window_size asked, wanted;
    } rows[] = {
        {"100%", {{1920, 1080}, 1, 1}, .wanted = {1280, 720}},
        {"a small laptop", {{1366, 768}, 1, 1}, .wanted = {1280, 688}},
        {"an unknown screen", {{0, 0}, 1, 1}, .scale = 2, .wanted = {2560, 1440}},
        {"X11 at 200%", {{3840, 2160}, 2, 1}, .wanted = {2560, 1440}},
        {"X11, scale 2", {{1920, 1080}, 1, 1}, .scale = 2, .wanted = {1904, 1000}},
        {"Wayland at 200%", {{3840, 2160}, 2, 2}, .wanted = {1280, 720}},
        {"Wayland at 200%, scale 1.5", {{3840, 2160}, 2, 2}, .scale = 1.5f, .wanted = {960, 540}},
        {"Wayland at 200%, scale 2", {{3840, 2160}, 2, 2}, .scale = 2, .wanted = {1280, 720}},
        {"a small Wayland at 200%, scale 1.5", {{1920, 1080}, 2, 2}, .scale = 1.5f, .wanted = {944, 460}},
        {"a small Wayland at 200%, scale 2", {{1920, 1080}, 2, 2}, .scale = 2, .wanted = {944, 460}},
        {"Wayland at 125%", {{1920, 1080}, 1.25f, 1.25f}, .wanted = {1280, 720}},
        {"--size on X11", {{1920, 1080}, 2, 1}, .asked = {1900, 1060}, .wanted = {1900, 1060}},
        {"--size on Wayland", {{1920, 1080}, 2, 2}, .asked = {800, 1}, .wanted = {400, 1}},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        window_size got = window_size_choose(rows[i].asked, rows[i].scale, rows[i].screen);
        if (got.width != rows[i].wanted.width || got.height != rows[i].wanted.height)
            fail_test("%s: %dx%d", rows[i].name, got.width, got.height);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_window_has_its_usual_size_or_fits_the_screen)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
