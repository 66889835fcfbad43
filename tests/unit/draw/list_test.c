// Draw lists, and the damage between them.
#include "block_font.h"
#include "tests/support/support.h"
#include "uiproc/draw/mesh.h"

static void assert_rect(rect actual, rect expected) {
    if (!rect_covers(actual, expected) || !rect_covers(expected, actual))
        fail_test("%g, %g, %g x %g", actual.x, actual.y, actual.w, actual.h);
}

static void clips_nest_and_drop_what_is_outside(void **state) {
    (void)state;
    draw_list list = {0};
    draw_begin(&list, 100, 100, 1);
    draw_push_clip(&list, (rect){10, 10, 200, 50});
    draw_push_clip(&list, (rect){0, 40, 30, 50});
    draw_rect(&list, (rect){0, 0, 100, 100}, COLOR_WHITE);
    draw_rect(&list, (rect){50, 50, 5, 5}, COLOR_WHITE);
    draw_rect(&list, (rect){NAN, 45, 5, 5}, COLOR_WHITE);
    draw_pop_clip(&list);
    assert_int_equal(list.count, 1);
    assert_rect(list.items[0].clip, (rect){10, 40, 20, 20});
    assert_rect(draw_clip(&list), (rect){10, 10, 90, 50});
    draw_list_free(&list);
}

static void text_is_aligned_wrapped_and_cut_to_its_box(void **state) {
    const font *f = block_font(*state);
    draw_list list = {0};
    draw_begin(&list, 500, 500, 1);
    assert_rect(draw_text(&list, (rect){10, 10, 100, 32},
                          (text_style){.font = f,
                                       .color = COLOR_WHITE,
                                       .outline = 0,
                                       .horizontal = ALIGN_END,
                                       .vertical = ALIGN_CENTER},
                          "abc"),
                (rect){80, 20, 30, 12});
    assert_rect(draw_text(&list, (rect){0, 0, 80, 30}, (text_style){f, COLOR_WHITE, .wrap = true},
                          "one two three four"),
                (rect){0, 0, 80, 24});
    assert_int_equal(list.count, 3);
    assert_string_equal(list.items[1].text.text, "one two");
    assert_string_equal(list.items[2].text.text, "three...");
    draw_list_free(&list);
}

static void a_figure_s_label_lies_under_what_covers_the_figure(void **state) {
    draw_list list = {0}, labelled = {0};
    draw_begin(&list, 500, 500, 1);
    draw_figure(&list, (rect){0, 0, 300, 300}, &(figure_shot){0},
                (figure_style){.label_font = block_font(*state)});
    draw_rect(&list, draw_clip(&list), 0x00000080);
    draw_with_figure_label(&labelled, &list, "No art");
    assert_int_equal(labelled.count, 3);
    assert_string_equal(labelled.items[1].text.text, "No art");
    assert_int_equal(labelled.items[2].kind, DRAW_BOX);
    draw_list_free(&list);
    draw_list_free(&labelled);
}

static void draw_clock(draw_list *list, const font *f, const char *time) {
    draw_begin(list, 1000, 1000, 1);
    draw_rect(list, draw_clip(list), 0x101010FF);
    draw_text_at(list, (point){10, 10}, f, COLOR_WHITE, "Elsewhere", TEXT_WHOLE);
    draw_rect(list, (rect){400, 400, 300, 300}, 0x202020FF);
    draw_text_at(list, (point){522, 522}, f, COLOR_WHITE, time, TEXT_WHOLE);
}

static void a_change_repaints_only_its_surroundings_from_the_nearest_solid_thing(void **state) {
    const font *f = block_font(*state);
    draw_list list = {0};
    damage_tracker seen = {0};
    draw_clock(&list, f, "59s");
    assert_rect(damage_since_last(&seen, &list, 1000, 1000).items[0], (rect){0, 0, 1000, 1000});
    draw_clock(&list, f, "59s");
    assert_int_equal(damage_since_last(&seen, &list, 1000, 1000).count, 0);

    draw_clock(&list, f, "58s");
    damage damaged = damage_since_last(&seen, &list, 1000, 1000);
    assert_int_equal(damaged.count, 1);
    assert_rect(damaged.items[0], (rect){512, 512, 64, 32});
    draw_mesh mesh = {0};
    mesh_build(&mesh, &list, &damaged);
    assert_int_equal(mesh.batches.count, 2);
    assert_true(mesh.batches.items[0].paint == PAINT_FILL && mesh.batches.items[0].count == 6);
    assert_true(mesh.batches.items[1].glyphs && mesh.batches.items[1].count == 3 * 6);
    mesh_free(&mesh);
    damage_tracker_free(&seen);
    draw_list_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_nest_and_drop_what_is_outside),
        cmocka_unit_test(text_is_aligned_wrapped_and_cut_to_its_box),
        cmocka_unit_test(a_figure_s_label_lies_under_what_covers_the_figure),
        cmocka_unit_test(a_change_repaints_only_its_surroundings_from_the_nearest_solid_thing),
    };
    return cmocka_run_group_tests(tests, open_fonts, close_fonts);
}
