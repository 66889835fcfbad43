// The radar: what is nearby, seen from above with north at the top.
#include "uiproc/panels/radar.h"

#include "uiproc/panels/object_list.h"
#include "uiproc/skin/theme.h"

enum {
    MAX_BLIPS = 150,
    FITTED_BLIPS = 12, // the range is the least that shows this many
    MIN_RANGE = 15,    // metres, doubled as needed
    MAX_RANGE = 240,
    NEAR = 60, // while anything is this close, what is further does not widen the range
    RIM = 8,
    CLICK_RADIUS = 10,
};

typedef struct {
    seen_objects blips; // nearest first
    double range, heading;
    uint32_t selected;
} radar_view;

static float radius_of(rect area) { return fmaxf(floorf(fminf(area.w, area.h) / 2), RIM); }

static point blip_at(const radar_view *view, rect area, const seen_object *seen) {
    point center = rect_center(area);
    double scale = (radius_of(area) - RIM) / view->range;
    return (point){center.x + (float)(seen->offset.east * scale),
                   center.y - (float)(seen->offset.north * scale)};
}

static void paint_dial(draw_list *list, rect area, font_library *fonts, double range) {
    point c = rect_center(area);
    float radius = radius_of(area), inner_radius = radius - RIM;
    draw_circle(list, c, radius,
                (box_style){.fill = COLOR_WELL, .border = COLOR_LINE_STRONG, .border_width = 1});
    draw_rect(list, (rect){c.x - inner_radius, c.y, 2 * inner_radius, 1}, COLOR_PANEL);
    draw_rect(list, (rect){c.x, c.y - inner_radius, 1, 2 * inner_radius}, COLOR_PANEL);
    for (int ring = 1; ring <= 3; ring++)
        draw_circle(list, c, inner_radius * (float)ring / 3,
                    (box_style){.border = COLOR_RAISED, .border_width = 1});
    const typeface type = TYPE_LABEL;
    text_style label = {
        .font = font_get(fonts, type.weight, type.size), .color = COLOR_GOLD, .horizontal = ALIGN_CENTER};
    rect face = {c.x - radius, c.y - inner_radius + 2, 2 * radius, 2 * inner_radius - 4};
    draw_text(list, face, label, "N");
    label.color = COLOR_GHOST;
    label.vertical = ALIGN_END;
    draw_text(list, face, label, arena_format(&list->memory, "%.0f m", range));
}

static void paint_player(draw_list *list, point c, double heading) {
    float east = (float)sin(heading * M_PI / 180), south = -(float)cos(heading * M_PI / 180);
    point arrow[] = {{c.x + 7 * east, c.y + 7 * south},
                     {c.x - 5 * east - 4.5f * south, c.y - 5 * south + 4.5f * east},
                     {c.x - 5 * east + 4.5f * south, c.y - 5 * south - 4.5f * east}};
    draw_polygon(list, arrow, COUNT_OF(arrow), COLOR_TEXT);
}

static void paint_radar(draw_list *list, rect area, font_library *fonts, const void *data) {
    const radar_view *view = data;
    paint_dial(list, area, fonts, view->range);
    // The farthest first, so that nearer blips cover them.
    for (size_t i = view->blips.count; i > 0; i--) {
        const seen_object *blip = &view->blips.items[i - 1];
        const world_object *o = blip->object;
        point at = blip_at(view, area, blip);
        draw_circle(list, at, o->kind == OBJECT_THING ? 2.5f : 3.5f,
                    (box_style){.fill = theme_tone_color(object_list_look(o->kind).tone)});
        if (o->id == view->selected)
            draw_circle(list, at, 7.5f, (box_style){.border = COLOR_GOLD_LIGHT, .border_width = 1.5f});
    }
    if (isfinite(view->heading)) paint_player(list, rect_center(area), view->heading);
}

static uint32_t blip_near(const radar_view *view, rect area, point click) {
    uint32_t id = 0;
    float nearest = CLICK_RADIUS;
    EACH (const seen_object, seen, view->blips) {
        point at = blip_at(view, area, seen);
        float distance = hypotf(at.x - click.x, at.y - click.y);
        if (distance >= nearest) continue;
        nearest = distance;
        id = seen->object->id;
    }
    return id;
}

static double range_for(seen_objects nearby) {
    double range = MIN_RANGE;
    double farthest = nearby.count && nearby.items[0].distance <= NEAR ? NEAR : INFINITY;
    for (size_t i = 0; i < nearby.count && i < FITTED_BLIPS && nearby.items[i].distance <= farthest; i++)
        while (range < nearby.items[i].distance && range < MAX_RANGE) range *= 2;
    return range;
}

static seen_objects within_range(seen_objects nearby, double range) {
    size_t count = 0;
    while (count < nearby.count && count < MAX_BLIPS && nearby.items[count].distance <= range) count++;
    return (seen_objects){.items = nearby.items, .count = count};
}

uint32_t radar_run(frame *f, element *radar, seen_objects nearby) {
    double range = range_for(nearby);
    radar_view *view = arena_take(f->memory, 1, sizeof *view);
    *view = (radar_view){.blips = within_range(nearby, range),
                         .range = range,
                         .heading = place_heading(&f->state->player->place),
                         .selected = f->state->view->object};
    widget_set_painter(radar, paint_radar, view);
    return widget_clicked(radar) ? blip_near(view, widget_box(radar), widget_click_point(radar)) : 0;
}
