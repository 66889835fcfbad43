// What draw lists look like once rendered.
#include <stdlib.h>

#include "common/base/random.h"
#include "offscreen.h"

static void expect_pixel(frame_pixels frame, int x, int y, color wanted, int tolerance) {
    rgb c = pixel_at(frame, x, y);
    if (abs(c.r - (int)(wanted >> 24)) > tolerance || abs(c.g - (int)(wanted >> 16 & 0xFF)) > tolerance ||
        abs(c.b - (int)(wanted >> 8 & 0xFF)) > tolerance)
        fail_test("(%d, %d) is %02X%02X%02X rather than %06X", x, y, c.r, c.g, c.b, wanted >> 8);
}

static bool is_lit(rgb c) { return c.r || c.g || c.b; }
static bool is_grey(rgb c) { return c.r > 0 && c.r < 255; }

static void a_box_has_its_gradient_border_corners_and_shadow(void **state) {
    draw_list list = {0};
    draw_begin(&list, 200, 200, 1);
    draw_rect(&list, draw_clip(&list), COLOR_WHITE);
    draw_box(&list, (rect){50, 50, 100, 100},
             (box_style){.fill = 0xFF0000FF,
                         .fill_bottom = 0x0000FFFF,
                         .radius = 20,
                         .border = 0x00FF00FF,
                         .border_width = 2,
                         .shadow = COLOR_BLACK,
                         .shadow_blur = 10,
                         .shadow_drop = 5});
    frame_pixels frame = render_offscreen(*state, &list, "");
    expect_pixel(frame, 100, 74, 0xC0003FFF, 2);
    expect_pixel(frame, 53, 74, 0xC0003FFF, 2); // the rim and the middle are painted in different ways
    expect_pixel(frame, 100, 51, 0x00FF00FF, 0);
    expect_pixel(frame, 149, 100, 0x00FF00FF, 0);
    expect_pixel(frame, 50, 50, COLOR_WHITE, 1);
    expect_pixel(frame, 100, 155, 0x888888FF, 4);
    expect_pixel(frame, 100, 166, COLOR_WHITE, 0);
    expect_pixel(frame, 100, 44, COLOR_WHITE, 0);
    draw_list_free(&list);
}

static void edges_fall_on_whole_pixels_at_every_scale(void **state) {
    static const float scales[] = {0.6f, 1, 1.25f, 1.5f, 2};
    draw_list list = {0};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        draw_begin(&list, 100, 100, scales[i]);
        draw_box(&list, (rect){10.3f, 10.7f, 33.3f, 20},
                 (box_style){.border = COLOR_WHITE, .border_width = 1});
        draw_push_clip(&list, (rect){0, 0, 70.4f, 100});
        draw_rect(&list, (rect){50, 61, 40, 1}, COLOR_WHITE);
        draw_pop_clip(&list);
        frame_pixels frame = render_offscreen(*state, &list, "");
        assert_int_equal(count_pixels(frame, all_of(frame), is_grey), 0);
        rect lit = find_pixels(frame, all_of(frame), is_lit);
        assert_true(lit.x == roundf(10.3f * scales[i]) && lit.x + lit.w == roundf(70.4f * scales[i]) &&
                    lit.y + lit.h > 61 * scales[i]);
    }
    draw_list_free(&list);
}

static float area_lit(frame_pixels frame) {
    float sum = 0;
    for (int y = 0; y < frame.height; y++)
        for (int x = 0; x < frame.width; x++) sum += (float)pixel_at(frame, x, y).r / 255;
    return sum;
}

static void smooth_shapes_cover_their_true_area(void **state) {
    const float pi = (float)M_PI, areas[] = {pi * 400, pi * (400 - 289), 50 * 4 + pi * 4, 600, 600};
    draw_list list = {0};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        draw_begin(&list, 64, 64, 1);
        if (i == 0) draw_circle(&list, (point){30.3f, 31}, 20, (box_style){.fill = COLOR_WHITE});
        if (i == 1)
            draw_circle(&list, (point){30.3f, 31}, 20, (box_style){.border = COLOR_WHITE, .border_width = 3});
        if (i == 2) draw_line(&list, (point){10, 10}, (point){40, 50}, 4, COLOR_WHITE);
        if (i == 3) draw_polygon(&list, (point[]){{10, 10}, {50, 10}, {25, 40}}, 3, COLOR_WHITE);
        if (i == 4) draw_polygon(&list, (point[]){{25, 40}, {50, 10}, {10, 10}}, 3, COLOR_WHITE);
        frame_pixels frame = render_offscreen(*state, &list, "");
        assert_float_equal(area_lit(frame), areas[i], areas[i] / 100);
        assert_true(count_pixels(frame, all_of(frame), is_grey) > 40);
    }
    draw_list_free(&list);
}

static void images_are_tiled_tinted_cut_and_blended(void **state) {
    draw_image *image = draw_image_new(
        2, 2, (const uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 128});
    draw_list list = {0};
    draw_begin(&list, 40, 10, 1);
    draw_picture(&list, (rect){1, 1, 6, 6}, image, (image_style){.tiled = true});
    draw_picture(&list, (rect){10, 0, 2, 2}, image, (image_style){.tint = 0x808080FF});
    draw_picture(&list, (rect){20, 0, 10, 10}, image, (image_style){.source = {1, 0, 1, 1}});
    frame_pixels frame = render_offscreen(*state, &list, "");
    expect_pixel(frame, 5, 3, 0xFF0000FF, 0);
    expect_pixel(frame, 5, 4, 0x0000FFFF, 0);
    expect_pixel(frame, 6, 6, 0x808080FF, 1);
    expect_pixel(frame, 11, 0, 0x008000FF, 1);
    expect_pixel(frame, 20, 9, 0x00FF00FF, 0);

    draw_begin(&list, 10, 10, 1.8f);
    draw_picture(&list, (rect){0, 0, 4, 2}, image, (image_style){.tiled = true});
    frame = render_offscreen(*state, &list, "");
    expect_pixel(frame, 0, 0, 0xFF0000FF, 1); // nothing of the opposite edges
    expect_pixel(frame, 6, 0, 0x00FF00FF, 1);
    draw_list_free(&list);
    free(image);
}

typedef struct {
    const font *font;
    const draw_image *image;
} drawing_inputs;

static void draw_something(draw_list *list, const drawing_inputs *with, uint64_t seed) {
    rng random = {seed};
    rect area = {(float)rng_unit(&random) * 220 - 20, (float)rng_unit(&random) * 170 - 20,
                 (float)rng_unit(&random) * 110, (float)rng_unit(&random) * 110};
    color ink = (color)rng_next(&random) | (rng_below(&random, 2) ? 0xFF : 0);
    point corners[] = {{area.x, area.y}, {area.x + area.w, area.y + area.h}, {area.x, area.y + area.h}};
    draw_push_clip(list, rng_below(&random, 3) ? draw_clip(list) : rect_inset(area, 7.5f, -3));
    switch (rng_below(&random, 7)) {
    case 0: draw_rect(list, area, ink); break;
    case 1:
        draw_box(list, area,
                 (box_style){.fill = ink,
                             .fill_bottom = ~ink,
                             .radius = 9,
                             .border = COLOR_WHITE,
                             .border_width = 1,
                             .shadow = COLOR_BLACK,
                             .shadow_blur = 12,
                             .shadow_drop = 4});
        break;
    case 2: draw_circle(list, corners[0], area.w / 2, (box_style){.fill = ink}); break;
    case 3: draw_line(list, corners[0], corners[1], 3, ink); break;
    case 4: draw_polygon(list, corners, 3, ink); break;
    case 5: draw_picture(list, area, with->image, (image_style){.tint = ink}); break;
    default:
        draw_text(list, area, (text_style){with->font, ink, .wrap = true},
                  arena_format(&list->memory, "jÅf %x quiz", ink));
    }
    draw_pop_clip(list);
}

static void repainting_only_the_damage_gives_the_same_picture_as_repainting_all(void **state) {
    enum { THINGS = 24, ROUNDS = 12, STEPS = 5, BYTES = 300 * 225 * 4 };
    font_library *fonts = font_library_open(NULL);
    draw_image *image = draw_image_new(2, 1, (const uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255});
    drawing_inputs with = {font_get(fonts, FONT_BOLD, 17), image};
    rng random = {7};
    uint64_t things[THINGS];
    for (size_t i = 0; i < THINGS; i++) things[i] = rng_next(&random);
    draw_list list = {0};
    uint8_t *patched = memory_allocate(BYTES, 1);
    for (int step = 1; step <= ROUNDS * STEPS; step++) {
        things[rng_below(&random, THINGS)] = rng_next(&random);
        draw_begin(&list, 200, 150, 1.5f);
        for (size_t i = 0; i < THINGS; i++) draw_something(&list, &with, things[i]);
        memcpy(patched, render_offscreen(*state, &list, "").rgba, BYTES);
        assert_false(painter_paint(*state, &list, "", 300, 225));
        if (step % STEPS) continue;
        assert_true(painter_paint(*state, &list, "", 1, 1));
        const uint8_t *whole = render_offscreen(*state, &list, "").rgba;
        for (size_t i = 0; i < BYTES; i++)
            if (abs(whole[i] - patched[i]) > 2)
                fail_test("step %d differs at (%zu, %zu)", step, i / 4 % 300, i / 4 / 300);
    }
    free(patched);
    free(image);
    draw_list_free(&list);
    font_library_close(fonts);
}

static void images_that_left_the_cache_come_back(void **state) {
    enum { IMAGES = 1700, AT_A_TIME = 100 };
    draw_image *images[IMAGES];
    for (int i = 0; i < IMAGES; i++)
        images[i] = draw_image_new(1, 1, (const uint8_t[]){(uint8_t)i, (uint8_t)(i >> 8), 9, 255});
    draw_list list = {0};
    for (int first = 0; first <= IMAGES; first += AT_A_TIME) {
        draw_begin(&list, AT_A_TIME, 1, 1);
        for (int x = 0; x < AT_A_TIME; x++)
            draw_picture(&list, (rect){(float)x, 0, 1, 1}, images[(first + x) % IMAGES], (image_style){0});
        frame_pixels frame = render_offscreen(*state, &list, "");
        for (int x = 0; x < AT_A_TIME; x++)
            assert_int_equal(pixel_at(frame, x, 0).r + 256 * pixel_at(frame, x, 0).g, (first + x) % IMAGES);
    }
    for (int i = 0; i < IMAGES; i++) free(images[i]);
    draw_list_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_has_its_gradient_border_corners_and_shadow),
        cmocka_unit_test(edges_fall_on_whole_pixels_at_every_scale),
        cmocka_unit_test(smooth_shapes_cover_their_true_area),
        cmocka_unit_test(images_are_tiled_tinted_cut_and_blended),
        cmocka_unit_test(repainting_only_the_damage_gives_the_same_picture_as_repainting_all),
        cmocka_unit_test(images_that_left_the_cache_come_back),
    };
    return cmocka_run_group_tests(tests, open_painter, close_painter);
}
