// What the overlay says, and when it asks to be drawn again.
#include "common/rules/trip_guide.h"
#include "rig.h"
#include "uiproc/screens/overlay_ui.h"

enum { GARDEN = 1, BREAD = 3, VILLAGE = 0xC6A9001C, DUNGEON = 0x01D90108 };

static font_library *fonts;
static overlay_ui *overlay;
static overlay_output output;
static json_t *listing;
static bool on_wayland;

static void fail_on_wrong_id(void *user, const char *problem) {
    (void)user;
    fail_test("%s", problem);
}

static int set_up(void **state) {
    rig_setup(state);
    overlay = overlay_ui_new(&(ui_desc){.fonts = fonts, .on_wrong_id = fail_on_wrong_id}, rig.ui);
    on_wayland = false;
    go_to(PHASE_WORLD);
    STATE_EDIT(rig.state, player, next.place = (place){.cell = VILLAGE, .x = 86, .y = 75, .qw = 1});
    return 0;
}

static int tear_down(void **state) {
    overlay_ui_free(overlay);
    json_decref(listing);
    listing = NULL;
    return rig_teardown(state);
}

// Draws a frame. Empty when the element is not on screen.
static const char *text_of(uint32_t id) {
    output = overlay_ui_run(overlay, &rig.input, on_wayland);
    char *text = overlay_ui_elements(overlay);
    json_decref(listing);
    listing = json_loads(text, 0, NULL);
    free(text);
    json_t *found = element_query_find(listing, (element_query){.id = id});
    return found ? json_string_value(json_object_get(found, "text")) : "";
}

static void it_names_the_goal_or_says_why_it_cannot(void **state) {
    (void)state;
    assert_contains(text_of(OVERLAY_NOTE), "No contract is pinned or in progress");
    assert_string_equal(text_of(OVERLAY_DISTANCE), "");
    hold_contract(GARDEN, 6, 0);
    assert_string_equal(text_of(OVERLAY_DISTANCE), "10 m N");
    assert_contains(text_of(OVERLAY_GOAL), "Quest area");
    assert_string_equal(text_of(OVERLAY_ROW_STATUS), "2/3 Buckets drawn");
    hold_contract(GARDEN, 7, 0);
    state_put(rig.state, PART_objects,
              &(world_object){.id = 5, .name = "Warden Maren", .place = {VILLAGE, 66, 75}});
    assert_string_equal(text_of(OVERLAY_DISTANCE), "20 m W");
    assert_string_equal(text_of(OVERLAY_GOAL), "Warden Maren · in sight");
    STATE_EDIT(rig.state, player, next.place.cell = DUNGEON);
    assert_string_equal(text_of(OVERLAY_DISTANCE), "No direction from indoors");
}

static void a_trip_is_measured_along_its_route(void **state) {
    (void)state;
    trip_step steps[] = {{STEP_PORTAL, .name = "Gate", .to = {VILLAGE, 96, 85}},
                         {STEP_WALK, .name = "Teague"}};
    waypoint round_a_wall[] = {{VILLAGE, 86, 75}, {VILLAGE, 86, 85}, {VILLAGE, 96, 85}};
    STATE_EDIT(rig.state, trip, next.status = TRIP_SHOWN, next.goal = "Teague", next.steps.items = steps,
               next.steps.count = COUNT_OF(steps));
    assert_string_equal(text_of(OVERLAY_DISTANCE), "14 m");
    STATE_EDIT(rig.state, route, next.status = ROUTE_STATUS_FOUND, next.shown_only = true,
               next.points.items = round_a_wall, next.points.count = COUNT_OF(round_a_wall));
    assert_string_equal(text_of(OVERLAY_DISTANCE), "20 m");
    assert_string_equal(text_of(OVERLAY_GOAL), "Gate");
    assert_string_equal(text_of(OVERLAY_GOAL_CONTRACT), "Teague");
    assert_float_equal(trip_guide_of(rig.state).turn, 0, 1e-6);
}

static void only_a_running_timer_asks_for_frames(void **state) {
    (void)state;
    hold_contract(GARDEN, 3, 500);
    state_put(rig.state, PART_contracts,
              &(held_contract){.id = BREAD, .stage = 2, .done_in = 90.5, .arrived = rig.input.now});
    assert_string_equal(text_of(OVERLAY_ROW_TIMER), "1m 30s");
    assert_true(output.wake_at < rig.input.now + 1.5);
    rig.input.now += 100;
    assert_string_equal(text_of(OVERLAY_ROW_TIMER), "Timer: Finished");
    assert_true(output.wake_at == NEVER);
}

static void a_full_tracker_stays_compact(void **state) {
    (void)state;
    for (uint32_t id = 1; id <= 100; id++) hold_contract(id, 2, 0);
    assert_string_equal(text_of(OVERLAY_NOTE), "and 94 more in progress");
    assert_in_range(output.height, 300, 420);
}

static void it_warns_of_stale_state_and_of_wayland(void **state) {
    (void)state;
    assert_string_equal(text_of(OVERLAY_WARNING), "");
    STATE_EDIT(rig.state, connection, next.coverage = COVERAGE_GAP);
    assert_contains(text_of(OVERLAY_WARNING), "out of date");
    on_wayland = true;
    assert_contains(text_of(OVERLAY_WARNING), "Wayland does not let this window stay on top");
}

#define overlay_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        overlay_test(it_names_the_goal_or_says_why_it_cannot),
        overlay_test(a_trip_is_measured_along_its_route),
        overlay_test(only_a_running_timer_asks_for_frames),
        overlay_test(a_full_tracker_stays_compact),
        overlay_test(it_warns_of_stale_state_and_of_wayland),
    };
    failure why;
    fonts = font_library_open(&why);
    if (!fonts) return failure_report("overlay_test", &why, EXIT_FAILURE);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    font_library_close(fonts);
    return failures;
}
