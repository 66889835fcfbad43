// What the view draws of the world fixture.
#include "../preview/offscreen.h"
#include "../world/world_fixture.h"
#include "uiproc/view/view.h"

enum { WIDTH = 560, HEIGHT = 380, FROM_ABOVE = 0, HOUSE_FRONT, IN_HOUSE, IN_DUNGEON };

static world_view *view;
static json_t *expected;

static frame_pixels render(painter *p, world_position eye, world_position target) {
    draw_list list = {0};
    draw_begin(&list, WIDTH, HEIGHT, 1);
    view_begin(view, draw_clip(&list), 0);
    require(view_look(view, eye, target));
    view_draw(view, &list, draw_clip(&list), 0);
    frame_pixels frame = render_offscreen(p, &list, "");
    draw_list_free(&list);
    return frame;
}

static world_position located(uint32_t block, world_vec at) {
    uint32_t cell = world_cell_at(view_world(view), block, at);
    at = vec_add(at, world_block_offset(cell, block));
    return (world_position){cell, at.x, at.y, at.z};
}

static frame_pixels render_view(painter *p, size_t index) {
    const json_t *camera = json_array_get(AT(expected, "views"), index);
    uint32_t block = number_in(AT(camera, "block"));
    world_vec target = vec_in(AT(camera, "target"));
    return render(p, located(block, vec_in(AT(camera, "eye"))),
                  (world_position){block, target.x, target.y, target.z});
}

static bool is_magenta(rgb c) { return c.r > 2 * c.g + 20 && c.b > 2 * c.g + 20; }
static bool is_sky(rgb c) { return c.b > c.r + 30 && c.b > 200; }
static bool is_grass(rgb c) { return c.g > c.r + 15 && c.g > c.b + 30; }
static bool is_mud(rgb c) { return c.r > c.g + 15 && c.r < 140; }
static bool is_road(rgb c) { return c.r > c.g && c.g > c.b && c.b > 100; }
static bool is_roof(rgb c) { return c.r > 2 * c.g; }
static bool is_wood(rgb c) { return c.r > 2 * c.b && c.r > c.g + 15; }
static bool is_dark(rgb c) { return c.r + c.g + c.b < 180; }

static void each_thing_is_where_the_reference_has_it(void **state) {
    static const struct {
        size_t view;
        int x, y;
        pixel_test *test;
        const char *what;
    } rows[] = {
        {FROM_ABOVE, 150, 20, is_sky, "sky"},
        {FROM_ABOVE, 95, 300, is_road, "the road north"},
        {FROM_ABOVE, 450, 290, is_road, "the diagonal road"},
        {FROM_ABOVE, 320, 260, is_mud, "mud, between them"},
        {FROM_ABOVE, 170, 270, is_grass, "grass beside it"},
        {FROM_ABOVE, 412, 173, is_roof, "a roof"},
        {FROM_ABOVE, 399, 199, is_dark, "a distant doorway"},
        {HOUSE_FRONT, 255, 245, is_wood, "the floor, through the door and over the terrain"},
        {HOUSE_FRONT, 280, 330, is_grass, "the ground before it"},
        {IN_HOUSE, 250, 215, is_wood, "the stairs, which are an object"},
        {IN_HOUSE, 280, 330, is_wood, "the floor"},
        {IN_DUNGEON, 70, 215, is_wood, "a crate"},
    };
    frame_pixels frame = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (i == 0 || rows[i].view != rows[i - 1].view) frame = render_view(*state, rows[i].view);
        rgb found = pixel_at(frame, rows[i].x, rows[i].y);
        if (!rows[i].test(found)) fail_test("%s: %d, %d, %d", rows[i].what, found.r, found.g, found.b);
    }
}

static int least_of_letter;
static bool is_letter(rgb c) { return c.b >= least_of_letter; }

// The letter is the brightest thing in `around`. Mirrored or turned, its empty corner would be another.
static void assert_reads_f(frame_pixels frame, rect around) {
    int brightest = 0;
    for (int y = (int)around.y; y < (int)(around.y + around.h); y++)
        for (int x = (int)around.x; x < (int)(around.x + around.w); x++)
            if (pixel_at(frame, x, y).b > brightest) brightest = pixel_at(frame, x, y).b;
    least_of_letter = brightest * 85 / 100;
    rect letter = find_pixels(frame, around, is_letter);
    assert_true(letter.h > letter.w && letter.h < around.h);
    float w = floorf(letter.w / 3), h = floorf(letter.h / 4), right = letter.x + letter.w - w,
          bottom = letter.y + letter.h - h;
    assert_true(count_pixels(frame, (rect){letter.x, letter.y, w, h}, is_letter) > 0);
    assert_true(count_pixels(frame, (rect){right, letter.y, w, h}, is_letter) > 0);
    assert_true(count_pixels(frame, (rect){letter.x, bottom, w, h}, is_letter) > 0);
    assert_int_equal(count_pixels(frame, (rect){right, bottom, w, h}, is_letter), 0);
}

static void the_letters_on_walls_read_the_right_way_round(void **state) {
    assert_reads_f(render_view(*state, HOUSE_FRONT), (rect){155, 125, 40, 50});
    assert_reads_f(render_view(*state, IN_HOUSE), (rect){100, 170, 50, 75});
    assert_reads_f(render_view(*state, IN_DUNGEON), (rect){495, 170, 50, 70});
}

static void no_portal_is_drawn(void **state) {
    for (size_t i = FROM_ABOVE; i <= IN_DUNGEON; i++) {
        frame_pixels frame = render_view(*state, i);
        assert_int_equal(count_pixels(frame, all_of(frame), is_magenta), 0);
        if (i == IN_DUNGEON) assert_int_equal(count_pixels(frame, all_of(frame), is_sky), 0);
    }
    EACH_JSON(named, AT(expected, "places")) {
        world_position eye = position_in(AT(named, "position"));
        if (!world_is_indoors(eye.cell)) continue;
        eye.z += 1.5;
        double heading = (double)named_index;
        frame_pixels frame = render(
            *state, eye, (world_position){eye.cell, eye.x + sin(heading), eye.y + cos(heading), eye.z});
        if (count_pixels(frame, all_of(frame), is_magenta)) fail_record(named, "magenta shows");
    }
}

static int set_up(void **state) {
    view = view_open(test_data("world").text, NULL);
    expected = json_load_file(test_data("world/expected.json").text, 0, NULL);
    return open_painter(state);
}

static int tear_down(void **state) {
    view_close(view);
    json_decref(expected);
    return close_painter(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_thing_is_where_the_reference_has_it),
                                       cmocka_unit_test(the_letters_on_walls_read_the_right_way_round),
                                       cmocka_unit_test(no_portal_is_drawn)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
