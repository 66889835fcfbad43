// Planning trips and tours from a gazetteer.
#include "common/rules/place.h"
#include "common/rules/tour.h"
#include "common/rules/trip_guide.h"
#include "common/rules/trip_text.h"
#include "tests/support/support.h"

static arena memory;

static place outdoors(int block_x, int block_y, double x, double y) {
    return place_at(world_outdoors_at(world_block_at(block_x, block_y), (world_vec){x, y, 0}), 0);
}

static place in_dungeon(uint32_t block, double x) {
    return (place){.cell = block << 16 | 0x100, .x = x, .y = -20};
}

static landmark portal(const char *name, place at, place to) {
    return (landmark){.kind = LANDMARK_PORTAL, .name = name, .place = at, .destination = to};
}

static const char *summary(const trip_start *start, place goal) {
    trip found = trip_plan(start, (trip_goals){&(trip_goal){.name = "Alcott", .place = goal}, 1}, &memory);
    return trip_text_summary(&(trip_state){.steps = {found.items, found.count}}, &memory);
}

static void a_trip_takes_the_portals_that_help_and_no_others(void **state) {
    (void)state;
    const landmark marks[] = {portal("Town Network", outdoors(10, 10, 30, 0), in_dungeon(7, 0)),
                              portal("Yaraq", in_dungeon(7, 20), outdoors(100, 40, 0, 0)),
                              portal("Shoushi", in_dungeon(7, 5), outdoors(200, 40, 0, 0)),
                              portal("Never taken", outdoors(50, 50, 1, 1), (place){0})};
    const known_recall lifestone = {.to = RECALL_LIFESTONE, .place = outdoors(10, 10, 0, 0)};
    gazetteer known = {.landmarks = {marks, COUNT_OF(marks)}, .recalls = {&lifestone, 1}};
    trip_start start = {.known = &known, .from = outdoors(50, 50, 0, 0)};
    place goal = outdoors(101, 40, 48, 0);
    assert_string_equal(summary(&start, goal), "Recall, Town Network, Yaraq, then 240 m E");
    assert_string_equal(summary(&start, outdoors(50, 51, 0, 0)), "192 m N");
    start.no_recalls = true;
    assert_string_equal(summary(&start, goal), "10.0 km E");
    start.from = in_dungeon(7, 1);
    assert_string_equal(summary(&start, goal), "Yaraq, then 240 m E");
    start.from = in_dungeon(8, 1);
    assert_string_equal(summary(&start, goal), "");
    start.no_recalls = false;
    assert_string_equal(summary(&start, in_dungeon(7, 12)), "Recall, Town Network, then 12 m E");
}

static void the_nearest_goal_is_the_one_soonest_reached(void **state) {
    (void)state;
    const landmark gate = portal("Gate", outdoors(10, 10, 5, 0), outdoors(90, 90, 0, 0));
    const trip_goal goals[] = {{.name = "near", .place = outdoors(12, 10, 0, 0)},
                               {.name = "far", .place = outdoors(90, 90, 10, 0)}};
    trip_start start = {.known = &(gazetteer){.landmarks = {&gate, 1}}, .from = outdoors(10, 10, 0, 0)};
    trip found = trip_plan(&start, (trip_goals){goals, 2}, &memory);
    assert_int_equal(found.count, 2);
    assert_string_equal(trip_text_step(&found.items[0], &memory), "5 m E to Gate");
    assert_string_equal(found.items[1].name, "far");
    assert_float_equal(found.metres, 15, 1e-6);
}

// The fixture's island has two rings of sea, and its dungeon has a room with no way in.
static void geometry_rules_out_the_sea_and_sealed_rooms(void **state) {
    (void)state;
    failure why;
    world *geometry = world_open(test_data("world").text, &why);
    require_ok(geometry, why);
    const place beyond = outdoors(0xAE, 0xB4, 50, 50);
    const landmark ferry = portal("Ferry", outdoors(0xA8, 0xB3, 20, 20), outdoors(0xB8, 0xB4, 0, 0));
    trip_start start = {.known = &(gazetteer){.landmarks = {&ferry, 1}},
                        .from = outdoors(0xA9, 0xB4, 84, 50)};
    assert_string_equal(summary(&start, beyond), "926 m E");
    start.geometry = geometry;
    assert_string_equal(summary(&start, beyond), "Ferry, then 1.9 km W");

    start.from = (place){.cell = 0x02D50100, .x = 150};
    size_t joined = 0;
    for (uint32_t cell = 0x02D50100; cell < 0x02D50100 + 45; cell++)
        joined += summary(&start, (place){.cell = cell, .x = 150, .y = -10})[0] != '\0';
    assert_int_equal(joined, 44);
    world_close(geometry);
}

// Every edge is tried until nothing improves, which is slow and plainly right.
static double cost_by_relaxing(const landmark *marks, size_t count, place from, place to) {
    double *costs = arena_take(&memory, count, sizeof *costs);
    for (size_t i = 0; i < count; i++) costs[i] = place_distance(&from, &marks[i].place) + 40;
    for (size_t round = 0; round < count; round++)
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < count; j++)
                costs[j] =
                    fmin(costs[j], costs[i] + place_distance(&marks[i].destination, &marks[j].place) + 40);
    double best = place_distance(&from, &to);
    for (size_t i = 0; i < count; i++)
        best = fmin(best, costs[i] + place_distance(&marks[i].destination, &to));
    return best;
}

static place anywhere(unsigned *seed) {
    int x = rand_r(seed) % 40;
    int y = rand_r(seed) % 40;
    return outdoors(x, y, 96, 96);
}

static void no_trip_is_shorter_in_random_worlds(void **state) {
    (void)state;
    unsigned seed = 19;
    for (int world_number = 0; world_number < 100; world_number++) {
        landmark marks[20];
        for (size_t i = 0; i < COUNT_OF(marks); i++) {
            place at = anywhere(&seed);
            marks[i] = portal("Portal", at, anywhere(&seed));
        }
        trip_start start = {.known = &(gazetteer){.landmarks = {marks, COUNT_OF(marks)}},
                            .from = anywhere(&seed)};
        trip_goal goal = {.name = "", .place = anywhere(&seed)};
        trip found = trip_plan(&start, (trip_goals){&goal, 1}, &memory);
        assert_float_equal(found.cost, cost_by_relaxing(marks, COUNT_OF(marks), start.from, goal.place),
                           0.01);
        assert_float_equal(found.cost, found.metres + 40.0 * (double)(found.count - 1), 0.01);
    }
}

static void a_tour_does_not_double_back_and_leaves_the_unreachable_to_the_end(void **state) {
    (void)state;
    // The nearest first would go east, west and east again.
    const trip_goal goals[] = {{.place = outdoors(10, 10, 110, 0)},
                               {.place = in_dungeon(7, 0)},
                               {.place = outdoors(10, 10, 80, 0)},
                               {.place = outdoors(10, 10, 190, 0)},
                               {.name = "nowhere"}};
    trip_start start = {.known = &(gazetteer){.recalls.count = 0}, .from = outdoors(10, 10, 100, 0)};
    const tour_stop *stops = tour_plan(&start, (trip_goals){goals, COUNT_OF(goals)}, &memory);
    assert_true(stops[0].contract == 2 && stops[1].contract == 0 && stops[2].contract == 3);
    assert_string_equal(trip_text_stop(&stops[2], &memory), "80 m");
    assert_true(!stops[3].reachable && !stops[4].reachable);
    assert_non_null(tour_plan(&start, (trip_goals){0}, &memory));
}

static void the_guide_points_along_the_route_and_not_at_its_end(void **state) {
    (void)state;
    const waypoint corners[] = {
        {0x00070100, 0, 0, 0}, {0x00070100, 0, -20, 0}, {0x00070100, 10, -20, 0}, {0x00070100, 10, 0, 0}};
    route_state planned = {.points = {corners, COUNT_OF(corners)}};
    route_progress p = trip_guide_progress(&planned, &(place){.cell = 0x00070100, .x = 1, .y = -5});
    assert_true(p.next_point == 1 && fabs(p.astray - 1) < 1e-9 && fabs(p.metres_left - 45) < 0.1);
    p = trip_guide_progress(&planned, &(place){.cell = 0x00070100, .y = -19});
    assert_true(p.toward.x == 10 && p.toward.y == -20);
    planned.points.count = 1;
    assert_float_equal(trip_guide_progress(&planned, &(place){.cell = 0x00070100, .x = 3}).metres_left, 3,
                       1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trip_takes_the_portals_that_help_and_no_others),
        cmocka_unit_test(the_nearest_goal_is_the_one_soonest_reached),
        cmocka_unit_test(geometry_rules_out_the_sea_and_sealed_rooms),
        cmocka_unit_test(no_trip_is_shorter_in_random_worlds),
        cmocka_unit_test(a_tour_does_not_double_back_and_leaves_the_unreachable_to_the_end),
        cmocka_unit_test(the_guide_points_along_the_route_and_not_at_its_end),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&memory);
    return failures;
}
