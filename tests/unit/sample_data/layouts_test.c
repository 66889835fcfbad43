// The sample layouts, resolved as the retail skin resolves them.
#include "built_set.h"
#include "common/base/files.h"
#include "common/base/text.h"
#include "common/dat/font.h"
#include "uiproc/skin/ids/retail_screens.h"

static const screen_kind retail_screens[] = {SCREEN_SELECT, SCREEN_CREATION, SCREEN_CONTRACTS, SCREEN_MESSAGE,
                                             SCREEN_CONFIRM};

static dat_id last_image(const dat_state *state) {
    return state->media.count ? state->media.items[state->media.count - 1].image : 0;
}

static const dat_glyph *find_glyph(const dat_font *font, uint32_t code) {
    EACH (const dat_glyph, glyph, font->glyphs)
        if (glyph->code == code) return glyph;
    return NULL;
}

static void check_state(dat_set *set, const dat_element *e, const dat_state *state) {
    dat_id image = last_image(state);
    if (image && !dat_set_has(set, image)) fail_test("element 0x%08X lacks its picture 0x%08X", e->id, image);
    if (!dat_property_find(state->properties, DAT_UI_TEXT)) return;

    const char *caption = dat_property_text(set, state->properties, DAT_UI_TEXT);
    const dat_font *font =
        dat_get_font(set, dat_property_number(e->base_state.properties, DAT_UI_FONTS, 0), NULL);
    if (!caption || !font) fail_test("element 0x%08X lacks its caption or its font", e->id);
    if (!dat_property_number(e->base_state.properties, DAT_UI_ONE_LINE, false)) return;
    int32_t width = (int32_t)dat_property_number(e->base_state.properties, DAT_UI_MARGIN_LEFT, 0);
    for (const char *at = caption; *at;) {
        const dat_glyph *glyph = find_glyph(font, text_next(&at));
        require(glyph);
        width += glyph->before + glyph->width + glyph->after;
    }
    if (width > e->x.length) fail_test("'%s' is %d wide in a box of %d", caption, width, e->x.length);
}

static void check_tree(dat_set *set, const dat_element *e) {
    check_state(set, e, &e->base_state);
    EACH (const dat_state, state, e->states) check_state(set, e, state);
    EACH (const dat_element, child, e->children) check_tree(set, child);
    const dat_element *row;
    for (size_t i = 0; (row = dat_get_row_template(set, e, i, NULL)); i++) check_tree(set, row);
}

static void every_screen_mounts_with_its_pictures_and_captions_that_fit(void **state) {
    for (size_t i = 0; i < COUNT_OF(retail_screens); i++) {
        failure why;
        const dat_element *root = retail_screen_root(*state, retail_screens[i], &why);
        require_ok(root, why);
        check_tree(*state, root);
    }
}

static const dat_element *child_of(const dat_element *parent, uint32_t id) {
    require(parent);
    EACH (const dat_element, child, parent->children)
        if (child->id == id) return child;
    return NULL;
}

static void pages_are_inherited_from_their_own_layouts(void **state) {
    const dat_layout *stored = dat_get_layout(*state, 0x21000038, NULL);
    require(stored);
    for (uint32_t page = 0; page < 6; page++) {
        const dat_element *e = child_of(child_of(stored->roots.items, 0x100003D0), 0x100003D1 + page);
        require(e);
        assert_int_equal(e->type, DAT_ELEMENT_DERIVED);
        assert_int_equal(e->base_layout, 0x21000046 + page);
        assert_int_equal(e->children.count, 0);
    }
}

enum { LAYOUT, DEPTH, PARENT, ID, TYPE, X, Y, WIDTH, HEIGHT, EDGES, IMAGE, FONT, JUSTIFY, COLUMNS };

// A dash in the reference stands for anything.
static void compare(const dat_element *e, char *const cells[COLUMNS]) {
    const uint32_t ours[COLUMNS] = {
        [TYPE] = e->type,
        [X] = e->x.start,
        [Y] = e->y.start,
        [WIDTH] = e->x.length,
        [HEIGHT] = e->y.length,
        [EDGES] = e->x.start_edge * 1000 + e->y.start_edge * 100 + e->x.end_edge * 10 + e->y.end_edge,
        [IMAGE] = last_image(&e->base_state),
        [FONT] = dat_property_number(e->base_state.properties, DAT_UI_FONTS, 0),
        [JUSTIFY] = dat_property_number(e->base_state.properties, DAT_UI_JUSTIFY_X, 0),
    };
    for (int column = TYPE; column < COLUMNS; column++) {
        uint32_t theirs;
        if (strcmp(cells[column], "-") == 0) continue;
        require(text_to_u32(cells[column], &theirs));
        if (ours[column] != theirs)
            fail_test("%s in %s, column %d: %u, not %s", cells[ID], cells[PARENT], column + 1, ours[column],
                      cells[column]);
    }
}

static void layouts_agree_with_retails_trees(void **state) {
    failure why;
    buffer table = {0};
    require_ok(file_read(reference_data("retail/layout-trees.tsv").text, 1 << 20, &table, &why), why);
    char *rest = (char *)table.data;
    strsep(&rest, "\n"); // the headings
    const dat_element *path[DAT_MAX_TREE_DEPTH] = {0};
    size_t rows = 0;
    for (char *line; (line = strsep(&rest, "\n")) && *line; rows++) {
        char *cells[COLUMNS];
        uint32_t layout, depth, id;
        for (int i = 0; i < COLUMNS; i++) require((cells[i] = strsep(&line, "\t")));
        require(text_to_u32(cells[LAYOUT], &layout) && text_to_u32(cells[DEPTH], &depth) &&
                text_to_u32(cells[ID], &id));
        path[depth] = depth ? child_of(path[depth - 1], id) : dat_get_element(*state, layout, id, NULL);
        if (!path[depth]) fail_test("%s is not in %s", cells[ID], cells[PARENT]);
        compare(path[depth], cells);
    }
    assert_true(rows > 300);
    buffer_free(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_screen_mounts_with_its_pictures_and_captions_that_fit),
        cmocka_unit_test(pages_are_inherited_from_their_own_layouts),
        cmocka_unit_test(layouts_agree_with_retails_trees),
    };
    return cmocka_run_group_tests(tests, open_built_set, close_built_set);
}
