// The body's limits, the cache's bounds and real rooms, in worlds made for each.
#include "common/base/random.h"
#include "common/world/solid_list.h"
#include "made_world.h"

static world_stance outdoors_at(world *w, double x, double y, double height) {
    return stand_at(w, (world_position){.cell = MADE_BLOCK, .x = x, .y = y, .z = MADE_GROUND + height});
}

// Walks 10 m north or south, from places 1 cm apart: the verdict must not depend on where the strides fall.
static world_blocker cross(world *w, double x, double y, double height, double north) {
    const world_walker walker = {.body = world_person};
    world_blocker verdict = world_walk(w, &walker, outdoors_at(w, x, y, height), 0, north).blocker;
    for (int shift = 1; shift <= 12; shift++)
        assert_int_equal(
            world_walk(w, &walker, outdoors_at(w, x, y + shift / 100.0, height), 0, north).blocker, verdict);
    return verdict;
}

static void sheer_steps_are_taken_up_to_the_limit(void **state) {
    (void)state;
    static const float heights[] = {0.01f, 0.2f, 0.48f, 0.55f, 0.6f, 0.75f, 1};
    made_world m = made_begin();
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        made_put(&m, made_block(&m, 4, 20, heights[i], heights[i]), 20 + 10 * (float)i, 50, 0);
        setup_spec drum = {.cylinder = {.radius = 4, .height = heights[i]}};
        made_put(&m, models_write_setup(&m.portal, &drum), 20 + 10 * (float)i, 100, 0);
    }
    world *w = made_open(&m);
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        bool low = heights[i] <= 0.55f;
        double x = 20 + 10 * (double)i;
        assert_int_equal(cross(w, x, 45, 0, 10), low ? WORLD_CLEAR : WORLD_WALL);
        assert_int_equal(cross(w, x, 55, heights[i], -10), low ? WORLD_CLEAR : WORLD_DROP);
        assert_int_equal(cross(w, x, 90, 0, 10), low ? WORLD_CLEAR : WORLD_WALL);
        assert_int_equal(cross(w, x, 100, heights[i], -10), low ? WORLD_CLEAR : WORLD_DROP);
    }
    world_close(w);
}

// Real stairs are ramps of 46 degrees, 1.6 m wide between walls.
static void narrow_ramps_are_walked_up_to_the_steepest(void **state) {
    (void)state;
    static const float degrees[] = {10, 30, 46, 48.3f, 49};
    made_world m = made_begin();
    for (size_t i = 0; i < COUNT_OF(degrees); i++) {
        float x = 20 + 10 * (float)i, top = 3 * tanf(degrees[i] * (float)M_PI / 180);
        made_put(&m, made_block(&m, 1.6f, 3, 0, top), x, 50, 0);
        made_put(&m, made_block(&m, 1.6f, 9, top, top), x, 53, 0);
        for (int side = -1; side <= 1; side += 2)
            made_put(&m, made_block(&m, 1, 12, 9, 9), x + 1.3f * (float)side, 50, 0);
    }
    world *w = made_open(&m);
    for (size_t i = 0; i < COUNT_OF(degrees); i++) {
        world_blocker verdict = degrees[i] < 48.4 ? WORLD_CLEAR : WORLD_STEEP;
        double x = 20.3 + 10 * (double)i;
        assert_int_equal(cross(w, x, 47, 0, 10), verdict);
        assert_int_equal(cross(w, x, 57, 3 * tan(degrees[i] * M_PI / 180), -10), verdict);
    }
    world_close(w);
}

static void a_gap_must_be_wider_than_the_body(void **state) {
    (void)state;
    static const float gaps[] = {0.94f, 0.97f};
    made_world m = made_begin();
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        for (int side = -1; side <= 1; side += 2)
            made_put(&m, made_block(&m, 2, 0.01f, 3, 3), 20 + 10 * (float)i + (1 + gaps[i] / 2) * (float)side,
                     50, 0);
    world *w = made_open(&m);
    assert_int_equal(cross(w, 20, 45, 0, 10), WORLD_WALL);
    assert_int_equal(cross(w, 30, 45, 0, 10), WORLD_CLEAR);
    world_close(w);
}

static void count_solid(void *count, const world_solid *solid) {
    (void)solid;
    *(size_t *)count += 1;
}

static size_t solids_at(world *w, uint32_t cell, world_vec point) {
    size_t count = 0;
    require(
        world_visit_solids(w, cell, box_grown((world_box){point, point}, 0.5), count_solid, &count, NULL));
    return count;
}

static void a_barrier_lets_a_body_out_but_not_in(void **state) {
    (void)state;
    made_world m = made_begin();
    m.barred_square = MADE_BLOCK | 10; // from 24 to 48 m, east and north
    world *w = made_open(&m);
    assert_int_equal(cross(w, 30, 20, 0, 10), WORLD_BARRIER);
    assert_int_equal(cross(w, 30, 30, 0, -10), WORLD_CLEAR);
    assert_int_equal(solids_at(w, MADE_BLOCK | 1, (world_vec){30, 35, MADE_GROUND}), 0);
    assert_true(solids_at(w, m.barred_square, (world_vec){30, 35, MADE_GROUND}) > 0);
    world_close(w);
}

static void an_object_blocks_outside_the_cell_that_lists_it(void **state) {
    (void)state;
    made_world m = made_begin();
    made_hall(&m, 4, made_block(&m, 1, 24, 3, 3));
    world *w = made_open(&m);
    world_stance from = stand_at(w, (world_position){MADE_BLOCK | 0x106, 10, 20, 0});
    world_move move = world_walk(w, &(world_walker){.body = world_person}, from, -14, 0);
    assert_true(move.blocker == WORLD_WALL && move.end.at.x > 0.98 && move.end.at.x < 1.2);
    assert_int_equal(move.end.at.cell, MADE_BLOCK | 0x102);
    assert_int_equal(solids_at(w, from.at.cell, (world_vec){0.6, 20, 1}), 1);
    world_close(w);
}

static void a_large_dungeon_is_read_only_near_the_body(void **state) {
    (void)state;
    enum { SIDE = 64, LIMIT = 300 << 10 };
    made_world m = made_begin();
    made_hall(&m, SIDE, 0);
    world *w = made_open(&m);
    world_set_cache_limit(w, LIMIT);
    const world_walker walker = {.body = world_person};
    world_stance at = stand_at(w, (world_position){MADE_BLOCK | (0x100 + 32 * SIDE + 32), 320, 320, 0});
    assert_int_equal(world_step(w, &walker, at, 0.1, 0).blocker, WORLD_CLEAR);
    assert_in_range(world_usage_of(w).cells_read, 1, 100);

    rng random = {5};
    for (int leg = 0; leg < 25; leg++) {
        uint32_t i = rng_below(&random, SIDE), j = rng_below(&random, SIDE);
        world_move move =
            world_walk(w, &walker, at, MADE_ROOM_SIZE * i - at.at.x, MADE_ROOM_SIZE * j - at.at.y);
        at = move.end;
        assert_int_equal(move.blocker, WORLD_CLEAR);
        assert_int_equal(at.at.cell, MADE_BLOCK | (0x100 + SIDE * i + j));
        assert_in_range(world_usage_of(w).cache_bytes, 1, LIMIT + (100 << 10));
    }
    assert_true(world_usage_of(w).cells_read > SIDE * SIDE); // so the cache was emptied on the way
    world_close(w);
}

static facet facet_in(const json_t *polygon, uint32_t roles, bool reversed) {
    const json_t *vertices = AT(polygon, "vertices");
    facet made = {.roles = roles, .surface = 0x08000001, .count = json_array_size(vertices)};
    for (size_t i = 0; i < made.count; i++) {
        world_vec at = vec_in(json_array_get(vertices, reversed ? made.count - 1 - i : i));
        made.corners[i].at = xyz((float)at.x, (float)at.y, (float)at.z);
    }
    return made;
}

static void same_plane(void *polygon, const world_solid *solid) {
    const json_t *plane = AT((const json_t *)polygon, "plane");
    near_vec(polygon, solid->normal, vec_in(plane), 1e-4);
    near_real(polygon, -vec_dot(solid->normal, solid->center), real_at(plane, 3), 0.002);
}

static void compare_planes(const json_t *polygons) {
    EACH_JSON(polygon, polygons) {
        world_vec corners[WORLD_MAX_CORNERS];
        EACH_JSON(vertex, AT(polygon, "vertices")) corners[vertex_index] = vec_in(vertex);
        solid_visit_polygon(&(world_solid){0}, corners, json_array_size(AT(polygon, "vertices")), same_plane,
                            (void *)polygon);
    }
}

static void real_polygons_face_as_they_are_wound(void **state) {
    (void)state;
    json_t *real = json_load_file(reference_data("world/real/holtburg.json").text, 0, NULL);
    EACH_JSON(cell, AT(real, "cells")) compare_planes(AT(cell, "physics_polygons"));
    EACH_JSON(mesh, AT(real, "gfxobjs")) compare_planes(AT(mesh, "physics_polygons"));
    compare_planes(AT(real, "cellar_stairs"));
    json_decref(real);
}

// The doorway's outer portal leans, so the cell of the feet is not always that of the body.
static void a_real_doorway_holds_the_body_when_retail_says_so(void **state) {
    (void)state;
    json_t *real = json_load_file(reference_data("world/real/holtburg.json").text, 0, NULL);
    const json_t *doorway = json_array_get(AT(real, "cells"), 0);
    facet_list shape = {0};
    EACH_JSON(wall, AT(doorway, "physics_polygons")) vector_push(&shape, facet_in(wall, FACET_SOLID, false));
    EACH_JSON(portal, AT(doorway, "portals"))
    vector_push(&shape,
                facet_in(portal, FACET_OPENING, !(number_in(AT(portal, "flags")) & DAT_PORTAL_FROM_FRONT)));
    dat_vec3 origin = frame_in(AT(doorway, "frame")).origin;
    made_world m = made_begin();
    indoor_cell_spec cell = {.environment = models_write_environment(&m.portal, 0, &shape, 1),
                             .at = {origin.x, origin.y, origin.z, .heading = 180}};
    cells_write_indoor(&m.cells, MADE_BLOCK | 0x100, &cell);
    m.info.cell_count = 1;
    world *w = made_open(&m);
    EACH_JSON(change, AT(real, "cell_changes")) {
        world_vec center = vec_add(vec_in(AT(change, "feet")), (world_vec){0, 0, world_person.lower});
        bool inside = world_is_indoors(world_cell_at(w, MADE_BLOCK, center));
        near_real(change, inside, json_equal(AT(change, "cell"), AT(doorway, "id")), 0);
    }
    world_close(w);
    vector_free(&shape);
    json_decref(real);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sheer_steps_are_taken_up_to_the_limit),
        cmocka_unit_test(narrow_ramps_are_walked_up_to_the_steepest),
        cmocka_unit_test(a_gap_must_be_wider_than_the_body),
        cmocka_unit_test(a_barrier_lets_a_body_out_but_not_in),
        cmocka_unit_test(an_object_blocks_outside_the_cell_that_lists_it),
        cmocka_unit_test(a_large_dungeon_is_read_only_near_the_body),
        cmocka_unit_test(real_polygons_face_as_they_are_wound),
        cmocka_unit_test(a_real_doorway_holds_the_body_when_retail_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
