// What the figure looks like. The fixture's is built so that each likely mistake shows as a colour or a
// shape.
#include <stdlib.h>

#include "fixture.h"
#include "offscreen.h"
#include "uiproc/scene/preview_assets.h"

enum { WIDTH = 360, HEIGHT = 400, FRONT = 180, BACK = 0, FACING_RIGHT = 90 };

static const color BLUE = 0x0000FFFF;

static frame_pixels render_figure_from(painter *p, const char *dat_dir, figure_shot shot, color sky,
                                       float width, float height) {
    draw_list list = {0};
    draw_begin(&list, width, height, 1);
    draw_figure(&list, draw_clip(&list), &shot, (figure_style){.top = sky, .no_backdrop = true});
    frame_pixels taken = render_offscreen(p, &list, dat_dir);
    draw_list_free(&list);
    return taken;
}

static frame_pixels render_figure(painter *p, figure_shot shot) {
    return render_figure_from(p, test_data("fixture").text, shot, BLUE, WIDTH, HEIGHT);
}
static frame_pixels render_plain_figure(painter *p, float heading) {
    return render_figure(p, (figure_shot){fixture_looks(0), heading});
}

// The pixels that show a rectangle in metres, right and up from the plain figure's feet, through its middle.
static rect seen_at(float left, float bottom, float right, float top) {
    dat_set *set = fixture_open(NULL);
    preview_assets c = {0};
    appearance looks = fixture_looks(0);
    require(preview_assets_load(&c, set, &(figure_shot){.looks = looks}, NULL));
    mat4 to_clip;
    camera_matrix(c.far, (float)WIDTH / HEIGHT, to_clip);
    preview_assets_free(&c);
    dat_set_close(set);
    vec3 from, to;
    glm_project((vec3){left, 0, top}, to_clip, (vec4){0, 0, WIDTH, HEIGHT}, from);
    glm_project((vec3){right, 0, bottom}, to_clip, (vec4){0, 0, WIDTH, HEIGHT}, to);
    return (rect){from[0], from[1], to[0] - from[0], to[1] - from[1]};
}

static rect part_of(rect r, float left, float top, float right, float bottom) {
    return (rect){r.x + r.w * left, r.y + r.h * top, r.w * (right - left), r.h * (bottom - top)};
}

static bool is_sky(rgb c) { return c.r == 0 && c.g == 0 && c.b == 255; }
static bool is_figure(rgb c) { return !is_sky(c); }
static bool is_dark(rgb c) { return c.r < 90 && c.g < 90 && c.b < 90; }
static bool is_white(rgb c) { return c.r > 170 && c.g > 170 && c.b > 170; }
static bool is_red(rgb c) { return c.r > 120 && c.g < 40 && c.b < 40; }
static bool is_orange(rgb c) { return c.r > 200 && c.g > 90 && c.g < 140 && c.b < 20; }
static bool is_green(rgb c) { return c.r < 10 && c.g > 150 && c.b < 10; }
static bool is_yellow(rgb c) { return c.r > 190 && c.g > 190 && c.b < 10; }
static bool is_magenta(rgb c) { return c.r > 70 && abs(c.r - c.b) < 8 && c.g < 8; }

static bool is_mostly(frame_pixels frame, rect area, pixel_test *test) {
    rect pixels = rect_snap(area, 1);
    return (float)count_pixels(frame, pixels, test) > pixels.w * pixels.h / 2;
}

// Both have a stem on the left and a bar on top, and only a P is closed on the right.
static char letter_on_the_chest(frame_pixels frame, pixel_test *ink) {
    rect letter = find_pixels(frame, seen_at(-0.16f, 1.12f, 0.16f, 1.48f), ink);
    if (letter.h < 20 || !is_mostly(frame, part_of(letter, 0, 0, 0.15f, 1), ink) ||
        !is_mostly(frame, part_of(letter, 0, 0, 0.8f, 0.1f), ink) ||
        count_pixels(frame, part_of(letter, 0.5f, 0.8f, 1, 1), ink))
        return '?';
    return is_mostly(frame, part_of(letter, 0.8f, 0.22f, 1, 0.36f), ink) ? 'P' : 'F';
}

static void the_chest_reads_f_and_the_back_p_with_the_baton_in_the_right_hand(void **state) {
    frame_pixels front = render_plain_figure(*state, FRONT);
    assert_int_equal(letter_on_the_chest(front, is_dark), 'F');
    rect baton = find_pixels(front, all_of(front), is_red);
    assert_true(baton.h > 30 && baton.x + baton.w < seen_at(-0.3f, 0, 0, 0).x &&
                baton.y < seen_at(0, 0, 0, 1.7f).y);

    frame_pixels back = render_plain_figure(*state, BACK);
    assert_int_equal(letter_on_the_chest(back, is_white), 'P');
    assert_true(find_pixels(back, all_of(back), is_red).x > WIDTH / 2.0f);
}

// Turns to sky all of the figure that is joined to this pixel, across the slits that boxes leave at a joint.
static void erase_joined(frame_pixels frame, int x, int y) {
    enum { SLIT = 4 };
    buffer waiting = {0};
    buffer_add(&waiting, (int[]){x, y}, 2 * sizeof(int));
    while (waiting.size) {
        int at[2];
        memcpy(at, waiting.data + (waiting.size -= sizeof at), sizeof at);
        for (int step = -2 * SLIT; step <= 2 * SLIT + 1; step++) {
            int next[2] = {at[0], at[1]};
            next[step & 1] += step >> 1;
            if (is_sky(pixel_at(frame, next[0], next[1]))) continue;
            memcpy(&frame.rgba[(size_t)(next[1] * frame.width + next[0]) * 4], (uint8_t[]){0, 0, 255}, 3);
            buffer_add(&waiting, next, sizeof next);
        }
    }
    buffer_free(&waiting);
}

static void limbs_are_joined_and_the_feet_stand_on_the_ground_toes_forward(void **state) {
    frame_pixels front = render_plain_figure(*state, FRONT);
    rect pennant = rect_inset(find_pixels(front, all_of(front), is_orange), -6, -6);
    point chest = rect_center(seen_at(0, 1.3f, 0, 1.3f));
    erase_joined(front, (int)chest.x, (int)chest.y);
    assert_true(rect_covers(pennant, find_pixels(front, all_of(front), is_figure)));

    frame_pixels side = render_plain_figure(*state, FACING_RIGHT);
    rect feet = find_pixels(side, seen_at(-1, -0.5f, 1, 0.05f), is_figure), origin = seen_at(0, 0, 0, 0);
    assert_float_equal(feet.y + feet.h, origin.y, 10); // the nearer foot looks a little lower
    assert_true(feet.x + feet.w - origin.x > 2 * (origin.x - feet.x));
}

static void no_appearance_shows_magenta(void **state) {
    json_t *all = fixture_appearances();
    for (size_t i = 0; i < 2 * json_array_size(all); i++) {
        frame_pixels frame = render_figure_from(*state, test_data("fixture").text,
                                                (figure_shot){fixture_looks(i / 2), i % 2 ? BACK : FRONT},
                                                COLOR_BLACK, 180, 200);
        if (count_pixels(frame, all_of(frame), is_magenta)) fail_test("appearance %zu", i / 2);
    }
    json_decref(all);
}

static void the_nose_is_a_wedge_in_profile(void **state) {
    frame_pixels side = render_figure(*state, (figure_shot){fixture_looks(0), FACING_RIGHT, .resting = true});
    rect face = find_pixels(side, seen_at(0, 1.58f, 0.5f, 1.74f), is_figure);
    rect brow = find_pixels(side, seen_at(0, 1.75f, 0.5f, 1.78f), is_figure);
    assert_true(brow.w > 0 && face.w > brow.w + 3);
}

static void the_pennant_has_a_hole_and_a_dark_top_line_on_both_sides(void **state) {
    for (int heading = BACK; heading <= FRONT; heading += FRONT - BACK) {
        frame_pixels frame = render_plain_figure(*state, (float)heading);
        rect pennant = find_pixels(frame, all_of(frame), is_orange);
        assert_true(pennant.w > 20 && (pennant.x > WIDTH / 2.0f) == (heading == FRONT));
        rect across = find_pixels(frame, part_of(pennant, 0, 0.45f, 1, 0.55f), is_orange);
        assert_true(count_pixels(frame, part_of(across, 0.2f, 0, 0.8f, 1), is_sky) > 4);
        assert_true(find_pixels(frame, (rect){pennant.x, pennant.y - 4, pennant.w, 5}, is_dark).w >
                    pennant.w * 0.8f);
    }
}

static void the_plate_at_the_belt_is_half_cyan_and_half_trousers(void **state) {
    point belt = rect_center(seen_at(0, 0.98f, 0, 0.98f));
    rgb plate[2];
    appearance looks = fixture_looks(0);
    for (int i = 0; i < 2; i++) {
        looks.trousers.color = i ? 8 : 2;
        plate[i] = pixel_at(render_figure(*state, (figure_shot){looks, FRONT}), (int)belt.x, (int)belt.y);
        assert_true(plate[i].b > 110 && plate[i].g > 110 && plate[i].r < 128);
    }
    assert_true(abs(plate[0].r - plate[1].r) + abs(plate[0].g - plate[1].g) + abs(plate[0].b - plate[1].b) >
                30);
}

static void the_knee_tag_is_green_in_front_and_yellow_behind(void **state) {
    rect knees = seen_at(-0.5f, 0.3f, 0.5f, 0.7f);
    frame_pixels front = render_plain_figure(*state, FRONT);
    assert_true(count_pixels(front, part_of(knees, 0.5f, 0, 1, 1), is_green) > 100);
    assert_int_equal(count_pixels(front, knees, is_yellow), 0);
    frame_pixels back = render_plain_figure(*state, BACK);
    assert_true(count_pixels(back, part_of(knees, 0, 0, 0.5f, 1), is_yellow) > 100);
    assert_int_equal(count_pixels(back, knees, is_green), 0);
}

static void expect_in_frame(painter *p, const char *dat_dir, appearance looks) {
    static const struct {
        float width, height, heading;
        uint32_t frame;
    } views[] = {{48, 120, FRONT, 0}, {48, 120, 70, 11}, {120, 48, 320, 25}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        frame_pixels taken =
            render_figure_from(p, dat_dir, (figure_shot){looks, views[i].heading, .frame = views[i].frame},
                               BLUE, views[i].width, views[i].height);
        rect figure = find_pixels(taken, all_of(taken), is_figure);
        if (preview_label(p->preview) || figure.h < 16 ||
            !rect_covers(rect_inset(all_of(taken), 1, 1), figure))
            fail_test("%s: heritage %u, gender %u, view %zu", dat_dir, looks.heritage, looks.gender, i);
    }
}

// The second hair style is a whole other body for some heritages.
static void every_heritage_and_gender_is_whole_and_in_frame(void **state) {
    const file_path sets[] = {test_data("fixture"), path_of_sample_data()};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        dat_set *set = fixture_open(sets[i].text);
        const dat_chargen *chargen = dat_get_chargen(set, NULL);
        require(chargen && chargen->heritages.count == 13);
        EACH (const dat_heritage, heritage, chargen->heritages) {
            EACH (const dat_gender, gender, heritage->genders) {
                expect_in_frame(
                    *state, sets[i].text,
                    (appearance){heritage->id, gender->id, .hair_style = gender->hair_styles.count > 1});
            }
        }
        dat_set_close(set);
    }
}

static void expect_the_same_drawn_afresh(painter *p, figure_shot shot) {
    size_t size = (size_t)WIDTH * HEIGHT * 4;
    uint8_t *kept = memcpy(memory_allocate(size, 1), render_figure(p, shot).rgba, size);
    render_figure_from(p, test_data("fixture").text, shot, BLUE, 1, 1);
    assert_true(memcmp(kept, render_figure(p, shot).rgba, size) == 0);
    free(kept);
}

// Only what changed is redrawn, so a wrong guess at that would leave a trail.
static void a_changing_figure_leaves_no_trail(void **state) {
    figure_shot shot = {fixture_looks(0), FRONT};
    render_figure(*state, shot);
    int32_t *choices[] = {&shot.looks.headgear.style, &shot.looks.eye_color, &shot.looks.footwear.style};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        *choices[i] += 1;
        expect_the_same_drawn_afresh(*state, shot);
    }
    shot.looks.headgear.style = -1;
    expect_the_same_drawn_afresh(*state, shot);
    shot.frame = 3;
    expect_the_same_drawn_afresh(*state, shot);
    shot.heading += 25;
    expect_the_same_drawn_afresh(*state, shot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chest_reads_f_and_the_back_p_with_the_baton_in_the_right_hand),
        cmocka_unit_test(limbs_are_joined_and_the_feet_stand_on_the_ground_toes_forward),
        cmocka_unit_test(no_appearance_shows_magenta),
        cmocka_unit_test(the_nose_is_a_wedge_in_profile),
        cmocka_unit_test(the_pennant_has_a_hole_and_a_dark_top_line_on_both_sides),
        cmocka_unit_test(the_plate_at_the_belt_is_half_cyan_and_half_trousers),
        cmocka_unit_test(the_knee_tag_is_green_in_front_and_yellow_behind),
        cmocka_unit_test(every_heritage_and_gender_is_whole_and_in_frame),
        cmocka_unit_test(a_changing_figure_leaves_no_trail),
    };
    return cmocka_run_group_tests(tests, open_painter, close_painter);
}
