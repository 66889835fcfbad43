// The preview's camera and rotation.
#include "tests/support/support.h"
#include "uiproc/draw/turntable.h"

static figure_shot shot_at(const turntable *t, seconds now) {
    return turntable_shot(t, &(appearance){0}, now);
}

static void a_turn_takes_three_seconds_and_the_buttons_stop_and_reverse_it(void **state) {
    (void)state;
    turntable t = {0};
    turntable_toggle_spin(&t, TURNTABLE_CLOCKWISE, 100);
    assert_float_equal(shot_at(&t, 100.5).heading, 240, 0.001);
    assert_float_equal(shot_at(&t, 103).heading, 180, 0.001);
    turntable_toggle_spin(&t, TURNTABLE_ANTICLOCKWISE, 101);
    assert_float_equal(shot_at(&t, 103).heading, 60, 0.001);
    turntable_toggle_spin(&t, TURNTABLE_ANTICLOCKWISE, 103);
    assert_float_equal(shot_at(&t, 200).heading, 60, 0.001);
}

static void dragging_takes_over_from_the_spin(void **state) {
    (void)state;
    turntable t = {0};
    turntable_toggle_spin(&t, TURNTABLE_CLOCKWISE, 0);
    turntable_drag(&t, 50, 1);
    assert_int_equal(t.spin, TURNTABLE_STILL);
    assert_float_equal(shot_at(&t, 9).heading, 270, 0.001);
}

static void a_zoom_is_linear_over_six_tenths_from_wherever_it_is(void **state) {
    (void)state;
    turntable t = {0};
    turntable_zoom(&t, true, 10);
    turntable_zoom(&t, true, 10.1);
    assert_float_equal(shot_at(&t, 10.3).zoom, 0.5, 0.001);
    turntable_zoom(&t, false, 10.3);
    assert_float_equal(shot_at(&t, 10.6).zoom, 0.25, 0.001);
    assert_float_equal(shot_at(&t, 10.9).zoom, 0, 0.001);
}

static void the_wheel_stops_at_both_ends(void **state) {
    (void)state;
    turntable t = {0};
    turntable_wheel(&t, -3, 0);
    turntable_wheel(&t, 2, 1);
    assert_float_equal(shot_at(&t, 2).zoom, 0.4, 0.001);
    turntable_wheel(&t, 50, 2);
    assert_float_equal(shot_at(&t, 3).zoom, 1, 0);
}

static void the_figure_idles_at_thirty_frames_a_second_and_rests_close_up(void **state) {
    (void)state;
    turntable t = {0};
    turntable_zoom(&t, true, 500000);
    assert_true(turntable_next_change(&t, 500000.5) == 500000.5);
    assert_true(shot_at(&t, 500001).resting && turntable_next_change(&t, 500001) == NEVER);

    turntable_zoom(&t, false, 500002);
    assert_int_equal(shot_at(&t, 500002).frame, 0);
    seconds now = 500003;
    for (uint32_t frame = 30; frame < 100; frame++) {
        assert_int_equal(shot_at(&t, now).frame, frame);
        now = turntable_next_change(&t, now);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_takes_three_seconds_and_the_buttons_stop_and_reverse_it),
        cmocka_unit_test(dragging_takes_over_from_the_spin),
        cmocka_unit_test(a_zoom_is_linear_over_six_tenths_from_wherever_it_is),
        cmocka_unit_test(the_wheel_stops_at_both_ends),
        cmocka_unit_test(the_figure_idles_at_thirty_frames_a_second_and_rests_close_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
