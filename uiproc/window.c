// The GLFW window.
#include "uiproc/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "uiproc/app_icon.h"
#include "uiproc/screens/ui.h"
#include "uiproc/window_input.h"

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

static void grow_to_scale(window *w) {
    float factor = w->scale / w->pixels_per_coordinate;
    int width = (int)lroundf(UI_DEFAULT_WIDTH * factor), height = (int)lroundf(UI_DEFAULT_HEIGHT * factor);

    int max_width = 0, max_height = 0;
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (monitor) glfwGetMonitorWorkarea(monitor, NULL, NULL, &max_width, &max_height);
    if (max_width > 0 && width > max_width) width = max_width;
    if (max_height > 0 && height > max_height) height = max_height;
    if (width != UI_DEFAULT_WIDTH || height != UI_DEFAULT_HEIGHT) glfwSetWindowSize(w->handle, width, height);
}

bool window_open(window *w, uint32_t width, uint32_t height, float scale, failure *why) {
    *w = (window){.fixed_scale = scale, .pointer = {-1, -1}, .title = "Arwic"};
    if (!glfwInit())
        return failed(why, "no display to open a window on (%s); `arwic screenshot` needs none",
                      glfw_error());
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "arwic");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "arwic");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "arwic");
#endif
    w->handle = glfwCreateWindow(width ? (int)width : UI_DEFAULT_WIDTH,
                                 height ? (int)height : UI_DEFAULT_HEIGHT, w->title, NULL, NULL);
    if (!w->handle) return failed(why, "cannot open a window: %s", glfw_error());
    window_input_start(w);
    if (!width) grow_to_scale(w);
    set_window_icon(w);
    glfwShowWindow(w->handle);
    glfwPollEvents();
    return true;
}

void window_close(window *w) {
    glfwTerminate();
    vector_free(&w->events);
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
                                                [CURSOR_DRAG] = GLFW_HRESIZE_CURSOR};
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
    return !glfwWindowShouldClose(w->handle);
}

void window_wake(void) { glfwPostEmptyEvent(); }
