#include "scripts/cli/display.h"

#include <stdlib.h>

#include "scripts/cli/print.h"

bool display_exists(void) {
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && x11[0]) || (wayland && wayland[0]);
}

bool display_is_wanted(const invocation *inv) {
    return !invocation_has_option(inv, "--headless") && display_exists();
}

void display_note_absence(const invocation *inv) {
    if (!invocation_has_option(inv, "--headless") && !display_exists())
        print_note("arwic: there is no display, so this runs without a window");
}
