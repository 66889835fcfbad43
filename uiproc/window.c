// The GLFW window.
#include "uiproc/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "uiproc/app_icon.h"
#include "uiproc/screens/ui.h"
#include "uiproc/window_input.h"
#include "uiproc/window_visibility.h"

static const char *glfw_error(void) {
    const char *text = NULL;
    glfwGetError(&text);
    return text ? text : "no reason given";
}

static void set_window_icon(window *w) {
    static const int sides[] = {32, 64};
    GLFWimage icons[COUNT_OF(sides)];
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        icons[i] = (GLFWimage){sides[i], sides[i], app_icon_draw(sides[i])};
    glfwSetWindowIcon(w->handle, COUNT_OF(icons), icons);
    for (size_t i = 0; i < COUNT_OF(sides); i++) free(icons[i].pixels);
}

static desktop_screen primary_screen(const window *w) {
    desktop_screen screen = {.scale = 1, .pixels_per_coordinate = 1};
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (!monitor) return screen;
    glfwGetMonitorWorkarea(monitor, NULL, NULL, &screen.pixels.width, &screen.pixels.height);
    glfwGetMonitorContentScale(monitor, &screen.scale, NULL);
    if (w->wayland_surface) screen.pixels_per_coordinate = screen.scale;
    return screen;
}

static window_size current_size(const window *w) {
    window_size size;
    glfwGetWindowSize(w->handle, &size.width, &size.height);
    return size;
}

static bool has_size(const window *w, window_size size) {
    window_size current = current_size(w);
    return current.width == size.width && current.height == size.height;
}

static void size_for(window *w, desktop_screen screen) {
    window_size size = window_size_choose(w->asked_size, w->fixed_scale, screen);
    if (!has_size(w, size)) glfwSetWindowSize(w->handle, size.width, size.height);
}

static void set_first_size(window *w) {
    desktop_screen screen = primary_screen(w);
    size_for(w, screen);
    if (screen.pixels_per_coordinate != 1) w->guessed_size = current_size(w);
}

// Wayland rounds a monitor's scale up to a whole number, and gives a window the exact one once it is shown.
// A size that the player or the compositor has chosen by then is kept.
static void correct_first_size(window *w) {
    if (!w->guessed_size.width || w->pixels_per_coordinate == 1) return;
    desktop_screen screen = primary_screen(w);
    glfwGetWindowContentScale(w->handle, &screen.scale, NULL);
    screen.pixels_per_coordinate = screen.scale;
    if (has_size(w, w->guessed_size) && !glfwGetWindowAttrib(w->handle, GLFW_MAXIMIZED)) size_for(w, screen);
    w->guessed_size = (window_size){0};
}

bool window_create(window *w, window_size size, failure *why) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "arwic");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "arwic");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "arwic");
#endif
    w->handle = glfwCreateWindow(size.width, size.height, w->title, NULL, NULL);
    glfwDefaultWindowHints();
    if (!w->handle) return failed(why, "cannot open a window: %s", glfw_error());
    window_visibility_start(w);
    window_input_start(w);
    return true;
}

void window_destroy(window *w) {
    window_visibility_stop(w);
    if (w->handle) glfwDestroyWindow(w->handle);
    for (size_t i = 0; i < CURSOR_SHAPES; i++)
        if (w->cursors[i]) glfwDestroyCursor(w->cursors[i]);
    vector_free(&w->events);
}

static void on_position(GLFWwindow *handle, int x, int y) {
    window *w = glfwGetWindowUserPointer(handle);
    w->x = x;
    w->y = y;
}

bool window_open(window *w, window_place where, float scale, failure *why) {
    *w = (window){.fixed_scale = scale, .asked_size = where.size, .pointer = {-1, -1}, .title = "Arwic"};
    if (!glfwInit())
        return failed(why, "no display to open a window on (%s); `arwic screenshot` needs none",
                      glfw_error());
    window_size size = where.size.width ? where.size : (window_size){UI_DEFAULT_WIDTH, UI_DEFAULT_HEIGHT};
    if (!window_create(w, size, why)) return false;
    set_first_size(w);
    set_window_icon(w);
    glfwSetWindowPosCallback(w->handle, on_position);
    if (where.positioned && !w->wayland_surface) {
        glfwSetWindowPos(w->handle, where.x, where.y);
        on_position(w->handle, where.x, where.y);
    }
    glfwShowWindow(w->handle);
    glfwPollEvents();
    return true;
}

void window_close(window *w) {
    window_destroy(w);
    glfwTerminate();
}

bool window_present(window *w, renderer *r) {
    window_before_present(w);
    if (!renderer_present(r)) return false;
    window_after_present(w);
    return true;
}

int window_refresh_rate(void) {
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    return mode ? mode->refreshRate : 0;
}

void window_set_title(window *w, const char *title) {
    char shown[sizeof w->title];
    text_copy(shown, sizeof shown, title);
    text_make_printable(shown);
    if (strcmp(shown, w->title) == 0) return;
    text_copy(w->title, sizeof w->title, shown);
    glfwSetWindowTitle(w->handle, shown);
}

void window_set_cursor(window *w, cursor_shape shape) {
    static const int standard[CURSOR_SHAPES] = {[CURSOR_ARROW] = GLFW_ARROW_CURSOR,
                                                [CURSOR_HAND] = GLFW_HAND_CURSOR,
                                                [CURSOR_TEXT] = GLFW_IBEAM_CURSOR,
                                                [CURSOR_DRAG] = GLFW_HRESIZE_CURSOR,
                                                [CURSOR_DRAG_DOWN] = GLFW_VRESIZE_CURSOR};
    if (shape == w->cursor) return;
    if (!w->cursors[shape]) w->cursors[shape] = glfwCreateStandardCursor(standard[shape]);
    glfwSetCursor(w->handle, w->cursors[shape]);
    w->cursor = shape;
}

static const char *get_clipboard(void *user) {
    const char *text = glfwGetClipboardString(((window *)user)->handle);
    return text ? text : "";
}

static void set_clipboard(void *user, const char *text) {
    glfwSetClipboardString(((window *)user)->handle, text);
}

input_clipboard window_clipboard(window *w) { return (input_clipboard){w, get_clipboard, set_clipboard}; }

bool window_wait(window *w, seconds deadline) {
    if (deadline == NEVER) {
        glfwWaitEvents();
    } else {
        glfwWaitEventsTimeout(fmax(deadline - clock_now(), 0));
    }
    correct_first_size(w);
    return !glfwWindowShouldClose(w->handle);
}

void window_wake(void) { glfwPostEmptyEvent(); }
