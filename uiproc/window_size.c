#include "uiproc/window_size.h"

#include <math.h>

#include "uiproc/screens/ui.h"

// Left free for borders, a title bar and a panel, at a desktop scale of 1. Wayland reports none of them.
enum { MARGIN_ACROSS = 16, MARGIN_DOWN = 80 };

static float cut_to_fit(float pixels, int screen_pixels, float margin) {
    return screen_pixels > 0 ? fminf(pixels, (float)screen_pixels - margin) : pixels;
}

static int to_coordinates(float pixels, desktop_screen screen) {
    return (int)lroundf(fmaxf(pixels / screen.pixels_per_coordinate, 1));
}

window_size window_size_choose(window_size asked, float scale, desktop_screen screen) {
    float width = (float)asked.width, height = (float)asked.height;
    if (!asked.width) {
        if (!scale) scale = screen.scale;
        width = cut_to_fit(UI_DEFAULT_WIDTH * scale, screen.pixels.width, MARGIN_ACROSS * screen.scale);
        height = cut_to_fit(UI_DEFAULT_HEIGHT * scale, screen.pixels.height, MARGIN_DOWN * screen.scale);
    }
    return (window_size){to_coordinates(width, screen), to_coordinates(height, screen)};
}
