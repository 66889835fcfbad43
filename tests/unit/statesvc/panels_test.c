// The arrangement of the world screen's panels.
#include "rig.h"

#define PLACED (rig->state->arrangement->panels)

static void a_panel_keeps_its_place_while_it_is_closed(void **state) {
    (void)state;
    reach_world();
    assert_int_equal(PLACED.count, 0);
    live(command_of(place_panel, .name = "chat", .column = 2, .order = 3));
    live(command_of(place_panel, .name = "chat", .closed = true));
    live(command_of(logout, 0));
    assert_int_equal(PLACED.count, 1);
    assert_string_equal(PLACED.items[0].name, "chat");
    assert_true(PLACED.items[0].closed && PLACED.items[0].column == 2 && PLACED.items[0].order == 3);
    live(command_of(place_panel, .name = "chat", .order = 1));
    assert_true(!PLACED.items[0].closed && PLACED.items[0].column == 2 && PLACED.items[0].order == 1);
}

static void either_command_opens_and_closes_the_contract_panel(void **state) {
    (void)state;
    live(command_of(show_panel, .open = false));
    assert_true(rig->state->panel->closed);
    live(command_of(place_panel, .name = "contracts", .column = 1));
    assert_false(rig->state->panel->closed);
    live(command_of(show_panel, .open = false));
    assert_true(rig->state->panel->closed && PLACED.items[0].closed && PLACED.items[0].column == 1);
}

static void the_panel_opened_last_is_in_front(void **state) {
    (void)state;
    const panel_placement both[] = {{.name = "chat"}, {.name = "contracts", .closed = true}};
    live(command_of(arrange_panels, .panels = {both, COUNT_OF(both)}, .raise = "chat"));
    assert_true(rig->state->panel->closed);
    assert_true(PLACED.items[0].raised > PLACED.items[1].raised);
    rig_now += 1;
    live(command_of(show_panel, .open = true));
    assert_true(PLACED.items[1].raised > PLACED.items[0].raised);
    live(command_of(show_panel, .open = false));
    live(command_of(arrange_panels, .raise = ""));
    assert_true(PLACED.count == 0 && !rig->state->panel->closed);
}

static void a_bad_placement_changes_nothing(void **state) {
    (void)state;
    expect_refusal(command_of(place_panel, .name = ""), REFUSAL_INVALID, "name");
    expect_refusal(command_of(place_panel, .name = "Chat"), REFUSAL_INVALID, "lower case");
    expect_refusal(command_of(place_panel, .name = "chat", .column = 65), REFUSAL_INVALID, "column");
    expect_refusal(command_of(place_panel, .name = "chat", .order = 65), REFUSAL_INVALID, "order");
    const panel_placement endless = {.name = "chat", .width = INFINITY};
    expect_refusal(command_of(arrange_panels, .panels = {&endless, 1}), REFUSAL_INVALID, "width");
    assert_int_equal(PLACED.count, 0);
}

static void only_so_many_panels_can_be_placed(void **state) {
    (void)state;
    arena memory = {0};
    for (int i = 0; i < 64; i++) live(command_of(place_panel, .name = arena_format(&memory, "map%d", i)));
    expect_refusal(command_of(place_panel, .name = "chat"), REFUSAL_INVALID, "at most 64");
    live(command_of(place_panel, .name = "map63", .closed = true));
    assert_true(PLACED.count == 64 && PLACED.items[63].closed);
    arena_free(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_panel_keeps_its_place_while_it_is_closed),
        rig_test(either_command_opens_and_closes_the_contract_panel),
        rig_test(the_panel_opened_last_is_in_front),
        rig_test(a_bad_placement_changes_nothing),
        rig_test(only_so_many_panels_can_be_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
