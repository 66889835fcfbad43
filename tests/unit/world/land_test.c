// Positions, terrain, scenery and the cell of a point.
#include "world_fixture.h"

static void squares_have_their_diagonals_and_water(void **state) {
    const world_fixture *f = *state;
    arena memory = {0};
    EACH_JSON(block, AT(f->expected, "landblocks")) {
        uint32_t id = number_in(AT(block, "id"));
        const dat_landblock *land = dat_read_landblock(world_dats(f->world), id, &memory, NULL);
        require(land);
        char split[65] = "", water[65] = "";
        for (int i = 0; i < 64; i++) {
            split[i] = "01"[terrain_splits_northeast(id, i / 8, i % 8)];
            water[i] = "01112"[terrain_water_corners(land, i / 8, i % 8)];
        }
        assert_string_equal(split, json_string_value(AT(block, "split")));
        assert_string_equal(water, json_string_value(AT(block, "water")));
        assert_int_equal(terrain_is_sea(land), json_is_true(AT(block, "all_water")));
        assert_int_equal(world_cell_at(f->world, id, (world_vec){1, 1, 900}) == 0,
                         json_is_true(AT(block, "is_dungeon")));
    }
    arena_free(&memory);
}

static void the_ground_is_the_servers(void **state) {
    const world_fixture *f = *state;
    EACH_JSON(point, AT(f->expected, "ground")) {
        uint32_t cell = number_in(AT(point, "cell"));
        world_vec at = {real_in(point, "x"), real_in(point, "y"), 0};
        world_ground ground;
        require(world_ground_at(f->world, cell, at.x, at.y, &ground, NULL));
        assert_int_equal(world_outdoors_at(cell, at).cell, cell);
        near_real(point, ground.z, real_in(point, "z"), 0.002);
        near_real(point, ground.water_depth, real_in(point, "water_depth"), 1e-6);
        near_real(point, ground.on_road, json_is_true(AT(point, "on_road")), 0);
        if (json_is_null(AT(point, "normal"))) continue;
        near_vec(point, ground.normal, vec_in(AT(point, "normal")), 0.002);
        assert_int_equal(ground.normal.z >= WORLD_WALKABLE_NORMAL_Z, json_is_true(AT(point, "walkable")));
    }
}

static void every_tree_and_rock_is_in_its_place(void **state) {
    const world_fixture *f = *state;
    const json_t *all = AT(f->expected, "scenery");
    size_t compared = 0;
    arena memory = {0};
    EACH_JSON(block, AT(f->expected, "landblocks")) {
        world_scenery scenery;
        require(world_scenery_of(f->world, number_in(AT(block, "id")), &memory, &scenery, NULL));
        assert_int_equal(scenery.count, number_in(AT(block, "scenery")));
        const world_scenery_item *item = scenery.items;
        EACH_JSON(expected, all) {
            if (!json_equal(AT(expected, "block"), AT(block, "id"))) continue;
            SAME_AS(AT(expected, "id"), item->placed.model);
            near_frame(expected, item->placed.frame, frame_in(AT(expected, "frame")));
            near_real(expected, item->scale, real_in(expected, "scale"), 0.002);
            item++;
            compared++;
        }
    }
    assert_int_equal(compared, json_array_size(all));
    arena_free(&memory);
}

static void points_are_in_their_cells(void **state) {
    const world_fixture *f = *state;
    EACH_JSON(point, AT(f->expected, "points")) {
        uint32_t cell = world_cell_at(f->world, number_in(AT(point, "block")), vec_in(AT(point, "point")));
        uint32_t expected = json_is_null(AT(point, "cell")) ? 0 : number_in(AT(point, "cell"));
        if (cell != expected) fail_record(point, "the cell is 0x%08X", cell);
    }
}

static void a_dungeon_is_a_space_of_its_own(void **state) {
    const world_fixture *f = *state;
    assert_true(world_in_dungeon(f->world, 0x02D50100));
    assert_false(world_in_dungeon(f->world, 0xA9B40106)); // a cellar
    assert_false(world_in_dungeon(f->world, 0xA9B40001));
    assert_true(world_same_space(f->world, 0xA9B40106, 0xA8B30001));
    assert_false(world_same_space(f->world, 0x02D50100, 0x02D50001));
    size_t joined = 0; // one room has no portals
    for (uint32_t cell = 0x02D50100; cell < 0x02D50100 + 45; cell++)
        joined += world_same_space(f->world, 0x02D50100, cell);
    assert_int_equal(joined, 44);
}

static void outdoor_positions_wrap_into_the_next_landblock(void **state) {
    (void)state;
    world_position from = {.cell = 0xA9B40000, .x = -1, .y = 200, .z = 5};
    world_position wrapped = world_normalized(from);
    assert_int_equal(wrapped.cell, 0xA8B50039);
    assert_true(wrapped.x == 191 && wrapped.y == 8 && wrapped.z == 5);
    assert_true(vec_length(world_offset(from, wrapped)) == 0);
    from.cell = 0xA9B40100;
    assert_true(world_normalized(from).x == -1);
    assert_true((float)world_outdoors_at(0xA9B40000, (world_vec){-1e-9, 0, 0}).x < WORLD_BLOCK_SIZE);
    assert_int_equal(world_outdoors_at(0x00B40000, (world_vec){-1, 0, 0}).cell, 0);
    assert_int_equal(world_outdoors_at(0xFEB40000, (world_vec){192, 0, 0}).cell, 0);
    assert_int_equal(world_outdoors_at(0xA9B40000, (world_vec){NAN, 0, 0}).cell, 0);
}

static void real_spawns_lie_on_the_ground(void **state) {
    (void)state;
    json_t *real = json_load_file(reference_data("world/real/squares.json").text, 0, NULL);
    static dat_region region;
    EACH_JSON(square, AT(real, "squares")) {
        uint32_t cell = number_in(AT(square, "cell"));
        int i = (int)((cell & 0xFF) - 1) / 8, j = (int)((cell & 0xFF) - 1) % 8;
        assert_int_equal(terrain_splits_northeast(cell, i, j), number_in(AT(square, "split")));
        static const int vertices[] = {0, 9, 10, 1};
        dat_landblock land = {0};
        for (size_t corner = 0; corner < 4; corner++) {
            land.height[9 * i + j + vertices[corner]] = (uint8_t)corner;
            region.heights[corner] = (float)real_at(AT(square, "corners"), corner);
        }
        world_terrain terrain = {.block = cell, .land = &land, .region = &region};
        EACH_JSON(point, AT(square, "points")) {
            world_vec at = vec_in(point);
            near_real(square, at.z - terrain_ground(&terrain, at.x, at.y).z, 0.0055, 0.0065);
        }
    }
    json_decref(real);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squares_have_their_diagonals_and_water),
        cmocka_unit_test(the_ground_is_the_servers),
        cmocka_unit_test(every_tree_and_rock_is_in_its_place),
        cmocka_unit_test(points_are_in_their_cells),
        cmocka_unit_test(a_dungeon_is_a_space_of_its_own),
        cmocka_unit_test(outdoor_positions_wrap_into_the_next_landblock),
        cmocka_unit_test(real_spawns_lie_on_the_ground),
    };
    return cmocka_run_group_tests(tests, open_world_fixture, close_world_fixture);
}
