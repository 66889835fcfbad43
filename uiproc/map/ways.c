#include "uiproc/map/ways.h"

#include "common/rules/trip_guide.h"
#include "common/rules/walk_text.h"
#include "uiproc/map/sheets.h"
#include "uiproc/skin/theme.h"

enum { DASH = 7, DASH_PERIOD = 13, ARC_SEGMENTS = 32 };

typedef struct {
    draw_list *list;
    rect area;
    map_ground *ground;
    const map_camera *camera;
    map_projection view;
    bool casing; // the dark pass, which goes under all of the bright one
} pen;

static bool is_on_this_map(const pen *p, const place *at) {
    return at->cell && map_ground_space_of(p->ground, at->cell) == p->camera->space;
}

static point project(const pen *p, const place *at) { return map_project(&p->view, map_point_of(at)); }

static void stroke(const pen *p, point from, point to, float width, color ink) {
    if (map_clip_line(&from, &to, p->area))
        draw_line(p->list, from, to, p->casing ? width + 2.5f : width, p->casing ? COLOR_WELL : ink);
}

// Returns how far along the pattern the line ends, for the next one to start from.
static float stroke_dashed(const pen *p, point from, point to, float along, color ink) {
    point start = from, end = to;
    if (map_clip_line(&start, &end, p->area)) {
        float length = point_distance(start, end);
        float first = -fmodf(along + point_distance(from, start), DASH_PERIOD);
        for (int i = 0; length > 0 && first + (float)i * DASH_PERIOD < length; i++) {
            float near = first + (float)i * DASH_PERIOD;
            if (near + DASH <= 0) continue;
            stroke(p, point_between(start, end, fmaxf(near, 0) / length),
                   point_between(start, end, fminf(near + DASH, length) / length), 2, ink);
        }
    }
    return fmodf(along + point_distance(from, to), DASH_PERIOD);
}

static void draw_teleport(const pen *p, const place *from, const place *to) {
    if (!is_on_this_map(p, from) || !is_on_this_map(p, to)) return;
    point a = project(p, from), b = project(p, to), last = a;
    point bend = {(a.x + b.x) / 2 + (b.y - a.y) / 4, (a.y + b.y) / 2 - (b.x - a.x) / 4};
    float along = 0;
    for (int i = 1; i <= ARC_SEGMENTS; i++) {
        float t = (float)i / ARC_SEGMENTS;
        point next = point_between(point_between(a, bend, t), point_between(bend, b, t), t);
        along = stroke_dashed(p, last, next, along, COLOR_ARCANE);
        last = next;
    }
    stroke(p, b, b, 7, COLOR_ARCANE);
}

static bool shows_route(const app_state *s) {
    return s->route->status == ROUTE_STATUS_FOUND && s->route->points.count &&
           (s->route->shown_only || walk_is_under_way(s));
}

static bool shows_trip(const app_state *s) {
    return s->trip->status != TRIP_NONE && s->trip->status != TRIP_ARRIVED && s->trip->steps.count;
}

bool map_ways_exist(const app_state *s) { return shows_route(s) || shows_trip(s); }

// Walks that have no route yet are dashed straight lines.
static void draw_trip(const pen *p, const app_state *s) {
    if (!shows_trip(s)) return;
    for (size_t i = 0; i < s->trip->steps.count; i++) {
        const trip_step *step = &s->trip->steps.items[i];
        const place *from = i ? &step->from : &s->player->place;
        if (step->kind == STEP_RECALL)
            draw_teleport(p, from, &step->to);
        else if ((i || !shows_route(s)) && is_on_this_map(p, from) && is_on_this_map(p, &step->to))
            stroke_dashed(p, project(p, from), project(p, &step->to), 0, COLOR_GOLD_LIGHT);
        if (step->kind == STEP_PORTAL && i + 1 < s->trip->steps.count)
            draw_teleport(p, &step->to, &step[1].from);
    }
}

// What lies behind the character is left out, and what is on another level is faint.
static void draw_route(const pen *p, const app_state *s) {
    const double level_reach = 3;
    if (!shows_route(s)) return;
    const route_state *route = s->route;
    place from = place_of_waypoint(&route->points.items[0]);
    if (!is_on_this_map(p, &from)) return;
    size_t next = route->shown_only ? 1 : s->walk->next_point;
    if (!route->shown_only)
        from = s->player->place;
    else if (is_on_this_map(p, &s->player->place))
        next = trip_guide_progress(route, &s->player->place).next_point;
    if (route->shown_only && next) from = place_of_waypoint(&route->points.items[next - 1]);
    for (; next < route->points.count; next++) {
        place to = place_of_waypoint(&route->points.items[next]);
        double level = p->camera->center.z;
        bool faint = map_shows_floors(p->camera) &&
                     (fmin(from.z, to.z) > level + level_reach || fmax(from.z, to.z) < level - level_reach);
        stroke(p, project(p, &from), project(p, &to), faint ? 1.5f : 3,
               faint ? COLOR_GOLD_DEEP : COLOR_GOLD_LIGHT);
        from = to;
    }
    stroke(p, project(p, &from), project(p, &from), 8, COLOR_GOLD_LIGHT);
}

void map_ways_draw(draw_list *list, rect area, map_ground *ground, const map_camera *camera,
                   const app_state *s) {
    pen p = {.list = list,
             .area = rect_inset(area, -DASH, -DASH),
             .ground = ground,
             .camera = camera,
             .view = map_projection_of(camera, area, 1)};
    for (int pass = 0; pass < 2; pass++) {
        p.casing = pass == 0;
        draw_trip(&p, s);
        draw_route(&p, s);
    }
}
