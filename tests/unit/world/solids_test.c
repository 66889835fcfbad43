// The collision geometry that planners are given.
#include "world_fixture.h"

// What a vertical line meets.
typedef struct {
    world_vec at;
    size_t by_source[WORLD_FROM_OBSTACLE + 1], by_kind[WORLD_SPHERE + 1];
    size_t terrain_floors;
    double terrain_z;
} plumb_line;

static void take_solid(void *context, const world_solid *solid) {
    plumb_line *line = context;
    line->by_source[solid->source]++;
    line->by_kind[solid->kind]++;
    if (solid->source != WORLD_FROM_TERRAIN) return;
    for (size_t i = 0; i < solid->corner_count; i++) {
        world_vec a = solid->corners[i], b = solid->corners[(i + 1) % solid->corner_count];
        if (vec_cross(vec_sub(b, a), vec_sub(line->at, a)).z < 0) return;
    }
    line->terrain_floors++;
    line->terrain_z = line->at.z - vec_dot(solid->normal, vec_sub(line->at, solid->center)) / solid->normal.z;
}

static plumb_line drop_line(void **state, uint32_t cell, double x, double y) {
    plumb_line line = {.at = {x, y, 0}};
    world_box box = {{x - 0.01, y - 0.01, -INFINITY}, {x + 0.01, y + 0.01, INFINITY}};
    failure why;
    require_ok(world_visit_solids(((world_fixture *)*state)->world, cell, box, take_solid, &line, &why), why);
    return line;
}

static void the_terrain_is_where_the_feet_are(void **state) {
    const world_fixture *f = *state;
    size_t wet = 0;
    EACH_JSON(point, AT(f->expected, "ground")) {
        uint32_t cell = number_in(AT(point, "cell"));
        if (json_is_null(AT(point, "normal")) || cell >> 24 == 0xA7 || cell >> 16 == 0x02D5) continue;
        // From the landblock to the east, so that the solids have to be moved.
        double x = real_in(point, "x"), y = real_in(point, "y"), z = real_in(point, "z");
        plumb_line line = drop_line(state, cell + 0x01000000, x - WORLD_BLOCK_SIZE, y);
        bool in_house = world_is_indoors(world_cell_at(f->world, cell, (world_vec){x, y, z + 0.02}));
        near_real(point, line.terrain_floors > 0, !in_house, 0);
        if (!in_house)
            near_real(point, line.terrain_z,
                      z - real_in(point, "water_depth") / real_at(AT(point, "normal"), 2), 0.002);
        wet += real_in(point, "water_depth") > 0;
    }
    assert_true(wet > 20);
}

static void there_is_no_terrain_over_a_cellars_stairs_or_at_sea(void **state) {
    plumb_line stairs = drop_line(state, 0xA9B40001, 83, 54.2);
    assert_true(!stairs.terrain_floors && stairs.by_source[WORLD_FROM_CELL]);
    assert_int_equal(drop_line(state, 0xA9B40110, 91, 56.55).terrain_floors, 1); // before the door
    assert_int_equal(drop_line(state, 0xA8B40001, -12, 103.2).by_kind[WORLD_POLYGON], 0);
}

static void a_dungeon_is_never_mixed_with_the_land(void **state) {
    plumb_line inside = drop_line(state, 0x02D50100, 150, 0);
    assert_true(inside.by_source[WORLD_FROM_CELL] && !inside.by_source[WORLD_FROM_TERRAIN]);
    assert_int_equal(drop_line(state, 0x02D50001, 150, 1).by_kind[WORLD_POLYGON], 0);
    world_box bounds;
    world *w = ((world_fixture *)*state)->world;
    assert_false(world_dungeon_bounds(w, 0xA9B40110, &bounds));
    require(world_dungeon_bounds(w, 0x02D50100, &bounds));
    assert_true(bounds.min.x >= 145 && bounds.min.x < 150 && bounds.max.x > 217 && bounds.min.z < -11.9);
}

static void objects_come_as_what_collides(void **state) {
    plumb_line barrel = drop_line(state, 0xA9B40001, 105.52, 75.12);
    assert_true(barrel.by_kind[WORLD_CYLINDER] == 1 && !barrel.by_kind[WORLD_SPHERE]);
    assert_int_equal(drop_line(state, 0xA9B40001, 116.4, 80.19).by_kind[WORLD_SPHERE], 1);
    assert_int_equal(drop_line(state, 0xA9B40001, 110.9, 91.97).by_source[WORLD_FROM_OBJECT], 0); // a bush

    plumb_line door = {0};
    world_obstacle closed = {
        .setup = 0x02000107, .cell = 0xA9B4010A, .frame = world_frame_facing((world_vec){88, 56, 94}, 90)};
    require(
        world_visit_obstacle(((world_fixture *)*state)->world, 0xA9B30001, &closed, take_solid, &door, NULL));
    assert_int_equal(door.by_source[WORLD_FROM_OBSTACLE], 6);
}

static void too_much_land_is_refused(void **state) {
    failure why;
    assert_false(world_visit_solids(((world_fixture *)*state)->world, 0xA9B40001,
                                    box_grown((world_box){0}, 800), take_solid, NULL, &why));
    assert_contains(why.text, "at most 1536 m");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_terrain_is_where_the_feet_are),
        cmocka_unit_test(there_is_no_terrain_over_a_cellars_stairs_or_at_sea),
        cmocka_unit_test(a_dungeon_is_never_mixed_with_the_land),
        cmocka_unit_test(objects_come_as_what_collides),
        cmocka_unit_test(too_much_land_is_refused),
    };
    return cmocka_run_group_tests(tests, open_world_fixture, close_world_fixture);
}
