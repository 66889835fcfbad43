// The view panel: when it shows, and moving its camera.
#include "rig.h"

static void enter_world(const char *data) {
    go_to(PHASE_WORLD);
    file_path folder = test_data(data);
    STATE_EDIT(rig.state, connection, next.dat_dir = folder.text);
    STATE_EDIT(rig.state, player, next.id = 0x50000001, next.place = (place){0xA9B40019, 84, 7, 94, .qw = 1});
}

static bool draws_the_world(void) {
    draw_frame();
    return draw_find_figure(rig.output.list) != NULL;
}

static void it_is_open_except_as_a_companion_and_draws_nothing_behind_the_map(void **state) {
    (void)state;
    enter_world("world");
    assert_true(draws_the_world());
    STATE_EDIT(rig.state, connection, next.relayed = true);
    assert_false(draws_the_world());
    press_key('V', 0);
    assert_true(draws_the_world());
    STATE_EDIT(rig.state, arrangement, next.panels.count = 2,
               next.panels.items = (const panel_placement[]){{"view", .raised = 1}, {"map", .raised = 2}});
    assert_false(draws_the_world());
}

static void it_says_what_the_game_data_lacks(void **state) {
    (void)state;
    enter_world("fixture");
    assert_false(draws_the_world());
    assert_non_null(shown(.within = VIEW_ROOT, .part = "client_cell_1.dat"));
}

static void a_drag_goes_on_from_the_states_camera_and_is_sent_when_it_ends(void **state) {
    (void)state;
    enter_world("world");
    STATE_EDIT(rig.state, camera, next.orbit = (camera_orbit){.turn = 40, .zoom = 2});
    draw_frame();
    move_mouse(INPUT_MOUSE_DOWN, (point){500, 200});
    move_mouse(INPUT_MOUSE_MOVE, (point){600, 250});
    assert_nothing_sent();
    move_mouse(INPUT_MOUSE_UP, (point){600, 250});
    camera_orbit orbit = sent(set_camera)->orbit;
    assert_true(fabs(orbit.turn - 70) < 0.01 && fabs(orbit.tilt - 15) < 0.01 && orbit.zoom == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(it_is_open_except_as_a_companion_and_draws_nothing_behind_the_map),
        rig_test(it_says_what_the_game_data_lacks),
        rig_test(a_drag_goes_on_from_the_states_camera_and_is_sent_when_it_ends)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
