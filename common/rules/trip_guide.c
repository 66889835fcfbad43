#include "common/rules/trip_guide.h"

static const double CORNER_METRES = 1.5; // a corner this near has been reached

route_progress trip_guide_progress(const route_state *planned, const place *here) {
    const waypoint *points = planned->points.items;
    size_t last = planned->points.count - 1;
    route_progress progress = {.astray = INFINITY};
    for (size_t i = last ? 1 : 0; i <= last; i++) {
        place from = place_of_waypoint(&points[i ? i - 1 : 0]);
        place to = place_of_waypoint(&points[i]);
        double astray = place_distance_to_line(here, &from, &to);
        if (!(astray <= progress.astray)) continue;
        progress.astray = astray;
        progress.next_point = i;
    }
    progress.toward = place_of_waypoint(&points[progress.next_point]);
    while (progress.next_point < last && place_distance_3d(here, &progress.toward) < CORNER_METRES) {
        progress.next_point++;
        progress.toward = place_of_waypoint(&points[progress.next_point]);
    }
    place at = *here;
    for (size_t i = progress.next_point; i <= last; i++) {
        place next = place_of_waypoint(&points[i]);
        progress.metres_left += place_distance(&at, &next);
        at = next;
    }
    return progress;
}

trip_guidance trip_guide_of(const app_state *s) {
    const place *here = &s->player->place;
    bool on_show = s->trip->status == TRIP_SHOWN || s->trip->status == TRIP_WALKING;
    if (!on_show || !s->trip->steps.count) return (trip_guidance){0};
    trip_guidance g = {.step = s->trip->steps.items};
    route_progress progress = {.toward = g.step->to, .metres_left = place_distance(here, &g.step->to)};
    g.along_route =
        g.step->kind != STEP_RECALL && s->route->status == ROUTE_STATUS_FOUND && s->route->points.count;
    if (g.along_route) progress = trip_guide_progress(s->route, here);
    g.metres = progress.metres_left;
    g.turn = fmod(place_direction(here, &progress.toward) - place_heading(here) + 360, 360);
    g.known = isfinite(g.metres + g.turn);
    return g;
}
