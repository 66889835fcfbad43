// How the retail skin reads states and properties, on elements made for the purpose with the fixture's art.
#include <stdlib.h>

#include "tests/support/support.h"
#include "uiproc/skin/retail.h"
#include "uiproc/skin/retail_styles.h"
#include "uiproc/widgets/element_state.h"

enum {
    PICTURE = 0x06000155,
    OTHER_PICTURE = 0x0600011C,
    OUTLINED_FONT = 0x40000000,
    CONTRACTS_LAYOUT = 0x21000069
};

#define LIST(type, ...)                                                                                      \
    { (const type[]){__VA_ARGS__}, COUNT_OF(((const type[]){__VA_ARGS__})) }
#define PROPERTIES(...) .properties = LIST(dat_property, __VA_ARGS__)
#define NUMBER(id, value)                                                                                    \
    { id, DAT_INTEGER, value }
#define ARRAY(id, ...)                                                                                       \
    { id, DAT_ARRAY, .members = LIST(dat_property, __VA_ARGS__) }
#define SHOWS(image) .media = LIST(dat_media, {DAT_MEDIA_IMAGE, image})

static int open_styles(void **state) {
    retail_styles *styles = memory_allocate(1, sizeof *styles);
    *state = styles;
    styles->data = dat_set_open(test_data("fixture").text, NULL);
    styles->fonts = font_library_open(NULL);
    return !styles->data || !styles->fonts;
}

static int close_styles(void **state) {
    retail_styles *styles = *state;
    retail_styles_free(styles);
    font_library_close(styles->fonts);
    dat_set_close(styles->data);
    free(styles);
    return 0;
}

static look look_of(void **state, const dat_element *source, widget_condition c) {
    return style_look(retail_styles_get(*state, source), c);
}

static void a_state_replaces_keeps_or_clears_the_picture(void **state) {
    const dat_element button = {
        .type = DAT_ELEMENT_BUTTON,
        .base_state = {.media =
                           LIST(dat_media, {DAT_MEDIA_IMAGE, OTHER_PICTURE}, {DAT_MEDIA_IMAGE, PICTURE})},
        .states =
            LIST(dat_state, {STATE_NORMAL}, {STATE_HOVERED, SHOWS(OTHER_PICTURE)}, {STATE_PRESSED, SHOWS(0)}),
    };
    look resting = look_of(state, &button, (widget_condition){0});
    require(resting.picture && resting.picture->width != 13 && resting.picture_style.tiled);
    assert_int_equal(look_of(state, &button, (widget_condition){.hovered = true}).picture->width, 13);
    assert_null(look_of(state, &button, (widget_condition){.pressed = true}).picture);
}

static void a_state_with_no_picture_keeps_the_last_one(void **state) {
    const dat_element button = {
        .type = DAT_ELEMENT_BUTTON,
        .states = LIST(dat_state, {STATE_NORMAL, SHOWS(PICTURE)}, {STATE_HOVERED, SHOWS(OTHER_PICTURE)},
                       {STATE_PRESSED}, {STATE_HIGHLIGHTED, SHOWS(OTHER_PICTURE)},
                       {STATE_HIGHLIGHTED_PRESSED}, {STATE_GHOSTED}),
    };
    const draw_image *resting = look_of(state, &button, (widget_condition){0}).picture;
    const draw_image *lit = look_of(state, &button, (widget_condition){.hovered = true}).picture;
    require(resting && lit && resting != lit);
    assert_ptr_equal(look_of(state, &button, (widget_condition){.hovered = true, .pressed = true}).picture,
                     lit);
    assert_ptr_equal(look_of(state, &button, (widget_condition){.selected = true, .pressed = true}).picture,
                     lit);
    assert_ptr_equal(look_of(state, &button, (widget_condition){.ghosted = true}).picture, resting);
}

static void a_button_does_not_start_ghosted(void **state) {
    const dat_element button = {
        .type = DAT_ELEMENT_BUTTON,
        .default_state = STATE_GHOSTED,
        .states = LIST(dat_state, {STATE_NORMAL, SHOWS(PICTURE)}, {STATE_GHOSTED, SHOWS(0)}),
    };
    assert_non_null(look_of(state, &button, (widget_condition){0}).picture);
    assert_null(look_of(state, &button, (widget_condition){.ghosted = true}).picture);
}

static void a_state_can_show_what_the_base_state_hides(void **state) {
    const dat_element marker = {
        .base_state = {PROPERTIES(NUMBER(DAT_UI_HIDDEN, true))},
        .states =
            LIST(dat_state, {STATE_HOVERED}, {STATE_SELECTED, PROPERTIES(NUMBER(DAT_UI_HIDDEN, false))}),
    };
    assert_true(look_of(state, &marker, (widget_condition){0}).hidden);
    assert_true(look_of(state, &marker, (widget_condition){.hovered = true}).hidden);
    assert_false(look_of(state, &marker, (widget_condition){.selected = true}).hidden);
}

static void text_takes_its_font_colours_and_placement(void **state) {
    const dat_element text = {
        .type = DAT_ELEMENT_TEXT,
        .base_state = {PROPERTIES(ARRAY(DAT_UI_FONTS, NUMBER(0, OUTLINED_FONT)),
                                  ARRAY(DAT_UI_COLORS, NUMBER(0, 0xFF102030), NUMBER(0, 0xFF00FF00)),
                                  NUMBER(DAT_UI_OUTLINED, true), NUMBER(DAT_UI_JUSTIFY_X, 3),
                                  NUMBER(DAT_UI_JUSTIFY_Y, 4), NUMBER(DAT_UI_MARGIN_RIGHT, 7))},
        .states = LIST(dat_state, {STATE_HOVERED,
                                   PROPERTIES(NUMBER(DAT_UI_OUTLINED, false), NUMBER(DAT_UI_JUSTIFY_X, 1))}),
    };
    look resting = look_of(state, &text, (widget_condition){0}),
         hovered = look_of(state, &text, (widget_condition){.hovered = true});
    require(resting.type.bitmap && font_line_height(resting.type.bitmap) == 15);
    assert_true(resting.ink == 0x102030FF && resting.accent == 0x00FF00FF && resting.outline == COLOR_BLACK);
    assert_true(resting.horizontal == PLACE_END && resting.vertical == PLACE_START &&
                resting.margin.right == 7);
    assert_true(hovered.ink == resting.ink && hovered.outline == CLEAR && hovered.horizontal == PLACE_CENTER);
}

static void missing_art_is_left_out_or_replaced(void **state) {
    const dat_element text = {
        .type = DAT_ELEMENT_TEXT,
        .base_state = {PROPERTIES(ARRAY(DAT_UI_FONTS, NUMBER(0, 0x40000099))), SHOWS(0x06FFFFFF)},
    };
    look shown = look_of(state, &text, (widget_condition){0});
    assert_true(!shown.picture && !shown.type.bitmap && shown.type.size > 0);
}

static void a_field_shows_no_text(void **state) {
    const dat_element plain = {.type = 3,
                               .base_state = {PROPERTIES(ARRAY(DAT_UI_FONTS, NUMBER(0, OUTLINED_FONT)))}};
    look shown = look_of(state, &plain, (widget_condition){0});
    assert_true(!shown.type.bitmap && shown.type.size == 0);
}

static void a_higher_level_is_further_back(void **state) {
    retail_styles *styles = *state;
    const dat_element *panel = dat_get_element(styles->data, CONTRACTS_LAYOUT, CONTRACTS_ROOT, NULL);
    ((dat_element *)dat_element_find(panel, CONTRACTS_ABANDON))->z = 5;
    retail_skin *skin = retail_skin_open(styles->data, styles->fonts);
    element *root = retail_skin_mount(skin, SCREEN_CONTRACTS, NULL);
    require(root);
    assert_int_equal(root->children->desc.id, CONTRACTS_ABANDON);
    assert_int_equal(root->children->next->desc.id, CONTRACTS_BY_NAME);
    element_free(root);
    retail_skin_close(skin);
}

#define styles_test(test) cmocka_unit_test_setup_teardown(test, open_styles, close_styles)

int main(void) {
    const struct CMUnitTest tests[] = {
        styles_test(a_state_replaces_keeps_or_clears_the_picture),
        styles_test(a_state_with_no_picture_keeps_the_last_one),
        styles_test(a_button_does_not_start_ghosted),
        styles_test(a_state_can_show_what_the_base_state_hides),
        styles_test(text_takes_its_font_colours_and_placement),
        styles_test(missing_art_is_left_out_or_replaced),
        styles_test(a_field_shows_no_text),
        styles_test(a_higher_level_is_further_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
