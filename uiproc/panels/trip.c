// The trip panel: the steps of the trip that is shown or followed, and an order for the ready contracts.
#include <ctype.h>

#include "common/rules/trip_text.h"
#include "uiproc/panels/panel.h"

static bool shows_trip(const app_state *s) { return s->trip->status != TRIP_NONE && !s->trip->automatic; }

static icon icon_of(trip_step_kind kind) {
    if (kind == STEP_PORTAL) return ICON_PORTAL;
    return kind == STEP_RECALL ? ICON_UNDO : ICON_COMPASS;
}

static void show_row(frame *f, element *row, icon which, const char *name, const char *note) {
    widget_set_icon(frame_find(f, row, ITEM_ICON), which);
    widget_set_text(frame_find(f, row, ITEM_NAME), name);
    widget_set_text(frame_find(f, row, ITEM_NOTE), note);
}

static void show_steps(frame *f, element *list) {
    const app_state *s = f->state;
    size_t count = s->trip->status == TRIP_FAILED ? 0 : s->trip->steps.count;
    widget_set_rows(list, count, NULL);
    widget_set_selected_row(list, count ? 0 : NO_ROW);
    EACH_ROW(row, list) {
        const trip_step *step = &s->trip->steps.items[widget_row_index(row)];
        bool under_way = widget_row_index(row) == 0 && s->trip->status != TRIP_IN_TRANSIT;
        const place *from = under_way ? &s->player->place : &step->from;
        char *name = arena_format(f->memory, "%s", trip_text_step_name(step));
        name[0] = (char)toupper((unsigned char)name[0]);
        show_row(f, row, icon_of(step->kind), name, trip_text_step_note(step, from, f->memory));
    }
}

static const char *note_on(frame *f, const trip_state *shown) {
    if (shown->error[0]) return present_sentence(f, shown->error);
    return shown->status == TRIP_ARRIVED ? "You have arrived." : "";
}

static void run_trip(frame *f, element *page) {
    const trip_state *shown = f->state->trip;
    element *title = frame_find(f, page, TRIP_GOAL);
    element *follow = frame_find(f, page, TRIP_FOLLOW);
    present_text_or_hide(title, shown->goal[0] ? arena_format(f->memory, "To %s", shown->goal) : "");
    widget_set_tooltip(title, trip_text_summary(shown, f->memory));
    present_text_or_hide(frame_find(f, page, TRIP_NOTE), note_on(f, shown));
    show_steps(f, frame_find(f, page, TRIP_STEPS));
    widget_set_visible(follow, !frame_is_watching(f) && shown->steps.count && shown->status != TRIP_FAILED);
    widget_set_text(follow, shown->following ? "Stop" : "Follow");
    if (widget_clicked(follow))
        frame_send(f, shown->following ? command_of(stop_walking, 0) : command_of(follow_trip, 0));
}

static void run_tour(frame *f, element *page) {
    const tour_state *tour = f->state->tour;
    element *list = frame_find(f, page, TOUR_STOPS);
    widget_set_rows(list, tour->stops.count, NULL);
    EACH_ROW(row, list) {
        const tour_stop *stop = &tour->stops.items[widget_row_index(row)];
        const held_contract ready = {.id = stop->contract, .stage = STAGE_AVAILABLE};
        contract_row contract =
            contract_describe(&ready, dat_contract_find(frame_contract_table(f), ready.id), f->now);
        show_row(f, row, stop->reachable ? ICON_SCROLL : ICON_HELP, contract.name.text,
                 trip_text_stop(stop, f->memory));
    }
    present_empty_state(frame_find(f, page, TOUR_NONE), !tour->stops.count,
                        tour->error[0] ? present_sentence(f, tour->error) : "No contract is ready.");
    size_t index;
    if (!widget_picked_row(list, &index)) return;
    uint32_t id = tour->stops.items[index].contract;
    frame_send(f, command_of(select_contract, .id = id));
    frame_send(f, command_of(plan_trip, .to = {.contract = id, .site = SITE_CONTACT}));
}

static void run(frame *f, element *root, void *data) {
    (void)data;
    const app_state *s = f->state;
    bool trip_in_front = shows_trip(s) && (!s->tour->open || s->trip->asked >= s->tour->asked);
    element *back = frame_find(f, root, TRIP_BACK);
    widget_set_visible(frame_find(f, root, TRIP_PAGE), trip_in_front);
    widget_set_visible(frame_find(f, root, TOUR_PAGE), !trip_in_front);
    widget_set_visible(back, trip_in_front && s->tour->open);
    if (widget_clicked(back)) frame_send(f, command_of(plan_tour, 0));
    if (trip_in_front)
        run_trip(f, frame_find(f, root, TRIP_PAGE));
    else
        run_tour(f, frame_find(f, root, TOUR_PAGE));
}

static seconds opened_at(const app_state *s) {
    return fmax(shows_trip(s) ? s->trip->asked : 0, s->tour->open ? s->tour->asked : 0);
}

static void dismiss(frame *f) {
    if (f->state->tour->open) frame_send(f, command_of(plan_tour, .close = true));
    if (shows_trip(f->state)) frame_send(f, command_of(plan_trip, .follow = false));
}

const panel_desc trip_panel = {
    .controller = {.run = run},
    .title = "Trip",
    .icon = ICON_COMPASS,
    AT_THE_LEFT,
    .order = 1,
    .height = 50,
    .opened_at = opened_at,
    .dismiss = dismiss,
};
