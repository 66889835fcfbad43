#include "uiproc/window_visibility.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <wayland-client.h>

// A GLFW built for X11 alone lacks this function, so it cannot be linked.
void window_visibility_start(window *w) {
    struct wl_surface *(*surface_of)(GLFWwindow *) = dlsym(RTLD_DEFAULT, "glfwGetWaylandWindow");
    if (surface_of) w->wayland_surface = surface_of(w->handle);
}

void window_visibility_stop(window *w) {
    if (w->frame_callback) wl_callback_destroy(w->frame_callback);
    w->frame_callback = NULL;
}

static void on_frame_wanted(void *user, struct wl_callback *callback, uint32_t time) {
    (void)time;
    window *w = user;
    wl_callback_destroy(callback);
    w->frame_callback = NULL;
    w->frames_paused = false;
}

// The request takes effect with the commit that the Vulkan driver makes when it presents.
void window_before_present(window *w) {
    static const struct wl_callback_listener listener = {.done = on_frame_wanted};
    if (!w->wayland_surface || w->frame_callback) return;
    w->frame_callback = wl_surface_frame(w->wayland_surface);
    wl_callback_add_listener(w->frame_callback, &listener, w);
}

void window_after_present(window *w) {
    w->frames_paused =
        w->wayland_surface ? w->frame_callback != NULL : !glfwGetWindowAttrib(w->handle, GLFW_VISIBLE);
}

bool window_wants_frame(const window *w) {
    return w->width && w->height && !w->minimised && !w->frames_paused;
}
