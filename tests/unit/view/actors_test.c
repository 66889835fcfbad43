// Moving and posing the actors, on the sample data.
#include "uiproc/actors/actors.h"

#include "common/dat/set.h"
#include "common/rules/looks.h"
#include "common/rules/place.h"
#include "scripts/sample_data/world/sites.h"
#include "tests/support/support.h"

static const seconds FRAME = 1.0 / 60;

static world *land;

static place on_road(double y, double heading) {
    return place_at(world_outdoors_at((uint32_t)SITES_VILLAGE << 16, (world_vec){96, y, 20.005}), heading);
}

static void update(actor_track *t, place at, double speed, seconds now) {
    track_news news = {.place = at, .pace.forward = speed, .horizon = 2, .easing = 0.25};
    track_update(t, &news, land, &(world_walker){.body = world_person}, now);
}

static void a_runner_told_of_once_a_second_moves_every_frame_and_ends_where_it_stopped(void **state) {
    (void)state;
    actor_track t = {0};
    for (int frame = 0; frame <= 180; frame++) {
        int reports = frame / 60;
        double before = t.position.y;
        update(&t, on_road(80 + 4.2 * reports, 0), 4, 100 + frame * FRAME); // a little faster than it says
        if (frame) assert_true(t.position.y - before > 3.9 * FRAME && t.position.y - before < 5 * FRAME);
    }
    for (int frame = 181; frame < 220; frame++) update(&t, on_road(92.3, 0), 0, 100 + frame * FRAME);
    assert_float_equal(t.position.y, 92.3, 1e-9);
    assert_false(track_is_moving(&t));
}

static void a_guess_that_is_never_borne_out_ends_and_is_taken_back(void **state) {
    (void)state;
    actor_track t = {0};
    for (int frame = 0; frame < 300; frame++) update(&t, on_road(80, 0), 4, 100 + frame * FRAME);
    assert_float_equal(t.position.y, 88, 0.1);
    for (int frame = 300; frame < 420; frame++) update(&t, on_road(80, 0), 0, 100 + frame * FRAME);
    assert_float_equal(t.position.y, 80, 1e-9);
}

static void a_creature_walks_between_its_places_and_a_teleport_is_a_jump(void **state) {
    (void)state;
    actor_track t = {0};
    for (int frame = 0; frame <= 60; frame++) {
        int reports = frame / 12;
        update(&t, on_road(80 + 0.2 * reports, 0), 0, 100 + frame * FRAME);
        if (reports > 1) assert_float_equal(t.pace.forward, 1, 0.1);
    }
    update(&t, on_road(120, 90), 0, 102);
    assert_true(t.position.y == 120 && !track_is_moving(&t));
}

// How far its first part has turned, in degrees.
static double swing_of(animator *a, motion_kind doing, seconds now) {
    const dat_pose *pose = animator_pose(a, world_dats(land), doing, (steering_pace){0}, now);
    return 2 * acos(fmin(fabsf(pose->items[0].w), 1)) * 180 / M_PI;
}

static void a_door_swings_both_ways_unless_it_came_into_view_open(void **state) {
    (void)state;
    animator a = {0};
    animator_start(&a, world_dats(land), &(object_model){.setup = SETUP_DOOR}, 3);
    assert_true(swing_of(&a, MOTION_STANDING, 100) < 1 && a.is_still);
    assert_true(swing_of(&a, MOTION_OPEN, 200) < 1);
    assert_float_equal(swing_of(&a, MOTION_OPEN, 200.25), 44, 3);
    assert_true(swing_of(&a, MOTION_OPEN, 201) > 87 && a.is_still);
    assert_true(swing_of(&a, MOTION_CLOSED, 202) > 87);
    assert_float_equal(swing_of(&a, MOTION_CLOSED, 202.25), 44, 3);
    assert_true(swing_of(&a, MOTION_CLOSED, 203) < 1);
    animator_pause(&a);
    assert_true(swing_of(&a, MOTION_OPEN, 204) > 87);
    animator_free(&a);
}

static void the_pace_chooses_the_gait_and_its_rate(void **state) {
    (void)state;
    static const struct {
        steering_pace pace;
        uint32_t command;
        double rate;
    } rows[] = {{{.forward = 3.12}, DAT_MOTION_WALK, 1},     {{.forward = 8}, DAT_MOTION_RUN, 2},
                {{.forward = -1.56}, DAT_MOTION_WALK, -0.5}, {{.right = -2.5}, DAT_MOTION_SIDESTEP, -2},
                {{.turn = 129}, DAT_MOTION_TURN, 1.5},       {{0}, 0, 1}};
    arena memory = {0};
    dat_set *set = world_dats(land);
    object_looks person = looks_of_appearance(set, &(appearance){.heritage = 1, .gender = 1}, &memory);
    animator a = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        animator_start(&a, set, &person.model, 0);
        animator_pose(&a, set, MOTION_STANDING, rows[i].pace, 100);
        assert_non_null(animator_pose(&a, set, MOTION_STANDING, rows[i].pace, 101));
        assert_int_equal(a.command, rows[i].command);
        assert_float_equal(a.played, rows[i].rate, 0.001);
    }
    animator_start(&a, set, &(object_model){.setup = SETUP_WELL, .motion_table = 0x0900DEAD}, 0);
    assert_null(animator_pose(&a, set, MOTION_DEAD, rows[0].pace, 100));
    animator_free(&a);
    arena_free(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runner_told_of_once_a_second_moves_every_frame_and_ends_where_it_stopped),
        cmocka_unit_test(a_guess_that_is_never_borne_out_ends_and_is_taken_back),
        cmocka_unit_test(a_creature_walks_between_its_places_and_a_teleport_is_a_jump),
        cmocka_unit_test(a_door_swings_both_ways_unless_it_came_into_view_open),
        cmocka_unit_test(the_pace_chooses_the_gait_and_its_rate),
    };
    land = world_open(path_of_sample_data().text, NULL);
    int failures = land ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    world_close(land);
    return failures;
}
