// Where a contract sends the character, and which contracts stay in view.
#include "common/rules/goal.h"
#include "tests/support/support.h"

enum { FIELD = 0x29B40019, NEXT_FIELD = 0x2AB40001, DUNGEON = 0x01D90108, OTHER_DUNGEON = 0x01DA0108 };

static app_state *s;

static int set_up(void **state) {
    (void)state;
    s = state_new();
    STATE_EDIT(s, player, next.place = (place){.cell = FIELD, .x = 100, .y = 100, .qw = 1});
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    state_free(s);
    return 0;
}

// Its quest area is 30 m east of the player, and its contact 40 m south.
static contract_row hunt(uint32_t id, uint32_t count) {
    return (contract_row){.id = id,
                          .standing = CONTRACT_IN_PROGRESS,
                          .count = count,
                          .target = 3,
                          .contact = "Warden",
                          .changes_at = NEVER,
                          .quest_place = {.cell = FIELD, .x = 130, .y = 100},
                          .contact_place = {.cell = FIELD, .x = 100, .y = 60}};
}

static bool is_about(double value, double expected) { return fabs(value - expected) < 1e-6; }

static void the_turn_is_relative_to_the_heading(void **state) {
    (void)state;
    static const struct {
        double heading, turn;
    } rows[] = {{0, 90}, {45, 45}, {135, 315}, {180, 270}, {270, 180}};
    contract_row row = hunt(1, 0);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        double half = rows[i].heading * M_PI / 360;
        STATE_EDIT(s, player, next.place.qw = cos(half), next.place.qz = -sin(half));
        goal g = goal_of_contract(s, &row);
        if (!is_about(g.turn, rows[i].turn)) fail_test("facing %g, the turn is %g", rows[i].heading, g.turn);
    }
}

static void the_goal_follows_the_contracts_progress(void **state) {
    (void)state;
    contract_row row = hunt(1, 2);
    goal g = goal_of_contract(s, &row);
    assert_true(g.status == GOAL_AHEAD && !g.contact && is_about(g.metres, 30));
    row.count = 3;
    assert_true(is_about(goal_of_contract(s, &row).metres, 40));
    row.count = 0;
    row.standing = CONTRACT_READY;
    assert_string_equal(goal_of_contract(s, &row).contact, "Warden");
    row.standing = CONTRACT_WAITING;
    assert_int_equal(goal_of_contract(s, &row).status, GOAL_NONE);

    row = hunt(1, 0);
    row.quest_place = (place){0};
    assert_int_equal(goal_of_contract(s, &row).status, GOAL_UNRECORDED);
    row.target = 0;
    assert_string_equal(goal_of_contract(s, &row).contact, "Warden");
}

static void a_contact_in_sight_is_followed_but_not_a_namesake(void **state) {
    (void)state;
    contract_row row = hunt(1, 3);
    place near = {.cell = FIELD, .x = 100, .y = 105}, further = {.cell = FIELD, .x = 90, .y = 100};
    state_put(s, PART_objects,
              &(world_object){.id = 1, .name = "Warden", .kind = OBJECT_PLAYER, .place = near});
    state_put(s, PART_objects, &(world_object){.id = 2, .name = "Warden", .place = near, .forget_at = 1});
    assert_false(goal_of_contract(s, &row).in_sight);
    state_put(s, PART_objects,
              &(world_object){.id = 3, .name = "Warden", .kind = OBJECT_NPC, .place = further});
    goal g = goal_of_contract(s, &row);
    assert_true(g.in_sight && is_about(g.metres, 10) && is_about(g.turn, 270));
}

static void only_places_that_can_be_compared_give_a_direction(void **state) {
    (void)state;
    static const struct {
        const char *name;
        place from, to;
        goal_status status;
        double metres, rise;
    } rows[] = {
        {"next landblock", {FIELD, 100}, {NEXT_FIELD, 8, .z = 50}, GOAL_AHEAD, 100, 0},
        {"arrived", {FIELD, 100}, {FIELD, 101}, GOAL_REACHED, 1, 0},
        {"a floor below", {DUNGEON, 10}, {DUNGEON, 10, .z = -6}, GOAL_AHEAD, 0, -6},
        {"in a dungeon", {DUNGEON}, {FIELD}, GOAL_FROM_INDOORS},
        {"in the next dungeon", {DUNGEON}, {OTHER_DUNGEON}, GOAL_FROM_INDOORS},
        {"to a dungeon", {FIELD}, {DUNGEON}, GOAL_INDOORS},
        {"nowhere", {0}, {FIELD}, GOAL_NO_POSITION},
        {"not a number", {FIELD, NAN}, {FIELD}, GOAL_NO_POSITION},
        {"no heading", {FIELD, .qw = NAN}, {FIELD, 50}, GOAL_NO_POSITION},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        contract_row row = hunt(1, 0);
        row.quest_place = rows[i].to;
        STATE_EDIT(s, player, next.place = rows[i].from);
        goal g = goal_of_contract(s, &row);
        if (g.status != rows[i].status || !is_about(g.metres, rows[i].metres) || g.rise != rows[i].rise)
            fail_test("row: %s", rows[i].name);
    }
}

static void the_next_goal_is_the_pinned_one_or_else_the_nearest(void **state) {
    (void)state;
    contract_row rows[] = {hunt(1, 0), hunt(2, 3), hunt(3, 0), hunt(4, 0)};
    rows[0].quest_place.cell = DUNGEON;
    rows[3].standing = CONTRACT_WAITING;
    const uint32_t next_when_pinned[] = {3, 1, 2, 3, 3};
    for (uint32_t pinned = 0; pinned < COUNT_OF(next_when_pinned); pinned++) {
        STATE_EDIT(s, panel, next.pinned = pinned);
        assert_int_equal(goal_next(s, (contract_rows){rows, COUNT_OF(rows)}).contract,
                         next_when_pinned[pinned]);
    }
}

static void the_pinned_the_timed_and_the_latest_stay_in_view(void **state) {
    (void)state;
    static const seconds arrived[] = {1, 9, 2, 1, 10, 1};
    contract_row rows[COUNT_OF(arrived)];
    for (uint32_t i = 0; i < COUNT_OF(rows); i++) {
        rows[i] = hunt(i + 1, 0);
        state_put(s, PART_contracts, &(held_contract){.id = i + 1, .arrived = arrived[i]});
    }
    rows[3].changes_at = 20;
    rows[4].standing = CONTRACT_READY;
    rows[5].standing = CONTRACT_DONE;
    STATE_EDIT(s, panel, next.pinned = 6);
    arena memory = {0};
    tracked_contracts tracked = goal_tracked_contracts(s, (contract_rows){rows, COUNT_OF(rows)}, 3, &memory);
    require(tracked.rows.count == 3 && tracked.left_out == 2);
    assert_true(tracked.rows.items[0].id == 6 && tracked.rows.items[1].id == 2 &&
                tracked.rows.items[2].id == 4);
    arena_free(&memory);
}

#define goal_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        goal_test(the_turn_is_relative_to_the_heading),
        goal_test(the_goal_follows_the_contracts_progress),
        goal_test(a_contact_in_sight_is_followed_but_not_a_namesake),
        goal_test(only_places_that_can_be_compared_give_a_direction),
        goal_test(the_next_goal_is_the_pinned_one_or_else_the_nearest),
        goal_test(the_pinned_the_timed_and_the_latest_stay_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
