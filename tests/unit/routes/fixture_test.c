// Routes in the test world, whose verdicts and lengths come from ACE's physics.
#include <jansson.h>

#include "planning.h"

enum { DOOR = 0x02000107 };

static json_t *expected;

static int open_fixture(void **state) {
    expected = json_load_file(test_data("world/expected.json").text, 0, NULL);
    *state = planning_open(test_data("world").text);
    return !expected;
}

static int close_fixture(void **state) {
    planning_close(*state);
    json_decref(expected);
    return 0;
}

static const char *text_of(json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static world_position named(const char *name) {
    json_t *places = json_object_get(expected, "places");
    for (size_t i = 0; i < json_array_size(places); i++) {
        const char *found, *cell;
        world_position at;
        require(json_unpack(json_array_get(places, i), "{s:s, s:[sFFF]}", "name", &found, "position", &cell,
                            &at.x, &at.y, &at.z) == 0);
        at.cell = (uint32_t)strtoul(cell, NULL, 16);
        if (strcmp(found, name) == 0) return at;
    }
    fail_test("no place is called %s", name);
}

static route_request between(const char *from, const char *to) {
    return (route_request){.from = named(from), .to = named(to)};
}

static double end_distance(const planning *p, world_position to) {
    return vec_length(world_offset(planning_end(p), to));
}

static void every_verdict_holds(void **state) {
    planning *p = *state;
    json_t *routes = json_object_get(expected, "routes");
    assert_int_equal(json_array_size(routes), 117);
    for (size_t i = 0; i < json_array_size(routes); i++) {
        json_t *wanted = json_array_get(routes, i);
        const char *from = text_of(wanted, "from"), *to = text_of(wanted, "to");
        bool reachable = json_is_true(json_object_get(wanted, "reachable"));
        if (planning_try(p, between(from, to)) != (reachable ? ROUTE_FOUND : ROUTE_NO_WAY))
            fail_test("%s to %s: %s", from, to, reachable ? p->why.text : "there should be no way");
        if (!reachable) continue;
        double length =
            json_number_value(json_object_get(wanted, "length")); // of a way that scrapes the walls
        if (p->found.metres > 1.03 * length + 1.5)
            fail_test("%s to %s is %.1f m, not %.1f", from, to, p->found.metres, length);
        assert_true(end_distance(p, named(to)) < 0.01);
        assert_int_equal(planning_end(p).cell, named(to).cell);
    }
}

static void a_reach_is_measured_in_three_dimensions(void **state) {
    planning *p = *state;
    route_request request = between("entrance", "gallery_top"); // 2.6 m above the floor
    request.reach = 3;
    assert_int_equal(planning_try(p, request), ROUTE_FOUND);
    assert_true(end_distance(p, request.to) <= 3);

    request.from = named("under_gallery");
    assert_int_equal(planning_try(p, request), ROUTE_FOUND);
    assert_int_equal(p->found.points.count, 1);

    request.reach = 2;
    assert_int_equal(planning_try(p, request), ROUTE_FOUND);
    assert_true(end_distance(p, request.to) <= 2 && planning_end(p).z > 0.6);
}

static void a_goal_that_is_shut_in_is_reached_from_outside(void **state) {
    planning *p = *state;
    route_request request = between("house1_cellar", "pen_inside");
    request.reach = 2;
    assert_int_equal(planning_try(p, request), ROUTE_NO_WAY);
    request.reach = 6;
    assert_int_equal(planning_try(p, request), ROUTE_FOUND);
    assert_true(end_distance(p, request.to) <= 6);
}

static void map_coordinates_need_no_height(void **state) {
    planning *p = *state;
    route_request request = between("start", "terrace_top");
    request.any_height = true;
    request.to.z = NAN;
    assert_int_equal(planning_try(p, request), ROUTE_FOUND);
    assert_true(end_distance(p, named("terrace_top")) < 0.01);

    request.to = named("pen_inside");
    assert_int_equal(planning_try(p, request), ROUTE_FOUND);
    assert_true(end_distance(p, request.to) > 2 && end_distance(p, request.to) < 12.1);
    request.to = named("mesa_top");
    assert_int_equal(planning_try(p, request), ROUTE_NO_WAY);
}

static void a_locked_door_blocks_only_while_it_is_given(void **state) {
    planning *p = *state;
    world_obstacle door = {
        .setup = DOOR, .cell = 0xA9B4010A, .frame = world_frame_facing((world_vec){88.8, 56.55, 94}, 270)};
    route_request request = between("start", "house2_cellar");
    request.walker.obstacles = &door;
    for (size_t doors = 0; doors < 4; doors++) {
        request.walker.obstacle_count = doors % 2;
        assert_int_equal(planning_try(p, request), doors % 2 ? ROUTE_NO_WAY : ROUTE_FOUND);
    }
}

// Over the map.
static double nearest_approach(const planning *p, world_position to) {
    double nearest = INFINITY;
    for (size_t i = 1; i < p->found.points.count; i++) {
        world_vec from = world_offset(to, p->found.points.items[i - 1]);
        world_vec way = world_offset(p->found.points.items[i - 1], p->found.points.items[i]);
        for (int step = 0; step <= 1000; step++)
            nearest = fmin(nearest, hypot(from.x + way.x * step / 1000, from.y + way.y * step / 1000));
    }
    return nearest;
}

static void a_portal_in_the_corridor_sends_the_route_round_the_loop(void **state) {
    planning *p = *state;
    route_request request = between("entrance", "dead_end");
    assert_int_equal(planning_try(p, request), ROUTE_FOUND);
    double direct = p->found.metres;

    route_keep_out portal = {.at = {0x02D50106, 160, -10, 1}, .radius = 1.5};
    request.keep_outs = &portal;
    request.keep_out_count = 1;
    assert_int_equal(planning_try(p, request), ROUTE_FOUND);
    assert_true(p->found.metres > direct + 30 && nearest_approach(p, portal.at) > 1.9);

    portal.at.z = -5; // on the level below
    assert_int_equal(planning_try(p, request), ROUTE_FOUND);
    assert_true(p->found.metres < direct + 1);
}

static void a_body_walks_out_of_a_portal_and_not_through_it(void **state) {
    planning *p = *state;
    route_request request = between("start", "pond");
    route_keep_out portal = {.at = request.from, .radius = 3};
    portal.at.y += 2;
    request.keep_outs = &portal;
    request.keep_out_count = 1;
    assert_int_equal(planning_try(p, request), ROUTE_FOUND);
    assert_true(nearest_approach(p, portal.at) > 1.95);
}

static void corners_are_taken_with_room_to_spare(void **state) {
    planning *p = *state;
    assert_int_equal(planning_try(p, between("entrance", "stack_top")), ROUTE_FOUND);
    world_walker broad = {.body = world_person};
    broad.body.radius += 0.08;
    world_stance at;
    require(world_place(p->world, &broad.body, named("entrance"), &at, NULL));
    EACH (const world_position, point, p->found.points) {
        world_vec way = world_offset(at.at, *point);
        world_move move = world_walk(p->world, &broad, at, way.x, way.y);
        assert_int_equal(move.blocker, WORLD_CLEAR);
        at = move.end;
    }
}

static void a_larger_body_is_planned_for_anew(void **state) {
    planning *p = *state;
    route_request request = between("start", "house1_front_room");
    assert_int_equal(planning_try(p, request), ROUTE_FOUND);
    request.walker.body = world_body_of(p->world, 0x02000001, 2);
    assert_int_equal(planning_try(p, request), ROUTE_NO_WAY);
}

static void refusals_give_their_reason(void **state) {
    planning *p = *state;
    static atomic_bool cancelled = true;
    const world_position start = named("start"), rock = {0x02D50100, 150, -10, 0};
    const struct {
        route_request request;
        route_outcome outcome;
        const char *reason;
    } rows[] = {
        {{.from = start, .to = {0xF3E80001, 5, 5, 400}}, ROUTE_TOO_FAR, "routes reach 5 km"},
        {between("start", "entrance"), ROUTE_NO_WAY, "portal"},
        {between("entrance", "start"), ROUTE_NO_WAY, "portal"},
        {{.from = named("entrance"), .to = rock}, ROUTE_NO_WAY, "no room to stand"},
        {{.from = rock, .to = named("entrance")}, ROUTE_NO_FOOTING, "at the start"},
        {{.from = start, .to = {start.cell, NAN, 0, 0}}, ROUTE_NO_WAY, "outside the world"},
        {{.from = start, .to = {0xA0B40001, 5, 5, 80}}, ROUTE_NO_GEOMETRY, "0xA0B4"},
        {{.from = start, .to = named("house1_cellar"), .search_limit = 5},
         ROUTE_TOO_FAR,
         "too long to search"},
        {{.from = start, .to = named("ridge_far"), .cancel = &cancelled}, ROUTE_CANCELLED, "cancelled"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (planning_try(p, rows[i].request) != rows[i].outcome) fail_test("row %zu: %s", i, p->why.text);
        assert_contains(p->why.text, rows[i].reason);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_verdict_holds),
        cmocka_unit_test(a_reach_is_measured_in_three_dimensions),
        cmocka_unit_test(a_goal_that_is_shut_in_is_reached_from_outside),
        cmocka_unit_test(map_coordinates_need_no_height),
        cmocka_unit_test(a_locked_door_blocks_only_while_it_is_given),
        cmocka_unit_test(a_portal_in_the_corridor_sends_the_route_round_the_loop),
        cmocka_unit_test(a_body_walks_out_of_a_portal_and_not_through_it),
        cmocka_unit_test(corners_are_taken_with_room_to_spare),
        cmocka_unit_test(a_larger_body_is_planned_for_anew),
        cmocka_unit_test(refusals_give_their_reason),
    };
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
