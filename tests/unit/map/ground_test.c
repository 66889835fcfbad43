// Maps of the test world at known points, and how their pictures follow the camera.
#include <sched.h>

#include "common/base/files.h"
#include "common/dat/container.h"
#include "tests/support/support.h"
#include "uiproc/map/ground.h"
#include "uiproc/map/palette.h"

static const uint32_t ISLAND = 0xA9B40001, ENTRANCE = 0x02D50100, FRONT_ROOM = 0xA9B40107;
static const rect AREA = {0, 0, 300, 300};

static map_ground *ground;
static app_state *session;
static draw_list list;

static int open_ground(void **state) {
    (void)state;
    ground = map_ground_open(test_data("world").text, false);
    session = state_new();
    return 0;
}

static int close_ground(void **state) {
    (void)state;
    map_ground_close(ground);
    state_free(session);
    draw_list_free(&list);
    return 0;
}

static map_camera camera_at(uint32_t cell, double x, double y, double z, double scale) {
    return (map_camera){.center = map_point_of(&(place){cell, x, y, z}),
                        .cell = cell,
                        .space = map_ground_space_of(ground, cell),
                        .scale = scale};
}

static bool draw(map_camera camera) {
    draw_begin(&list, AREA.w, AREA.h, 1);
    return map_ground_draw(ground, &list, AREA, &camera, session);
}

static const draw_item *top_picture(void) {
    require(list.count && list.items[list.count - 1].kind == DRAW_IMAGE);
    return &list.items[list.count - 1];
}

// x and y are in the camera's landblock.
static color color_at(map_camera camera, double x, double y) {
    require(draw(camera));
    map_projection view = map_projection_of(&camera, AREA, 1);
    point at = map_project(&view, map_point_of(&(place){camera.cell, x, y}));
    require(rect_contains(AREA, at));
    const draw_item *item = top_picture();
    const draw_image *image = item->image.pixels;
    const uint8_t *p =
        image->rgba + 4 * ((size_t)(at.y - item->area.y) * image->width + (size_t)(at.x - item->area.x));
    return (color)p[0] << 24 | (color)p[1] << 16 | (color)p[2] << 8 | p[3];
}

static int red(color c) { return (int)(c >> 24); }
static int green(color c) { return (int)(c >> 16 & 0xFF); }
static int blue(color c) { return (int)(c >> 8 & 0xFF); }

static bool is_water(color c) { return blue(c) > red(c) + 30; }
static bool is_grass(color c) { return green(c) > red(c) && green(c) > blue(c) + 20; }
static bool is_road(color c) { return red(c) > 170 && green(c) > 150 && blue(c) > 120 && blue(c) < 150; }
static bool is_reddish(color c) { return red(c) > green(c) + 12; }

static void the_island_is_where_its_plan_has_it(void **state) {
    (void)state;
    static const struct {
        const char *name;
        double x, y;
        bool (*looks_right)(color);
    } rows[] = {{"the pond", 112, 245, is_water},         {"its river", 120, 350, is_water},
                {"the western sea", -200, 100, is_water}, {"the road north", 48, 60, is_road},
                {"beside it", 58, 40, is_grass},          {"the road east", 150, 0, is_road},
                {"the square", 204, 24, is_road},         {"the diagonal road", 24, 168, is_road},
                {"the first roof", 131, 38, is_reddish},  {"the second roof", 82, 60, is_reddish},
                {"the green between", 105, 60, is_grass}, {"the mesa's east side", -60, 240, is_reddish}};
    for (int heading = 0; heading < 360; heading += 130) {
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            map_camera camera = camera_at(ISLAND, rows[i].x + 20, rows[i].y - 30, 0, 0.5);
            camera.heading = heading;
            color shown = color_at(camera, rows[i].x, rows[i].y);
            if (!rows[i].looks_right(shown))
                fail_test("%s is %08X at heading %d", rows[i].name, shown, heading);
        }
    }
}

static void from_afar_the_island_lies_in_the_sea(void **state) {
    (void)state;
    map_camera camera = camera_at(ISLAND, 96, 96, 0, 24);
    assert_false(is_water(color_at(camera, 0, 0)));
    assert_true(is_water(color_at(camera, -400, 0)));
    assert_int_equal(color_at(camera_at(0x00000001, 0, 0, 0, 24), -500, -500), MAP_COLOR_BLANK);
}

static void a_dungeon_shows_one_level_and_the_others_faint(void **state) {
    (void)state;
    map_camera top = camera_at(ENTRANCE, 185, -25, 0, 0.3), middle = camera_at(ENTRANCE, 185, -25, -6, 0.3);
    assert_int_equal(color_at(top, 200, -20), MAP_COLOR_FLOOR); // the hall
    assert_int_equal(color_at(top, 190, -20), MAP_COLOR_BLANK); // its pillar
    assert_int_equal(color_at(top, 170, -8), MAP_COLOR_BELOW);  // the lower room
    assert_int_equal(color_at(top, 210, -30), MAP_COLOR_BELOW); // down the pit
    assert_int_equal(color_at(top, 150, -10), MAP_COLOR_BLANK); // rock
    assert_int_equal(color_at(middle, 170, -8), MAP_COLOR_FLOOR);
    assert_int_equal(color_at(middle, 200, -20), MAP_COLOR_ABOVE);
    assert_true(red(color_at(camera_at(ENTRANCE, 150, 0, 0, 0.05), 145.3, 0)) > 200); // a wall

    map_levels levels = map_ground_levels(ground);
    assert_int_equal(levels.count, 4); // with the gallery
    assert_float_equal(levels.items[0], -12, 0.1);
    assert_float_equal(levels.items[3], 2.6, 0.1);
}

static void visited_cells_are_lit(void **state) {
    (void)state;
    map_camera camera = camera_at(ENTRANCE, 185, -25, 0, 0.3);
    assert_int_equal(color_at(camera, 150, 0), MAP_COLOR_FLOOR);
    state_put(session, PART_visited, &(visited_cell){.cell = ENTRANCE});
    state_put(session, PART_visited, &(visited_cell){.cell = 0x02D60122});
    assert_int_equal(color_at(camera, 150, 0), MAP_COLOR_VISITED);
    assert_int_equal(color_at(camera, 200, -20), MAP_COLOR_FLOOR);
}

static void a_house_shows_its_rooms_from_inside(void **state) {
    (void)state;
    assert_int_equal(map_ground_space_of(ground, 0xA9B40104), MAP_LAND); // its cellar
    assert_int_not_equal(map_ground_space_of(ground, ENTRANCE), MAP_LAND);
    assert_int_equal(color_at(camera_at(FRONT_ROOM, 130, 36, 94, 0.06), 129.2, 37.6), MAP_COLOR_FLOOR);
    assert_int_equal(map_ground_levels(ground).count, 3);
    assert_true(is_reddish(color_at(camera_at(FRONT_ROOM, 130, 36, 94, 1), 131, 38)));
}

static void a_pick_finds_the_floor_that_is_shown(void **state) {
    (void)state;
    static const struct {
        double level, x, y;
        uint32_t cell;
        double z;
    } rows[] = {
        {0, 170, -20, 0x02D50110, 0}, {-6, 170, -20, 0x02D5010F, -6}, {-12, 170, -20, 0x02D5010E, -12},
        {0, 170, -8, 0x02D5010D, -6}, {0, 203.5, 3, 0x02D50121, 0},   {2.6, 203.5, 3, 0x02D50121, 2.6},
        {0, 150, -10, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        map_camera camera = camera_at(ENTRANCE, 150, 0, rows[i].level, 0.3);
        map_mark mark;
        bool found =
            map_ground_pick(ground, &camera, map_point_of(&(place){ENTRANCE, rows[i].x, rows[i].y}), &mark);
        if (found != (rows[i].cell != 0) || mark.at.cell != rows[i].cell ||
            fabs(mark.at.z - rows[i].z) > 0.01)
            fail_test("row %zu: 0x%08X at %g", i, mark.at.cell, mark.at.z);
    }
    map_camera outdoors = camera_at(ISLAND, 0, 0, 0, 1);
    map_mark mark;
    require(map_ground_pick(ground, &outdoors, map_point_of(&(place){ISLAND, -10, 30}), &mark));
    assert_true(mark.at.cell == 0xA8B4003A && mark.at.x == 182 && mark.any_height);
}

static void a_damaged_landblock_is_blank(void **state) {
    (void)state;
    file_path folder = scratch_folder();
    static const char *const names[] = {"client_portal.dat", "client_cell_1.dat"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        file_path from = path_format("%s/%s", test_data("world").text, names[i]);
        buffer bytes = {0};
        require(file_read(from.text, 1 << 24, &bytes, NULL));
        dat_container *c = dat_container_open(from.text, NULL);
        dat_entry entry;
        if (dat_container_find(c, 0xA9B5FFFF, &entry, NULL) == DAT_FOUND)
            memset(bytes.data + entry.first_block + 4, 0x55, 4);
        dat_container_close(c);
        require(file_replace(path_format("%s/%s", folder.text, names[i]).text, buffer_span(&bytes), NULL));
        buffer_free(&bytes);
    }
    map_ground_close(ground);
    ground = map_ground_open(folder.text, false);
    map_camera camera = camera_at(ISLAND, 96, 150, 0, 1);
    assert_int_equal(color_at(camera, 112, 245), MAP_COLOR_BLANK);
    assert_true(is_road(color_at(camera, 48, 60)));
}

static void without_a_cell_dat_there_is_a_grid(void **state) {
    (void)state;
    map_ground_close(ground);
    ground = map_ground_open(test_data("fixture").text, false);
    assert_contains(map_ground_problem(ground), "client_cell_1.dat");
    assert_true(draw(camera_at(ISLAND, 96, 96, 0, 0.5)));
    assert_true(list.count >= 6 && list.items[1].kind == DRAW_LINE);
}

static void await_finished(map_camera camera) {
    seconds deadline = clock_now() + 60;
    while (!draw(camera)) {
        require(clock_now() < deadline);
        sched_yield();
    }
}

static void in_the_background_the_last_picture_stands_in(void **state) {
    (void)state;
    map_ground_close(ground);
    ground = map_ground_open(test_data("world").text, true);
    map_camera camera = camera_at(ISLAND, 96, 96, 0, 0.5);
    assert_false(draw(camera));
    await_finished(camera);
    uint64_t first = top_picture()->image.pixels->serial;
    float left = top_picture()->area.x;

    camera.center.x += 5;
    assert_true(draw(camera));
    assert_int_equal(top_picture()->image.pixels->serial, first);
    assert_float_equal(top_picture()->area.x, left - 10, 0);

    camera.scale = 0.25;
    assert_false(draw(camera));
    assert_true(top_picture()->image.pixels->serial == first && top_picture()->image.corners);
    await_finished(camera);
    assert_true(top_picture()->image.pixels->serial != first && !top_picture()->image.corners);
    assert_false(draw(camera_at(ENTRANCE, 150, 0, 0, 0.1))); // and it is closed while it paints
    assert_int_equal(list.items[list.count - 1].kind, DRAW_BOX);
}

#define ground_test(test) cmocka_unit_test_setup_teardown(test, open_ground, close_ground)

int main(void) {
    const struct CMUnitTest tests[] = {ground_test(the_island_is_where_its_plan_has_it),
                                       ground_test(from_afar_the_island_lies_in_the_sea),
                                       ground_test(a_dungeon_shows_one_level_and_the_others_faint),
                                       ground_test(visited_cells_are_lit),
                                       ground_test(a_house_shows_its_rooms_from_inside),
                                       ground_test(a_pick_finds_the_floor_that_is_shown),
                                       ground_test(a_damaged_landblock_is_blank),
                                       ground_test(without_a_cell_dat_there_is_a_grid),
                                       ground_test(in_the_background_the_last_picture_stands_in)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
