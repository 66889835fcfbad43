// The overlay's part of the state.
#include "rig.h"

static void it_outlasts_a_connection_and_keeps_its_place_while_closed(void **state) {
    (void)state;
    reach_world();
    message late = *command_of(show_overlay, .open = true);
    late.generation = rig->state->connection->generation;
    live(command_of(move_overlay, .x = -1900, .y = 40));
    live(command_of(set_overlay_opacity, .percent = 30));
    live(command_of(show_overlay, .open = false));
    live(command_of(logout, 0));
    live(&late);
    const overlay_state *overlay = rig->state->overlay;
    assert_true(overlay->open && overlay->placed && overlay->x == -1900 && overlay->y == 40);
    assert_int_equal(overlay->opacity, 30);
}

static void it_cannot_be_made_invisible(void **state) {
    (void)state;
    expect_refusal(command_of(set_overlay_opacity, .percent = 29), REFUSAL_INVALID, "from 30 to 100");
    expect_refusal(command_of(set_overlay_opacity, .percent = 101), REFUSAL_INVALID, "from 30 to 100");
    assert_int_equal(rig->state->overlay->opacity, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(it_outlasts_a_connection_and_keeps_its_place_while_closed),
        rig_test(it_cannot_be_made_invisible),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
