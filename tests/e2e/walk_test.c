// Walking on the practice realm, from the command line.
#include <signal.h>

#include "common/rules/place.h"
#include "common/rules/walk_text.h"
#include "tests/e2e/harness.h"

static place where(void) {
    json_t *told = arwic_json("where", "--json");
    return (place){.cell = (uint32_t)strtoul(text_at(told, "cell"), NULL, 16),
                   .x = json_number_value(json_at(told, "x")),
                   .y = json_number_value(json_at(told, "y")),
                   .z = json_number_value(json_at(told, "z"))};
}

static const char *place_text(place p) { return textf("0x%08X,%f,%f,%f", p.cell, p.x, p.y, p.z); }

static void enter(void) {
    play_practice();
    create_and_enter("Wren");
}

static void it_goes_to_names_and_places_and_is_there_after_a_logoff(void **state) {
    (void)state;
    enter();
    place start = where();
    assert_contains(arwic("where"), text_at(arwic_json("where", "--json"), "coordinates"));
    arwic("go", "Ferryman");
    place ferry = where();
    assert_true(place_distance(&start, &ferry) > 3);
    arwic("logoff");
    arwic_fails(1, "no character is in the world", "where");
    arwic("enter", "Wren");
    place back = where();
    assert_true(back.cell == ferry.cell && place_distance_3d(&back, &ferry) < 0.01);
    arwic("go", place_text(start));
    back = where();
    assert_true(place_distance_3d(&back, &start) < 0.02);

    arwic_fails(1, "nothing nearby is called 'Nobody'", "go", "Nobody");
    arwic_fails(2, "off the map", "go", "200N,", "3E");
    arwic_fails(1, "You cannot reach", "go", "90S, 90W");
    back = where();
    assert_true(place_distance_3d(&back, &start) < 0.02);
}

// Keeper Ysolde is a contract's contact, in the next landblock.
static process set_off(void) {
    process walking = arwic_start("go", "Keeper Ysolde");
    await_state(s->walk->status == WALK_MOVING);
    return walking;
}

static void assert_stopped(outcome ended, const char *cause) {
    assert_int_equal(ended.status, 1);
    assert_contains(ended.err, cause);
    const app_state *s = latest_state();
    assert_true(s->walk->status == WALK_STOPPED && !s->gait->running);
}

static void a_signal_a_timeout_or_another_command_stops_it(void **state) {
    (void)state;
    enter();
    assert_stopped(interrupt(set_off(), SIGINT), "the character has stopped");
    assert_stopped(arwic_try("go", "Keeper Ysolde", "--timeout", "1"), "gave up after 1 s");
    process walking = set_off();
    assert_contains(arwic("where"), "Walking to Keeper Ysolde");
    arwic("halt");
    assert_stopped(finish(walking), "You stopped walking");
    walking = set_off();
    arwic("say", "Wait for me");
    assert_stopped(finish(walking), "You stopped walking");
}

static void it_arrives_though_statesvc_dies_on_the_way(void **state) {
    (void)state;
    enter();
    process walking = arwic_start("use", "Ferryman Col");
    await_state(s->walk->status == WALK_MOVING);
    end_program("statesvc", SIGKILL);
    assert_contains(output_of(walking), "Ferryman Col");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(it_goes_to_names_and_places_and_is_there_after_a_logoff),
        e2e_test(a_signal_a_timeout_or_another_command_stops_it),
        e2e_test(it_arrives_though_statesvc_dies_on_the_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
