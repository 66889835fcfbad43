#include "uiproc/timeline/window_loop.h"

#include <sys/param.h>

#include "common/base/log.h"
#include "uiproc/window.h"
#include "uiproc/window_visibility.h"

static const seconds FRAME_PERIOD = 1.0 / 60;

typedef struct {
    window window;
    renderer *renderer;
    inspector *inspector;
    const char *elements;
    seconds wake_at, earliest_frame;
    bool needs_present, quit;
} loop;

static void draw_frame(loop *l) {
    window *w = &l->window;
    uint32_t limit = renderer_max_side(l->renderer);
    uint32_t width = MIN(w->width, limit), height = MIN(w->height, limit);
    l->earliest_frame = clock_now() + FRAME_PERIOD;
    ui_output shown = inspector_run(l->inspector, &(ui_input){.now = clock_now(),
                                                              .width = (float)width / w->scale,
                                                              .height = (float)height / w->scale,
                                                              .scale = w->scale,
                                                              .events = w->events.items,
                                                              .event_count = w->events.count});
    w->events.count = 0;
    l->quit = shown.quit;
    if (renderer_paint(l->renderer, shown.list, NULL, width, height) || w->needs_showing)
        l->needs_present = true;
    w->needs_showing = false;
    if (l->needs_present) l->needs_present = !window_present(w, l->renderer);
    l->wake_at = l->needs_present ? 0 : shown.wake_at;
    window_set_cursor(w, shown.cursor);
    failure why;
    if (!inspector_save_elements(l->inspector, l->elements, &why)) log_line("%s", why.text);
}

static seconds next_frame_at(const loop *l) {
    return window_wants_frame(&l->window) ? fmax(l->wake_at, l->earliest_frame) : NEVER;
}

static bool start(loop *l, const char *name, float scale, failure *why) {
    if (!window_open(&l->window, (window_place){0}, scale, why)) return false;
    window_set_title(&l->window, path_format("%s - Arwic timeline", name).text);
    l->renderer = renderer_load(true, why);
    return l->renderer && renderer_start(l->renderer, l->window.handle, why);
}

bool window_loop_run(inspector_desc desc, float scale, const char *elements, failure *why) {
    loop l = {.elements = elements};
    desc.clipboard = window_clipboard(&l.window);
    l.inspector = inspector_new(&desc);
    bool started = start(&l, timeline_name(desc.timeline), scale, why);
    for (bool open = started; open; open = !l.quit && window_wait(&l.window, next_frame_at(&l))) {
        if (l.window.events.count || l.window.needs_showing) l.wake_at = 0;
        if (clock_now() >= next_frame_at(&l)) draw_frame(&l);
    }
    renderer_close(l.renderer);
    inspector_free(l.inspector);
    window_close(&l.window);
    return started;
}
