// The planner's thread, and a walk that outlives statesvc.
#include <poll.h>

#include "common/rules/place.h"
#include "common/rules/walk_text.h"
#include "simulation.h"
#include "statesvc/route_runner.h"

static const place ENTRANCE = {0x02D50100, 150, 0, 0.005, .qw = 1};
static const place LOWEST_ROOM = {0x02D5010E, 170, -20, -11.995, .qw = 1};
static const place HALL = {0x02D50122, 200, -20, 0.005, .qw = 1};

static route_runner runner;

static int tear_down(void **state) {
    route_runner_close(&runner);
    return sim_tear_down(state);
}

static void enter_dungeon(void) {
    sim_log_in("example.net", test_data("world").text);
    sim_enter(ARIA);
    sim_event(event_of(object_moved, .id = ARIA, .place = ENTRANCE));
}

// Returns how many answers were applied.
static int run_planner_until_idle(void) {
    int answers = 0;
    for (;;) {
        answers += route_runner_run(&runner, &sim.core);
        sim_pass(0);
        if (route_runner_fd(&runner) < 0 && SIM_STATE->route->status != ROUTE_STATUS_WANTED) return answers;
        if (route_runner_fd(&runner) >= 0)
            require(poll(&(struct pollfd){route_runner_fd(&runner), POLLIN}, 1, 60000) == 1);
    }
}

static void restart(void) {
    route_runner_close(&runner);
    sim_restart();
}

static void step(void) { sim_pass(fmax(core_deadline(&sim.core) - sim.now, 0.02)); }

static void a_walk_goes_on_after_a_restart_at_any_point(void **state) {
    (void)state;
    enter_dungeon();
    require(!sim_command(command_of(go, .place = LOWEST_ROOM)));
    assert_false(route_runner_run(&runner, &sim.core));
    restart();
    assert_int_equal(run_planner_until_idle(), 1);
    for (int steps = 0; walk_is_under_way(SIM_STATE); steps++) {
        require(steps < 2000);
        place before = SIM_STATE->player->place;
        if (steps % 40 == 0) {
            const char *state_before = sim_state_text();
            restart();
            assert_string_equal(sim_state_text(), state_before);
            sim.now += 5; // which the character does not make up for
        }
        step();
        assert_true(place_distance(&before, &SIM_STATE->player->place) < 1.5);
        assert_int_equal(run_planner_until_idle(), 0);
    }
    assert_true(SIM_STATE->walk->arrived &&
                place_distance_3d(&SIM_STATE->player->place, &LOWEST_ROOM) < 0.01);
}

static void a_route_that_is_no_longer_wanted_is_not_applied(void **state) {
    (void)state;
    enter_dungeon();
    require(!sim_command(command_of(go, .place = LOWEST_ROOM)));
    assert_false(route_runner_run(&runner, &sim.core));
    require(!sim_command(command_of(go, .place = HALL)));
    assert_int_equal(run_planner_until_idle(), 1);
    const route_state *planned = SIM_STATE->route;
    assert_int_equal(planned->points.items[planned->points.count - 1].cell, HALL.cell);
}

static void the_planner_holds_nothing_until_needed_or_after_a_logout(void **state) {
    (void)state;
    enter_dungeon();
    assert_int_equal(run_planner_until_idle(), 0);
    assert_null(runner.cache.geometry);
    require(!sim_command(command_of(show_route, .place = HALL)));
    assert_int_equal(run_planner_until_idle(), 1);
    assert_non_null(runner.cache.geometry);
    require(!sim_command(command_of(logout, 0)));
    run_planner_until_idle();
    assert_null(runner.cache.geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_walk_goes_on_after_a_restart_at_any_point, sim_set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_route_that_is_no_longer_wanted_is_not_applied, sim_set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(the_planner_holds_nothing_until_needed_or_after_a_logout, sim_set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
