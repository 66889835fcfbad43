#include "planning.h"

planning *planning_open(const char *folder) {
    planning *p = memory_allocate(1, sizeof *p);
    p->world = world_open(folder, &p->why);
    require_ok(p->world, p->why);
    p->planner = route_planner_new(p->world);
    return p;
}

void planning_close(planning *p) {
    route_free(&p->found);
    route_planner_free(p->planner);
    world_close(p->world);
    free(p);
}

static void walk_again(planning *p, route_request request) {
    if (!request.walker.body.radius) request.walker.body = world_person;
    world_stance at;
    require_ok(world_place(p->world, &request.walker.body, request.from, &at, &p->why), p->why);
    double metres = 0;
    EACH (const world_position, point, p->found.points) {
        world_vec way = world_offset(at.at, *point);
        world_move move = world_walk(p->world, &request.walker, at, way.x, way.y);
        at = move.end;
        metres += move.distance;
        if (move.blocker || at.at.cell != point->cell || fabs(at.at.z - point->z) > 0.002)
            fail_test("on the way to 0x%08X %f %f %f, the body met %s at 0x%08X %f %f %f", point->cell,
                      point->x, point->y, point->z, world_blocker_text(move.blocker), at.at.cell, at.at.x,
                      at.at.y, at.at.z);
    }
    assert_true(fabs(metres - p->found.metres) < 0.001);
}

route_outcome planning_try(planning *p, route_request request) {
    p->why.text[0] = 0;
    route_outcome outcome = route_plan(p->planner, &request, &p->found, &p->why);
    assert_true((outcome == ROUTE_FOUND) == (p->found.points.count > 0));
    assert_true((outcome == ROUTE_FOUND) == !p->why.text[0]);
    if (outcome == ROUTE_FOUND) walk_again(p, request);
    return outcome;
}

world_position planning_end(const planning *p) { return p->found.points.items[p->found.points.count - 1]; }
