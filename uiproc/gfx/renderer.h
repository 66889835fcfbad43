// Paints draw lists with Vulkan, on a canvas that is then shown in a window or read back.
//
// Once started it cannot fail: a lost device or exhausted memory ends the process with one line, and the
// launcher starts another.
#pragma once

#include "uiproc/draw/list.h"
#include "uiproc/draw/scene.h"

typedef struct renderer renderer;
struct GLFWwindow;

// Loads the Vulkan drivers, and starts the device if there is only one. That is slow and needs no window, so
// another thread may do it.
renderer *renderer_load(bool for_window, failure *why);

// Picks a device: one that can show `window`, unless that is NULL.
bool renderer_start(renderer *r, struct GLFWwindow *window, failure *why);
void renderer_close(renderer *r); // takes NULL

const char *renderer_device_name(const renderer *r);
uint32_t renderer_max_side(const renderer *r); // of the canvas

// What to ask of a scene that is to cover these pixels.
scene_request renderer_scene_request(const renderer *r, rect pixels);

// Brings the canvas up to date, repainting only what differs from the last call, and says whether anything
// did. `figure` is what the list's figure shows, and NULL when it has none. Sides are 1 to renderer_max_side.
bool renderer_paint(renderer *r, const draw_list *list, const scene *figure, uint32_t width, uint32_t height);

// When to paint again so as to improve the scene, as by anti-aliasing it; usually NEVER.
seconds renderer_next_change(const renderer *r);

// Shows the canvas in the window. False when the window cannot take a frame just now.
bool renderer_present(renderer *r);

// The canvas as opaque RGBA, top row first. Release it with free().
__attribute__((returns_nonnull)) uint8_t *renderer_read(renderer *r);
