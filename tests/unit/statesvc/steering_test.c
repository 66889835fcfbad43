// Moving by keys in the test world, while a server checks every report.
#include "common/rules/steering.h"

#include "common/base/random.h"
#include "common/rules/place.h"
#include "common/rules/walk_text.h"
#include "walk_rig.h"

#define HERE (&rig->state->player->place)
#define FACING(cell, x, y, z, heading) place_at((world_position){cell, x, y, z}, heading)
#define START(heading) FACING(0xA9B40019, 84, 12, 94.005, heading)
#define ENTRANCE(heading) FACING(0x02D50100, 150, 0, 0.005, heading)

static bool is_steered(void) { return steering_has_key(&rig->state->steering->keys); }

static void wait_until(seconds end) {
    serve();
    while (machine_deadline(rig) <= end) {
        rig_now = fmax(rig_now, machine_deadline(rig));
        live(event_of(tick, 0));
        serve();
    }
    rig_now = end;
}

// As a window does.
static void hold(held_keys keys, seconds duration) {
    seconds end = rig_now + duration;
    for (bool repeat = false; rig_now < end; repeat = true) {
        live(command_of(steer, .keys = keys, .repeat = repeat));
        wait_until(fmin(rig_now + 0.2, end));
    }
}

static void release(void) {
    live(command_of(steer, .keys = {0}));
    serve();
}

static void each_key_moves_at_retails_speed_and_is_reported(void **state) {
    (void)state;
    static const struct {
        held_keys keys;
        double east, north, turned; // in a second, facing east
    } rows[] = {
        {{.forward = 1}, 4},
        {{.forward = -1}, -2.028},
        {{.forward = 1, .walking = true}, 3.12},
        {{.sidestep = -1}, 0, 1.56},
        {{.forward = 1, .sidestep = 1}, 3.727, -1.453},
        {{.turn = 1}, .turned = 128.9},
        {{.turn = -1, .walking = true}, .turned = -85.9},
    };
    enter_at(NULL, START(90));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        force_position(START(90));
        size_t first = server.reports.count;
        hold(rows[i].keys, 1);
        release();
        place start = START(90);
        offset moved = place_offset(&start, &server.place);
        assert_float_equal(moved.east, rows[i].east, 0.01);
        assert_float_equal(moved.north, rows[i].north, 0.01);
        assert_float_equal(place_heading(&server.place), 90 + rows[i].turned, 0.1);
        held_keys told = steering_keys_of(&server.reports.items[first].report);
        assert_true(record_equal(held_keys_schema(), &told, &rows[i].keys));
        assert_int_equal(server.reports.items[server.reports.count - 2].report.keys, KEYS_RELEASED);
        assert_true(server.reports.count - first <= 4);
    }
}

static void it_stops_at_a_door_head_on_and_slides_along_a_wall(void **state) {
    (void)state;
    enter_at(NULL, START(90));
    put_door(DOOR, FACING(0xA9B40019, 87, 12, 94, 90));
    hold((held_keys){.forward = 1}, 2);
    assert_true(HERE->x > 86.2 && HERE->x < 86.55);
    assert_float_equal(HERE->y, 12, 0.02);

    force_position(ENTRANCE(20)); // the passage leads east
    hold((held_keys){.forward = 1}, 3);
    release();
    assert_true(HERE->y < 5 && HERE->x > 151);
    assert_float_equal(place_heading(HERE), 20, 0.001);
}

// The rig fails on any report that does not lie a straight, clear walk from the last.
static void no_keys_lead_to_an_illegal_report(void **state) {
    (void)state;
    const place starts[] = {ENTRANCE(90), FACING(0xA9B40107, 129.229, 37.6, 94.005, 0),
                            FACING(0xA9B40101, 129.729, 38.466, 97.205, 0)};
    rng random = {7};
    enter_at(NULL, starts[0]);
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        force_position(starts[i]);
        for (int presses = 0; presses < 60; presses++) {
            held_keys keys = {.forward = rng_below(&random, 6) ? 1 : -1,
                              .sidestep = rng_below(&random, 4) ? 0 : 1,
                              .turn = (int32_t)rng_below(&random, 3) - 1};
            hold(keys, 0.1 + 1.2 * rng_unit(&random));
        }
        release();
    }
    assert_true(server.metres > 150);
}

static void it_stops_when_the_client_goes_silent(void **state) {
    (void)state;
    enter_at(NULL, START(90));
    live(command_of(steer, .keys.forward = 1));
    wait_until(rig_now + 5);
    assert_float_equal(server.place.x, 84 + 4 * STEERING_HOLD, 0.01);
    assert_true(!is_steered() && !rig->state->gait->running);
}

static void a_key_stops_a_walk_and_one_that_was_down_gives_way(void **state) {
    (void)state;
    enter_at(NULL, START(90));
    live(command_of(go, .place = FACING(0xA9B40019, 94, 12, 94.005, 0)));
    run_for(0.5);
    hold((held_keys){.sidestep = 1}, 0.3);
    assert_true(rig->state->walk->status == WALK_STOPPED && is_steered());

    live(command_of(go, .place = START(0)));
    serve();
    live(command_of(steer, .keys.sidestep = 1, .repeat = true));
    finish_walk();
    assert_true(rig->state->walk->arrived && !is_steered() && !rig->state->gait->running);
}

static void a_portal_is_entered_and_the_keys_wait_for_the_arrival(void **state) {
    (void)state;
    enter_at(NULL, START(90));
    put_portal(PORTAL, FACING(0xA9B40019, 86, 12, 94.005, 0));
    hold((held_keys){.forward = 1}, 0.55);
    assert_true(server.place.x > 85.5);
    live(event_of(teleported, .teleport = 1));
    size_t reports = server.reports.count;
    live(command_of(steer, .keys.forward = 1, .repeat = true));
    wait_until(rig_now + 0.4);
    assert_true(!is_steered() && server.reports.count == reports);
    expect_refusal(command_of(steer, .keys.forward = 1), REFUSAL_UNREACHABLE, "yet to arrive");
}

static void it_is_refused_without_ground_and_never_injected(void **state) {
    (void)state;
    reach_world();
    drop_requests();
    expect_refusal(command_of(steer, .keys.forward = 1), REFUSAL_UNREACHABLE, "client_cell_1.dat");
    expect_refusal(command_of(steer, .keys.turn = 5), REFUSAL_INVALID, "1, 0 or -1");
    feed_as(ORIGIN_INJECTED, command_of(steer, .keys.forward = 1));
    assert_true(!is_steered() && !take_request());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        walk_test(each_key_moves_at_retails_speed_and_is_reported),
        walk_test(it_stops_at_a_door_head_on_and_slides_along_a_wall),
        walk_test(no_keys_lead_to_an_illegal_report),
        walk_test(it_stops_when_the_client_goes_silent),
        walk_test(a_key_stops_a_walk_and_one_that_was_down_gives_way),
        walk_test(a_portal_is_entered_and_the_keys_wait_for_the_arrival),
        walk_test(it_is_refused_without_ground_and_never_injected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
