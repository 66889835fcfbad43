// Mounts the overlay, runs its controller, and draws it at the size of its contents.
#include "uiproc/screens/overlay_ui.h"

#include <stdlib.h>

#include "uiproc/screens/controller/mount.h"
#include "uiproc/screens/controllers.h"
#include "uiproc/skin/modern.h"

enum { OVERLAY_WIDTH = 300, MAX_HEIGHT = 1000 };

struct overlay_ui {
    ui *main;
    frame_host host;
    mount mount;
    draw_list list;
    arena memory;
};

overlay_ui *overlay_ui_new(const ui_desc *desc, ui *main) {
    overlay_ui *o = memory_allocate(1, sizeof *o);
    o->main = main;
    o->host =
        (frame_host){.ui_root = {.root = STACK(), .fonts = desc->fonts, .tooltip_style = &STYLE_TOOLTIP},
                     .user = desc->user,
                     .send = desc->send,
                     .on_wrong_id = desc->on_wrong_id,
                     .paints_in_background = desc->paints_in_background};
    return o;
}

void overlay_ui_free(overlay_ui *o) {
    if (!o) return;
    mount_clear(&o->mount);
    element_free(o->host.ui_root.root);
    draw_list_free(&o->list);
    arena_free(&o->memory);
    free(o);
}

// False if that brought rows into view which the controller has yet to fill.
static bool run_and_lay_out(overlay_ui *o, const ui_input *input, skin *in_use) {
    arena_reset(&o->memory);
    o->host.wake_at = NEVER;
    frame f = {.host = &o->host,
               .state = input->state,
               .skin = in_use,
               .now = input->now,
               .memory = &o->memory,
               .connected = input->connected,
               .settled = !input->unanswered && !o->host.has_sent};
    mount_run(&o->mount, &f);
    ui_root_clear_results(&o->host.ui_root);
    return ui_root_layout(&o->host.ui_root, OVERLAY_WIDTH, MAX_HEIGHT);
}

overlay_output overlay_ui_run(overlay_ui *o, const ui_input *input, bool on_wayland) {
    ui_root *root = &o->host.ui_root;
    skin *in_use = ui_skin_for(o->main, input->state);
    o->host.has_sent = false;
    o->host.on_wayland = on_wayland;
    mount_update(
        &o->mount, in_use,
        (mount_plan){.controller = &overlay_controller, .screen = SCREEN_OVERLAY, .slot = root->root});
    for (size_t i = 0; i < input->event_count; i++) {
        const input_event *event = &input->events[i];
        if (event->kind == INPUT_KEY || event->kind == INPUT_TEXT) continue; // they were meant for the game
        ui_root_input(root, event);
        run_and_lay_out(o, input, in_use);
    }
    for (int pass = 0; pass < MAX_LAYOUT_PASSES; pass++)
        if (run_and_lay_out(o, input, in_use)) break;

    rect pixels = rect_snap(widget_box(o->mount.built.root), input->scale);
    draw_begin(&o->list, pixels.w / input->scale, pixels.h / input->scale, input->scale);
    seconds tooltip_due = ui_root_draw(root, &o->list, input->now);
    return (overlay_output){.list = &o->list,
                            .width = (uint32_t)pixels.w,
                            .height = (uint32_t)pixels.h,
                            .wake_at = fmin(o->host.wake_at, tooltip_due),
                            .cursor = ui_root_cursor(root),
                            .gripped = widget_is_held(element_find(root->root, OVERLAY_GRIP))};
}

char *overlay_ui_elements(const overlay_ui *o) { return ui_root_listing(&o->host.ui_root, o->list.scale); }
