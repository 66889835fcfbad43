// A missing or damaged file closes the part of the world that depends on it, with the reason.
#include <unistd.h>

#include "world_fixture.h"

static void a_world_that_cannot_open_says_why(void **state) {
    (void)state;
    file_path folder = damaged_copy(DAT_PORTAL, DAT_REGION_ID);
    failure why;
    assert_null(world_open(folder.text, &why));
    assert_contains(why.text, "Region 0x13000000 is damaged");
    require(truncate(dat_in(&folder, DAT_CELL).text, 9000) == 0);
    assert_null(world_open(folder.text, &why));
    assert_contains(why.text, "client_cell_1.dat is truncated");
    require(unlink(dat_in(&folder, DAT_CELL).text) == 0);
    assert_null(world_open(folder.text, &why));
    assert_contains(why.text, "there is no client_cell_1.dat in");
}

static void ignore_solid(void *context, const world_solid *solid) {
    (void)context;
    (void)solid;
}

static void a_walk_stops_before_what_is_damaged(void **state) {
    static const world_position corridor = {0x02D50114, 183, 0, 0.005},
                                shore = {0xA8B30040, 184.8, 182.4, 92.605};
    static const world_position yard = {0xA9B40024, 88, 74.67, 94.005},
                                porch = {0xA9B4001B, 96, 56.55, 94.005};
    const struct {
        dat_role role;
        dat_id id;
        world_position from;
        double east, north;
        const char *reason;
    } rows[] = {
        {DAT_CELL, 0x02D5011B, corridor, 14, 0, "EnvCell 0x02D5011B is damaged"},
        {DAT_CELL, 0xA9B4FFFF, shore, 14.4, 20.4, "CellLandblock 0xA9B4FFFF is damaged"},
        {DAT_CELL, 0xA9B4FFFE, shore, 14.4, 20.4, "LandblockInfo 0xA9B4FFFE is damaged"},
        {DAT_CELL, 0xA9B4010A, porch, -10, 0, "EnvCell 0xA9B4010A is damaged"},
        {DAT_PORTAL, 0x0100010A, yard, 19, 8.86, "GfxObj 0x0100010A is damaged"},
    };
    const world_walker walker = {.body = world_person};
    world *sound = ((world_fixture *)*state)->world;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        world *w = world_open(damaged_copy(rows[i].role, rows[i].id).text, NULL);
        world_stance from = stand_at(w, rows[i].from);
        assert_int_equal(world_walk(sound, &walker, from, rows[i].east, rows[i].north).blocker, WORLD_CLEAR);
        world_move move = world_walk(w, &walker, from, rows[i].east, rows[i].north);
        assert_int_equal(move.blocker, WORLD_UNKNOWN);
        assert_contains(world_problem(w), rows[i].reason);
        world_vec back = world_offset(move.end.at, from.at);
        assert_true(move.distance > 1);
        assert_int_equal(world_walk(w, &walker, move.end, back.x, back.y).blocker, WORLD_CLEAR);

        world_vec end = world_point_in(from.at.cell, move.end.at);
        failure why;
        assert_false(world_visit_solids(w, from.at.cell, box_grown((world_box){end, end}, 2), ignore_solid,
                                        NULL, &why));
        assert_contains(why.text, rows[i].reason);
        world_close(w);
    }
}

static void a_body_is_not_placed_in_what_is_damaged(void **state) {
    (void)state;
    static const struct {
        dat_id id;
        world_position at;
        const char *reason;
    } rows[] = {
        {0x0D000100, {0x02D50100, 150, 0, 0.005}, "Environment 0x0D000100 is damaged"},
        {0x12000100, {0xA9B4001B, 96, 56.55, 94.005}, "Scene 0x12000100 is damaged"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        world *w = world_open(damaged_copy(DAT_PORTAL, rows[i].id).text, NULL);
        failure why;
        assert_false(world_place(w, &world_person, rows[i].at, &(world_stance){0}, &why));
        assert_contains(why.text, rows[i].reason);
        world_close(w);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_that_cannot_open_says_why),
        cmocka_unit_test(a_walk_stops_before_what_is_damaged),
        cmocka_unit_test(a_body_is_not_placed_in_what_is_damaged),
    };
    return cmocka_run_group_tests(tests, open_world_fixture, close_world_fixture);
}
