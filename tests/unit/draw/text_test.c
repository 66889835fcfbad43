// Fonts, and measuring, shortening and wrapping text.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "block_font.h"
#include "common/base/text.h"
#include "tests/support/support.h"
#include "uiproc/draw/atlas.h"
#include "uiproc/draw/mesh.h"

static void lines_break_where_a_reader_expects(void **state) {
    static const struct {
        const char *text;
        float width;
        const char *lines;
    } rows[] = {
        {"", 100, ""},
        {"fits exactly", 120, "fits exactly|"},
        {"one two three", 80, "one two|three|"},
        {"one    two", 50, "one|two|"},
        {"well-meant", 80, "well-|meant|"},
        {"at -12.5", 60, "at|-12.5|"},
        {"unbreakable", 40, "unbr|eaka|ble|"},
        {"one\n\ntwo\r\nthree\n", 100, "one||two|three|"},
        {"  indented", 200, "  indented|"},
        {"abc", 0, "a|b|c|"},
        {"Zoë's", 30, "Zoë|'s|"},
    };
    const font *f = block_font(*state);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char lines[64] = "", *end = lines;
        const char *rest = rows[i].text;
        for (text_line line; font_next_line(f, &rest, rows[i].width, &line);) {
            end += snprintf(end, 16, "%.*s|", (int)line.length, line.start);
            assert_float_equal(line.width, font_text_width(f, line.start, line.length), 0);
        }
        assert_string_equal(lines, rows[i].lines);
    }
}

static void what_does_not_fit_ends_in_an_ellipsis(void **state) {
    static const struct {
        const char *text;
        float width;
        const char *shown;
    } rows[] = {{"exactly", 70, "exactly"},
                {"too long", 70, "too..."},
                {"Zoëëëëë", 60, "Zoë..."},
                {"tiny", 30, "..."},
                {"tiny", 20, ""}};
    const font *f = block_font(*state);
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(font_ellipsize(&memory, f, rows[i].text, rows[i].width), rows[i].shown);
    assert_contains(
        font_ellipsize(&memory, font_get(*state, FONT_REGULAR, 14), "a line that is too long", 60), "…");
    arena_free(&memory);
}

static void a_caret_lands_between_whole_characters(void **state) {
    static const struct {
        float x;
        size_t offset;
    } rows[] = {{-5, 0}, {4, 0}, {6, 1}, {14, 1}, {16, 3}, {500, 4}};
    const font *f = block_font(*state);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_int_equal(font_text_offset_at(f, "aëb", TEXT_WHOLE, rows[i].x), rows[i].offset);
}

static void digits_share_one_width(void **state) {
    const font *f = font_get(*state, FONT_MEDIUM, 14);
    assert_ptr_equal(f, font_get(*state, FONT_MEDIUM, 14));
    assert_float_equal(font_text_width(f, "1147", TEXT_WHOLE), font_text_width(f, "0000", TEXT_WHOLE), 0.001);
    assert_true(font_text_width(f, "i", TEXT_WHOLE) < font_text_width(f, "W", TEXT_WHOLE));
}

static float width_apart(const font *f, const char *text) {
    float width = 0;
    for (const char *at = text; *at;) width += glyph_advance(f, text_next(&at));
    return width;
}

static void letters_are_kerned_and_digits_are_not(void **state) {
    static const char *const closer[] = {"AV", "To", "Tö", "Y.", "ГА"};
    const font *f = font_get(*state, FONT_REGULAR, 100);
    for (size_t i = 0; i < COUNT_OF(closer); i++)
        if (font_text_width(f, closer[i], TEXT_WHOLE) > width_apart(f, closer[i]) - 2)
            fail_msg("%s is not kerned", closer[i]);
    assert_float_equal(font_text_width(f, "7.4,7A", TEXT_WHOLE), width_apart(f, "7.4,7A"), 0.001);
}

static void every_measure_of_kerned_text_agrees(void **state) {
    const char *text = "AVATAR Töy. WAVY";
    const font *f = font_get(*state, FONT_SEMIBOLD, 40);
    float whole = font_text_width(f, text, TEXT_WHOLE);
    arena memory = {0};
    for (const char *at = text; *at; text_next(&at)) {
        size_t offset = (size_t)(at - text);
        float before = font_text_width(f, text, offset), after = font_text_width(f, at, TEXT_WHOLE);
        assert_int_equal(font_text_offset_at(f, text, TEXT_WHOLE, before), offset);
        assert_float_equal(before + font_kerning_at(f, text, offset) + after, whole, 0.01);
        assert_true(font_text_width(f, font_ellipsize(&memory, f, text, before), TEXT_WHOLE) <=
                    before + 0.02);
    }
    assert_ptr_equal(font_ellipsize(&memory, f, text, whole), text);
    assert_int_equal(font_count_lines(f, text, whole), 1);
    assert_int_equal(font_count_lines(f, text, whole - 1), 2);
    arena_free(&memory);
}

static void a_kerned_line_is_drawn_where_it_is_measured(void **state) {
    const char *text = "AVAVAVAVAVA";
    const font *f = font_get(*state, FONT_REGULAR, 40);
    draw_list list = {0};
    draw_mesh mesh = {0};
    draw_begin(&list, 600, 100, 1);
    draw_text_at(&list, (point){10, 10}, f, COLOR_WHITE, text, TEXT_WHOLE);
    mesh_build(&mesh, &list, &(damage){.items = {{0, 0, 600, 100}}, .count = 1});
    assert_float_equal(mesh.vertices.items[mesh.vertices.count - 1].at.x,
                       10 + font_text_width(f, text, TEXT_WHOLE), 2);
    mesh_free(&mesh);
    draw_list_free(&list);
}

// The stem of a scaled-up glyph would have a soft edge as many pixels wide as the scale.
static void glyphs_are_drawn_anew_for_each_scale(void **state) {
    static const float scales[] = {1, 1.5f, 2};
    arena memory = {0};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        glyph_pixels h =
            glyph_render(&(glyph_request){font_get(*state, FONT_BOLD, 24), 'I', scales[i]}, &memory);
        assert_in_range(h.height, 16 * scales[i], 19 * scales[i]);
        assert_int_equal(h.top + (int)h.height, 0);
        size_t soft = 0;
        for (const uint8_t *row = h.alpha + (size_t)h.height / 2 * h.width, *a = row; a < row + h.width; a++)
            soft += *a != 255;
        assert_true(soft <= 2 && h.width > 2);
    }
    arena_free(&memory);
}

static void a_bitmap_glyph_is_exact_at_whole_scales_and_its_outline_is_wider(void **state) {
    const font *f = block_font(*state);
    arena memory = {0};
    glyph_pixels glyph = glyph_render(&(glyph_request){f, 'A', 2}, &memory);
    assert_true(glyph.left == 2 && glyph.top == -20 && glyph.width == 16 && glyph.height == 20);
    for (size_t i = 0; i < (size_t)glyph.width * glyph.height; i++) assert_int_equal(glyph.alpha[i], 255);
    glyph_pixels outline =
        glyph_render(&(glyph_request){.font = f, .code = 'A', .scale = 1, .outline = 1}, &memory);
    assert_true(outline.left == 0 && outline.top == -11 && outline.width == 10 && outline.height == 12);
    arena_free(&memory);
}

static void a_glyph_outside_its_sheet_is_blank(void **state) {
    const uint8_t sheet[4] = {255, 255, 255, 255};
    const font *f = font_from_bitmap(
        *state,
        &(bitmap_font_desc){.line_height = 12,
                            .baseline = 10,
                            .glyphs = &(bitmap_glyph){.code = 'A', .x = 1, .y = 1, .width = 9, .height = 9},
                            .glyph_count = 1,
                            .foreground = {sheet, 2, 2}});
    atlas glyphs = {0};
    assert_null(atlas_find(&glyphs, (glyph_request){f, 'A', 1})->page);
    assert_float_equal(font_text_width(f, "A", TEXT_WHOLE), 9, 0);
    atlas_free(&glyphs);
}

static void the_atlas_takes_more_pages_rather_than_overflow(void **state) {
    const font *f = font_get(*state, FONT_BOLD, 200);
    atlas glyphs = {0};
    arena memory = {0};
    for (uint32_t code = 'A'; code <= 'Z'; code++) atlas_find(&glyphs, (glyph_request){f, code, 4});
    assert_true(glyphs.page_count > 4);
    for (uint32_t code = 'A'; code <= 'Z'; code++) {
        glyph_request request = {f, code, 4};
        const atlas_glyph *packed = atlas_find(&glyphs, request);
        glyph_pixels alone = glyph_render(&request, &memory);
        const uint8_t *corner =
            &packed->page->alpha[(size_t)packed->source.y * ATLAS_PAGE_SIDE + (size_t)packed->source.x];
        for (size_t y = 0; y < alone.height; y++)
            require(memcmp(corner + y * ATLAS_PAGE_SIDE, alone.alpha + y * alone.width, alone.width) == 0);
        arena_reset(&memory);
    }
    atlas_trim(&glyphs);
    assert_int_equal(glyphs.page_count, 0);
    arena_free(&memory);
}

static void a_machine_with_no_fonts_is_told_what_to_install(void **state) {
    (void)state;
    setenv("FONTCONFIG_FILE",
           scratch_file("fonts.conf", "<fontconfig><cachedir>/nonexistent</cachedir></fontconfig>").text, 1);
    failure why;
    font_library *none = font_library_open(&why);
    unsetenv("FONTCONFIG_FILE");
    assert_null(none);
    assert_contains(why.text, "fonts-inter");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_break_where_a_reader_expects),
        cmocka_unit_test(what_does_not_fit_ends_in_an_ellipsis),
        cmocka_unit_test(a_caret_lands_between_whole_characters),
        cmocka_unit_test(digits_share_one_width),
        cmocka_unit_test(letters_are_kerned_and_digits_are_not),
        cmocka_unit_test(every_measure_of_kerned_text_agrees),
        cmocka_unit_test(a_kerned_line_is_drawn_where_it_is_measured),
        cmocka_unit_test(glyphs_are_drawn_anew_for_each_scale),
        cmocka_unit_test(a_bitmap_glyph_is_exact_at_whole_scales_and_its_outline_is_wider),
        cmocka_unit_test(a_glyph_outside_its_sheet_is_blank),
        cmocka_unit_test(the_atlas_takes_more_pages_rather_than_overflow),
        cmocka_unit_test(a_machine_with_no_fonts_is_told_what_to_install),
    };
    return cmocka_run_group_tests(tests, open_fonts, close_fonts);
}
