#include "uiproc/overlay_window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <sys/param.h>

#include "common/base/log.h"
#include "uiproc/overlay_x11.h"
#include "uiproc/screens/overlay_opacity.h"
#include "uiproc/window.h"
#include "uiproc/window_visibility.h"

enum { FIRST_SIDE = 64, USUAL_X = 16, USUAL_Y = 96 };

// Where a window of this size is nearest to `corner` while it lies wholly on one monitor.
static desktop_point nearest_on_screen(desktop_point corner, window_size size) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    desktop_point nearest = corner;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (!mode) continue;
        desktop_point origin;
        glfwGetMonitorPos(monitors[i], &origin.x, &origin.y);
        desktop_point fitted = {MAX(MIN(corner.x, origin.x + mode->width - size.width), origin.x),
                                MAX(MIN(corner.y, origin.y + mode->height - size.height), origin.y)};
        double distance = hypot((double)fitted.x - corner.x, (double)fitted.y - corner.y);
        if (distance >= least) continue;
        least = distance;
        nearest = fitted;
    }
    return nearest;
}

static void move_to_wanted(overlay_window *o) {
    if (!o->on_x11 || o->dragging) return;
    desktop_point corner = nearest_on_screen(o->wanted, o->size);
    glfwSetWindowPos(o->window.handle, corner.x, corner.y);
}

static void take_place(overlay_window *o, const overlay_state *state) {
    o->wanted = (desktop_point){state->x, state->y};
    if (!state->placed) {
        GLFWmonitor *monitor = glfwGetPrimaryMonitor();
        desktop_point origin = {0};
        if (monitor) glfwGetMonitorWorkarea(monitor, &origin.x, &origin.y, NULL, NULL);
        o->wanted = (desktop_point){origin.x + USUAL_X, origin.y + USUAL_Y};
    }
    move_to_wanted(o);
}

static void follow_state(overlay_window *o, const overlay_state *state) {
    const overlay_state *old = &o->applied;
    if (!old->open || state->placed != old->placed || state->x != old->x || state->y != old->y)
        take_place(o, state);
    if (o->on_x11 && state->opacity != old->opacity)
        glfwSetWindowOpacity(o->window.handle, (float)overlay_opacity(state) / OVERLAY_MAX_OPACITY);
    o->applied = *state;
}

// It keeps its decorations on Wayland, where only they can move it or put it on top.
static bool open_window(overlay_window *o, failure *why) {
    window *w = &o->window;
    *w = (window){.fixed_scale = o->fixed_scale, .pointer = {-1, -1}, .title = "Arwic overlay"};
    glfwWindowHint(GLFW_FOCUS_ON_SHOW, GLFW_FALSE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    if (!window_create(w, (window_size){FIRST_SIDE, FIRST_SIDE}, why)) return false;
    o->on_x11 = overlay_x11_prepare(w->handle);
    o->renderer = renderer_load(true, why);
    if (!o->renderer) return false;
    return renderer_start(o->renderer, w->handle, why);
}

void overlay_window_close(overlay_window *o) {
    renderer_close(o->renderer);
    if (o->window.handle) {
        // The pointer is no longer over it, and no longer holds any part of it.
        static const input_event gone[] = {{INPUT_BLUR}, {INPUT_MOUSE_LEAVE}};
        bus_ui_run_overlay(o->bus_ui, (ui_input){.scale = 1, .events = gone, .event_count = COUNT_OF(gone)},
                           !o->on_x11);
        window_destroy(&o->window);
    }
    *o =
        (overlay_window){.bus_ui = o->bus_ui, .fixed_scale = o->fixed_scale, .frame_period = o->frame_period};
}

static void open_or_report(overlay_window *o) {
    failure why;
    if (open_window(o, &why)) return;
    overlay_window_close(o);
    o->failed = true;
    log_line("%s", why.text);
    ui_refused(o->bus_ui->ui, why.text);
    bus_send(o->bus_ui->bus, command_of(show_overlay, .open = false));
}

static void fit_contents(overlay_window *o, overlay_output contents) {
    float ratio = o->window.pixels_per_coordinate;
    window_size size = {(int)lroundf((float)contents.width / ratio),
                        (int)lroundf((float)contents.height / ratio)};
    if (size.width == o->size.width && size.height == o->size.height) return;
    o->size = size;
    glfwSetWindowSize(o->window.handle, size.width, size.height);
    move_to_wanted(o);
}

static desktop_point corner_of(const window *w) {
    desktop_point corner;
    glfwGetWindowPos(w->handle, &corner.x, &corner.y);
    return corner;
}

// Remembers where the mouse went down, before later events move the pointer on.
static void note_grip(overlay_window *o) {
    EACH (const input_event, event, o->window.events)
        if (event->kind == INPUT_MOUSE_DOWN && event->button == MOUSE_LEFT)
            o->grip = (desktop_point){(int)lroundf(event->at.x * o->window.scale),
                                      (int)lroundf(event->at.y * o->window.scale)};
}

// The pointer is asked for afresh, because an event's position is relative to where the window then was.
static void follow_pointer(overlay_window *o) {
    double x, y;
    glfwGetCursorPos(o->window.handle, &x, &y);
    desktop_point corner = corner_of(&o->window);
    o->wanted = (desktop_point){corner.x + (int)x - o->grip.x, corner.y + (int)y - o->grip.y};
    glfwSetWindowPos(o->window.handle, o->wanted.x, o->wanted.y);
}

static void drag(overlay_window *o, bool gripped) {
    if (!o->on_x11 || (!gripped && !o->dragging)) return;
    if (!o->dragging) o->drag_origin = corner_of(&o->window);
    follow_pointer(o);
    o->dragging = gripped;
    if (gripped) return;
    o->wanted = nearest_on_screen(o->wanted, o->size);
    move_to_wanted(o);
    if (o->wanted.x != o->drag_origin.x || o->wanted.y != o->drag_origin.y)
        bus_send(o->bus_ui->bus, command_of(move_overlay, .x = o->wanted.x, .y = o->wanted.y));
}

static void draw_frame(overlay_window *o) {
    window *w = &o->window;
    note_grip(o);
    overlay_output contents = bus_ui_run_overlay(
        o->bus_ui, (ui_input){.scale = w->scale, .events = w->events.items, .event_count = w->events.count},
        !o->on_x11);
    w->events.count = 0;
    o->news_shown = o->bus_ui->news;
    fit_contents(o, contents);
    drag(o, contents.gripped);
    window_set_cursor(w, contents.cursor);
    if (!o->shown) glfwShowWindow(w->handle);
    o->shown = true;

    // A scaled Wayland desktop may have rounded the size, and refuses a picture of any other.
    int width, height;
    glfwGetFramebufferSize(w->handle, &width, &height);
    w->needs_showing |=
        renderer_paint(o->renderer, contents.list, NULL, (uint32_t)MAX(width, 1), (uint32_t)MAX(height, 1));
    if (w->needs_showing) w->needs_showing = !window_present(w, o->renderer);
    o->wake_at = w->needs_showing ? 0 : contents.wake_at;
}

static seconds next_frame_at(const overlay_window *o) {
    return window_wants_frame(&o->window) ? fmax(o->wake_at, o->earliest_frame) : NEVER;
}

seconds overlay_window_update(overlay_window *o) {
    window *w = &o->window;
    const overlay_state *state = bus_state(o->bus_ui->bus)->overlay;
    if (!state->open) overlay_window_close(o);
    if (state->open && !w->handle && !o->failed) open_or_report(o);
    if (!w->handle) return NEVER;

    if (glfwWindowShouldClose(w->handle)) {
        glfwSetWindowShouldClose(w->handle, GLFW_FALSE);
        bus_send(o->bus_ui->bus, command_of(show_overlay, .open = false));
    }
    follow_state(o, state);
    if (o->bus_ui->news != o->news_shown || w->events.count || w->needs_showing) o->wake_at = 0;
    seconds now = clock_now();
    if (now >= next_frame_at(o)) {
        o->earliest_frame = now + o->frame_period;
        draw_frame(o);
    }
    return next_frame_at(o);
}
