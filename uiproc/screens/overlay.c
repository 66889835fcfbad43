// The overlay's controller: the next goal, and the contracts that are under way.
#include "common/rules/goal.h"
#include "common/rules/trip_guide.h"
#include "common/rules/trip_text.h"
#include "uiproc/map/ways.h"
#include "uiproc/screens/controller/present.h"
#include "uiproc/screens/controller/shown_map.h"
#include "uiproc/screens/controllers.h"
#include "uiproc/screens/overlay_opacity.h"
#include "uiproc/skin/theme.h"

enum { CONTRACTS_SHOWN = 6, OPACITY_RANGE = OVERLAY_MAX_OPACITY - OVERLAY_MIN_OPACITY };

static const char WAYLAND_NOTE[] = "Wayland does not let this window stay on top, place itself or refuse the "
                                   "keyboard. Choose Always on Top in "
                                   "its window menu, or start Arwic with XDG_SESSION_TYPE=x11.";

// `ahead` and `right` are fractions of the dial's radius.
static point on_dial(rect dial, double turn, float ahead, float right) {
    return point_turned(rect_center(dial), turn, ahead * dial.w / 2, right * dial.w / 2);
}

// Up is straight ahead. The arrow turns green when the character faces the goal.
static void paint_arrow(draw_list *list, rect dial, double turn) {
    enum { ON_COURSE_DEGREES = 15 };
    bool on_course = fmin(turn, 360 - turn) <= ON_COURSE_DEGREES;
    color light = on_course ? COLOR_GOOD : COLOR_GOLD_LIGHT, shade = color_mix(light, COLOR_WELL, 0.3f);
    point tip = on_dial(dial, turn, 0.76f, 0), notch = on_dial(dial, turn, -0.28f, 0);
    draw_polygon(list, (point[]){tip, on_dial(dial, turn, -0.56f, 0.48f), notch}, 3, shade);
    draw_polygon(list, (point[]){tip, notch, on_dial(dial, turn, -0.56f, -0.48f)}, 3, light);
}

static void paint_dial(draw_list *list, rect area, font_library *fonts, const void *data) {
    (void)fonts;
    const goal *g = data;
    rect middle = rect_inset(area, area.w / 4, area.h / 4);
    draw_circle(list, rect_center(area), area.w / 2,
                (box_style){.fill = COLOR_WELL, .border = COLOR_LINE_STRONG, .border_width = 1});
    if (g->status == GOAL_AHEAD)
        paint_arrow(list, area, g->turn);
    else if (g->status == GOAL_REACHED)
        draw_icon(list, middle, ICON_CHECK, COLOR_GOOD);
    else
        draw_icon(list, middle, ICON_COMPASS, COLOR_FAINT);
}

static const char *distance_text(frame *f, const goal *g) {
    switch (g->status) {
    case GOAL_NONE:
    case GOAL_UNRECORDED: return "No place on record";
    case GOAL_NO_POSITION: return "Position unknown";
    case GOAL_FROM_INDOORS: return "No direction from indoors";
    case GOAL_INDOORS: return "Indoors, elsewhere";
    case GOAL_REACHED: return "Here";
    case GOAL_AHEAD: break;
    }
    bearing way = place_bearing_text(&f->state->player->place, &g->place);
    const char *rise = "";
    if (g->rise) rise = arena_format(f->memory, ", %.0f m %s", fabs(g->rise), g->rise > 0 ? "up" : "down");
    return arena_format(f->memory, "%s%s", way.text, rise);
}

static const char *goal_text(frame *f, const goal *g) {
    const char *what = "Quest area";
    if (g->contact) what = *g->contact ? g->contact : "Contact";
    if (g->in_sight) return arena_format(f->memory, "%s · in sight", what);
    if (!place_is_outdoors(&g->place)) return what;
    return arena_format(f->memory, "%s · %s", what, contract_location_text(g->place.cell).text);
}

// A trip's first step takes the place of the straight line.
static void show_trip(frame *f, element *box, const trip_guidance *guide, goal *dial) {
    const trip_state *shown = f->state->trip;
    bool recalls = guide->step->kind == STEP_RECALL;
    *dial = (goal){.status = recalls ? GOAL_FROM_INDOORS : GOAL_AHEAD,
                   .turn = guide->turn,
                   .contract = shown->wish.contract};
    widget_set_text(frame_find(f, box, OVERLAY_DISTANCE),
                    recalls ? "Recall" : place_length_text(guide->metres).text);
    widget_set_text(frame_find(f, box, OVERLAY_GOAL),
                    recalls ? trip_text_step_note(guide->step, NULL, f->memory) : guide->step->name);
    widget_set_text(frame_find(f, box, OVERLAY_GOAL_CONTRACT), shown->steps.count > 1 ? shown->goal : "");
}

static void show_goal(frame *f, element *box, contract_rows contracts) {
    goal *next = arena_take(f->memory, 1, sizeof *next);
    *next = goal_next(f->state, contracts);
    widget_set_text(frame_find(f, box, OVERLAY_DISTANCE), distance_text(f, next));
    widget_set_text(frame_find(f, box, OVERLAY_GOAL), goal_text(f, next));
    trip_guidance guide = trip_guide_of(f->state);
    if (guide.known) show_trip(f, box, &guide, next);
    widget_set_visible(box, next->status != GOAL_NONE);
    widget_set_painter(frame_find(f, box, OVERLAY_ARROW), paint_dial, next);
    EACH (const contract_row, row, contracts)
        if (row->id == next->contract)
            widget_set_text(frame_find(f, box, OVERLAY_GOAL_CONTRACT), row->name.text);
}

static void show_contracts(frame *f, element *list, contract_rows contracts) {
    widget_set_rows(list, contracts.count, NULL);
    EACH_ROW(row, list) {
        const contract_row *c = &contracts.items[widget_row_index(row)];
        element *name = frame_find(f, row, OVERLAY_ROW_NAME), *timer = frame_find(f, row, OVERLAY_ROW_TIMER);
        widget_set_text(name, c->name.text);
        widget_set_icon(name, c->id == f->state->panel->pinned ? ICON_PIN : ICON_NONE);
        present_contract_status(f, c, frame_find(f, row, OVERLAY_ROW_STATUS),
                                frame_find(f, row, OVERLAY_ROW_METER));
        bool running = c->changes_at != NEVER;
        widget_set_visible(timer, present_has_timer(c));
        widget_set_textf(timer, "%s%s", running ? "" : "Timer: ", c->timed.text);
        widget_set_state(timer, running ? TONE_WAITING : TONE_QUIET);
    }
}

static const char *note_for(frame *f, tracked_contracts tracked) {
    const connection_state *c = f->state->connection;
    if (c->phase != PHASE_WORLD && c->relayed)
        return arena_format(f->memory, "The game is %s.", present_game_phase(c->phase));
    if (c->phase != PHASE_WORLD) return "Contracts show here once a character is in the world.";
    if (!tracked.rows.count) return "No contract is pinned or in progress.";
    return tracked.left_out ? arena_format(f->memory, "and %zu more in progress", tracked.left_out) : "";
}

static const char *warning_for(frame *f) {
    bool stale = !f->connected || f->state->connection->coverage != COVERAGE_WHOLE;
    return arena_format(f->memory, "%s%s", stale ? "This may be out of date. " : "",
                        f->host->on_wayland ? WAYLAND_NOTE : "");
}

// The slider takes the place of the coordinates while the pointer is over the window.
static void run_title(frame *f, element *root) {
    const app_state *s = f->state;
    const char *name = s->connection->character_name;
    element *slider = frame_find(f, root, OVERLAY_OPACITY);
    bool adjusting = !f->host->on_wayland && (f->host->ui_root.pointer_inside || widget_is_held(slider));
    widget_set_text(frame_find(f, root, OVERLAY_CHARACTER), *name ? name : "Arwic");
    widget_set_text(frame_find(f, root, OVERLAY_WHERE),
                    adjusting ? "Opacity" : contract_location_text(s->player->place.cell).text);
    widget_set_visible(slider, adjusting);
    if (widget_slid(slider)) {
        uint32_t percent = OVERLAY_MIN_OPACITY + (uint32_t)lround(widget_value(slider) * OPACITY_RANGE);
        frame_send(f, command_of(set_overlay_opacity, .percent = percent));
    }
    if (f->settled)
        widget_set_value(slider, (double)(overlay_opacity(s->overlay) - OVERLAY_MIN_OPACITY) / OPACITY_RANGE);
    if (widget_clicked(frame_find(f, root, OVERLAY_CLOSE)))
        frame_send(f, command_of(show_overlay, .open = false));
}

// It shows indoors, and while there is a way to follow. Up is straight ahead, as on the dial.
static void show_map(frame *f, element *box, shown_map *map) {
    const app_state *s = f->state;
    uint32_t cell = s->connection->phase == PHASE_WORLD ? s->player->place.cell : 0;
    bool useful = cell && (map_ways_exist(s) || world_is_indoors(cell));
    if (useful) shown_map_open(f, map);
    widget_set_visible(box, useful && !map_ground_problem(map->ground));
    if (!widget_is_visible(box)) return;
    shown_map_update(f, map);
    map_scene scene = {.ground = map->ground, .contents = &map->contents, .state = s, .compact = true};
    shown_map_paint(f, box, &scene, &(map_view){.heading_up = true, .outdoor_scale = 1, .indoor_scale = 0.25},
                    0);
}

static void run(frame *f, element *root, void *data) {
    show_map(f, frame_find(f, root, OVERLAY_MAP), data);
    contract_rows all = contract_list(f->state, NULL, frame_contract_table(f), f->now, f->memory);
    tracked_contracts tracked = goal_tracked_contracts(f->state, all, CONTRACTS_SHOWN, f->memory);
    run_title(f, root);
    show_goal(f, frame_find(f, root, OVERLAY_NEXT), all);
    show_contracts(f, frame_find(f, root, OVERLAY_LIST), tracked.rows);
    present_text_or_hide(frame_find(f, root, OVERLAY_NOTE), note_for(f, tracked));
    present_text_or_hide(frame_find(f, root, OVERLAY_WARNING), warning_for(f));
}

const controller overlay_controller = {.size = sizeof(shown_map), .run = run, .release = shown_map_release};
