// The world screen: the bar along the top, with the pinned contract, and the panels below it.
#include "common/rules/goal.h"
#include "common/rules/walk_text.h"
#include "uiproc/panels/condition.h"
#include "uiproc/panels/dock.h"
#include "uiproc/panels/dock_plan.h"
#include "uiproc/panels/item_drag.h"
#include "uiproc/panels/panel_menu.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controllers.h"

typedef struct {
    dock *panels;
    bool menu_open;
} world_screen;

static void run_pinned(frame *f, element *card) {
    const app_state *s = f->state;
    const held_contract *held = state_find(s, PART_contracts, s->panel->pinned);
    widget_set_visible(card, held);
    if (!held) return;
    contract_row row = contract_describe(held, dat_contract_find(frame_contract_table(f), held->id), f->now);
    widget_set_text(frame_find(f, card, PINNED_NAME), row.name.text);
    element *status = frame_find(f, card, PINNED_STATUS);
    present_contract_status(f, &row, status, frame_find(f, card, PINNED_METER));
    if (present_has_timer(&row)) widget_set_textf(status, "%s · %s", row.status.text, row.timed.text);
    goal next = goal_of_contract(s, &row);
    present_text_or_hide(frame_find(f, card, PINNED_BEARING),
                         place_bearing_text(&s->player->place, &next.place).text);
    if (widget_clicked(frame_find(f, card, PINNED_UNPIN))) frame_send(f, command_of(pin_contract, .id = 0));
    if (!widget_clicked(card)) return;
    frame_send(f, command_of(select_contract, .id = held->id));
    frame_send(f, command_of(show_panel, .open = true));
}

static void run_bar(frame *f, element *root) {
    const app_state *s = f->state;
    const connection_state *c = s->connection;
    const char *world = frame_world_name(f);
    short_text where = contract_location_text(s->player->place.cell);
    widget_set_text(frame_find(f, root, WORLD_CHARACTER), *c->character_name ? c->character_name : "Arwic");
    widget_set_textf(frame_find(f, root, WORLD_WHERE), "%s%s%s", world, *world && *where.text ? " · " : "",
                     where.text);

    element *log_off = frame_find(f, root, WORLD_LOG_OFF);
    element *overlay = frame_find(f, root, WORLD_OVERLAY);
    widget_set_selected(overlay, s->overlay->open);
    if (widget_clicked(overlay) || frame_take_key(f, 'O', 0) || frame_take_key(f, 'O', MODIFIER_CONTROL))
        frame_send(f, command_of(show_overlay, .open = !s->overlay->open));
    present_ledger_button(f, root);
    widget_set_visible(frame_find(f, root, WORLD_WATCHING), frame_is_watching(f));
    widget_set_visible(log_off, !frame_is_watching(f));
    widget_set_enabled(log_off, c->pending != PENDING_LOGOFF);
    widget_set_text(log_off, c->pending == PENDING_LOGOFF ? "Logging off…" : "Log off");
    if (widget_clicked(log_off)) frame_send(f, command_of(logoff, 0));
}

// It takes the place of the line that says where the character is.
static void run_walk(frame *f, element *root) {
    element *line = frame_find(f, root, WORLD_WALK);
    widget_set_visible(line, walk_is_under_way(f->state));
    widget_set_visible(frame_find(f, root, WORLD_WHERE), !walk_is_under_way(f->state));
    widget_set_text(frame_find(f, line, WORLD_WALK_TEXT), walk_text_progress(f->state, f->memory));
    if (widget_clicked(frame_find(f, line, WORLD_WALK_STOP))) frame_send(f, command_of(stop_walking, 0));
}

static void run_world(frame *f, element *root, void *data) {
    world_screen *self = data;
    if (f->opened) self->panels = dock_new(f, root);
    dock_run(self->panels, f);
    item_drag_run(f, root);
    panel_menu_run(f, root, &self->menu_open);
    run_bar(f, root);
    run_walk(f, root);
    condition_run(f, root);
    if (widget_clicked(frame_find(f, root, VITALS))) dock_toggle(f, PANEL_INDEX_CHARACTER);
    run_pinned(f, frame_find(f, root, PINNED));
}

static void release_world(void *data) { dock_free(((world_screen *)data)->panels); }

const controller world_controller = {
    .size = sizeof(world_screen), .run = run_world, .release = release_world};
