#include "uiproc/overlay_x11.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <dlfcn.h>

// The window is override-redirect, like a menu or a notification, so no window manager focuses, tiles or
// covers it. A managed window that asks to be on top still lies under a full-screen game.
bool overlay_x11_prepare(struct GLFWwindow *handle) {
    // A GLFW built for Wayland alone lacks these functions, so they cannot be linked.
    Display *(*display_of)(void) = dlsym(RTLD_DEFAULT, "glfwGetX11Display");
    Window (*window_of)(struct GLFWwindow *) = dlsym(RTLD_DEFAULT, "glfwGetX11Window");
    Display *display = display_of && window_of ? display_of() : NULL;
    if (!display) return false;

    Window window = window_of(handle);
    XChangeWindowAttributes(display, window, CWOverrideRedirect,
                            &(XSetWindowAttributes){.override_redirect = True});
    XSetWMHints(display, window,
                &(XWMHints){.flags = InputHint, .input = False}); // Xwayland's desktops read it
    return true;
}
