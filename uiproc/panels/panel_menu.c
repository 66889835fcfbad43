#include "uiproc/panels/panel_menu.h"

#include "uiproc/panels/dock.h"
#include "uiproc/panels/dock_plan.h"

static void take_keys(frame *f) {
    for (size_t i = 0; i < PANELS; i++) {
        int key = DOCK_REGISTRY[i].desc->key;
        if (key && (frame_take_key(f, key, 0) || frame_take_key(f, key, MODIFIER_CONTROL))) dock_toggle(f, i);
    }
}

// Panels that come and go with the game are not the player's to open.
static size_t list_choices(size_t choices[PANELS]) {
    size_t count = 0;
    for (size_t i = 0; i < PANELS; i++) {
        if (DOCK_REGISTRY[i].desc->opened_at) continue;
        choices[count] = i;
        count++;
    }
    return count;
}

static void run_rows(frame *f, element *list) {
    size_t choices[PANELS];
    dock_plan plan = dock_plan_of(f->state);
    widget_set_rows(list, list_choices(choices), NULL);
    EACH_ROW(row, list) {
        size_t panel = choices[widget_row_index(row)];
        const panel_desc *desc = DOCK_REGISTRY[panel].desc;
        bool closed = plan.panels[panel].closed;
        element *toggle = frame_find(f, row, PANEL_MENU_TOGGLE);
        widget_set_icon(frame_find(f, row, PANEL_MENU_CHECK), closed ? ICON_NONE : ICON_CHECK);
        widget_set_text(frame_find(f, row, PANEL_MENU_NAME), desc->title);
        widget_set_textf(frame_find(f, row, PANEL_MENU_KEY), "%c", desc->key ? desc->key : ' ');
        if (widget_clicked(toggle))
            frame_send(f, command_of(place_panel, .name = DOCK_REGISTRY[panel].name, .closed = !closed));
    }
}

void panel_menu_run(frame *f, element *world_root, bool *open) {
    element *button = frame_find(f, world_root, WORLD_PANELS_BUTTON);
    element *menu = frame_find(f, world_root, PANEL_MENU);
    bool resets = widget_clicked(frame_find(f, menu, PANEL_MENU_RESET));
    if (resets) frame_send(f, command_of(arrange_panels, .raise = ""));
    if (widget_clicked(button)) *open = true;
    if (*open && (resets || widget_clicked(menu) || frame_take_key(f, KEY_ESCAPE, 0))) *open = false;
    widget_set_selected(button, *open);
    widget_set_visible(menu, *open);
    if (*open) run_rows(f, frame_find(f, menu, PANEL_MENU_LIST));
    take_keys(f);
}
