// What the overlay needs of X11 that GLFW does not offer.
#pragma once

#include <stdbool.h>

struct GLFWwindow;

// Keeps a window that has yet to be shown above all others, and from ever being given the keyboard. False if
// it is not an X11 window.
bool overlay_x11_prepare(struct GLFWwindow *handle);
