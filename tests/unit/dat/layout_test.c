// Layouts after inheritance, and which screens they can provide.
#include "expected.h"
#include "scripts/sample_data/writer/archive.h"
#include "scripts/sample_data/writer/encode.h"
#include "uiproc/skin/ids/retail_screens.h"

enum { CONTRACTS_LAYOUT = 0x21000069, ASSORTED_LAYOUT = 0x21000001, MADE_LAYOUT = 0x21000100 };

static void same_rect(json_t *j, const dat_element *e) {
    const uint32_t rect[] = {(uint32_t)e->x.start, (uint32_t)e->y.start, (uint32_t)e->x.length,
                             (uint32_t)e->y.length};
    const uint32_t edges[] = {e->x.start_edge, e->y.start_edge, e->x.end_edge, e->y.end_edge};
    same_numbers(AT(j, "rect"), (dat_numbers){rect, 4}, "rect");
    same_numbers(AT(j, "edges"), (dat_numbers){edges, 4}, "edges");
}

static void same_image(json_t *j, const dat_media *media) { SAME_AS(j, media->image); }
static void same_state(json_t *j, const dat_state *state) { SAME_AS(j, state->id); }

// Returns the index of the row after the tree.
static size_t same_tree(const fixture *f, size_t row, const dat_element *e, uint32_t parent) {
    json_t *j = json_array_get(AT(f->expected, "contracts_panel"), row++);
    require(e && j);
    SAME(j, e, id);
    SAME(j, e, type);
    SAME_AS(AT(j, "parent"), parent);
    same_rect(j, e);
    SAME_LIST(AT(j, "images"), e->base_state.media, same_image);
    SAME_LIST(AT(j, "states"), e->states, same_state);
    dat_properties properties = e->base_state.properties;
    if (AT(j, "font")) SAME_AS(AT(j, "font"), dat_property_number(properties, DAT_UI_FONTS, 0));
    if (AT(j, "color")) SAME_AS(AT(j, "color"), dat_property_number(properties, DAT_UI_COLORS, 0));
    if (AT(j, "text")) SAME_AS(AT(j, "text"), dat_property_text(f->set, properties, DAT_UI_TEXT));
    EACH (const dat_element, child, e->children) row = same_tree(f, row, child, e->id);
    return row;
}

static void the_contracts_panel_matches(void **state) {
    const fixture *f = fixture_in(state);
    const dat_element *panel = dat_get_element(f->set, CONTRACTS_LAYOUT, CONTRACTS_ROOT, NULL);
    size_t rows = same_tree(f, 0, panel, 0);
    rows =
        same_tree(f, rows, dat_get_row_template(f->set, dat_element_find(panel, CONTRACTS_LIST), 0, NULL), 0);
    assert_int_equal(rows, json_array_size(AT(f->expected, "contracts_panel")));
}

static void edges_follow_a_growing_parent(void **state) {
    (void)state;
    static const struct {
        uint32_t start_edge, end_edge;
        int32_t start, length;
    } rows[] = {
        {0, 0, 20, 41}, {1, 1, 20, 142}, {1, 2, 20, 41}, {2, 1, 121, 41}, {3, 3, 130, 40}, {4, 4, 30, 61},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        dat_extent moved = dat_anchor((dat_extent){20, 41, rows[i].start_edge, rows[i].end_edge}, 200, 301);
        if (moved.start != rows[i].start || moved.length != rows[i].length)
            fail_test("row %zu gives %d long at %d", i, moved.length, moved.start);
    }
}

static void a_chain_merges_overrides_and_moves_children(void **state) {
    const dat_element *e = dat_get_element(fixture_in(state)->set, ASSORTED_LAYOUT, 0x10000822, NULL);
    require(e && e->type == 3 && e->x.length == 301 && e->y.length == 151 && e->z == 2 &&
            e->children.count == 6);
    assert_int_equal(e->base_state.media.count, 12);
    assert_int_not_equal(dat_property_number(e->base_state.properties, 0x10000F01, 0), (uint32_t)-7);

    const dat_element *overridden = dat_element_find(e, 0x10000829),
                      *centred = dat_element_find(e, 0x1000082B);
    assert_true(overridden->type == 3 && overridden->x.start == 1 && overridden->x.length == 3 &&
                overridden->z == 1);
    assert_true(centred->x.start == 130 && centred->y.start == 65);
    const dat_element *added = &e->children.items[5];
    assert_true(added->id == 0x10000832 && added->type == DAT_ELEMENT_TEXT && added->x.length == 9);
}

static void a_missing_base_is_named(void **state) {
    failure why;
    assert_null(dat_get_element(fixture_in(state)->set, ASSORTED_LAYOUT, 0x10000823, &why));
    assert_contains(why.text, "element 0x10000863 of layout 0x21000001 does not exist");
}

// The children follow. An element with no base is a plain field.
static void put_element(buffer *file, uint32_t id, uint32_t base, size_t children) {
    ENCODE_U32S(file, id, 0);
    buffer_add_u8(file, 0);
    buffer_add_u32(file, 0);
    encode_table_header(file, 0);
    encode_count(file, 0);
    ENCODE_U32S(file, 0, id, base ? DAT_ELEMENT_DERIVED : 3, base, base ? MADE_LAYOUT : 0, 0, 0, 0, 0, 0);
    encode_table_header(file, 0);
    encode_table_header(file, children);
}

static buffer begin_layout(size_t roots) {
    buffer file = archive_begin_file(MADE_LAYOUT);
    ENCODE_U32S(&file, 800, 600);
    encode_table_header(&file, roots);
    return file;
}

static dat_set *set_with_layout(buffer *file) {
    file_path folder = folder_of("client_portal.dat", "client_portal.dat", NULL);
    archive language = {.data_set = 3, .data_subset = 1, .iteration = 1};
    archive_end_file(&language, file);
    require(archive_save(&language, path_format("%s/client_local_English.dat", folder.text).text, NULL));
    return dat_set_open(folder.text, NULL);
}

static void a_circle_of_bases_is_left_out(void **state) {
    (void)state;
    buffer file = begin_layout(3);
    put_element(&file, 1, 2, 0);
    put_element(&file, 2, 1, 0);
    put_element(&file, 3, 0, 2);
    put_element(&file, 4, 3, 0);
    put_element(&file, 5, 0, 0);
    dat_set *set = set_with_layout(&file);
    failure why;
    assert_null(dat_get_element(set, MADE_LAYOUT, 1, &why));
    assert_contains(why.text, "inherits from itself");
    const dat_element *holder = dat_get_element(set, MADE_LAYOUT, 3, NULL);
    require(holder && holder->children.count == 1 && holder->children.items[0].id == 5);
    dat_set_close(set);
}

static void a_layout_that_multiplies_itself_is_bounded(void **state) {
    (void)state;
    enum { LEVELS = 12, COPIES = 10 };
    buffer file = begin_layout(LEVELS + 1);
    for (uint32_t level = 1; level <= LEVELS; level++) {
        put_element(&file, level, 0, COPIES);
        for (uint32_t copy = 0; copy < COPIES; copy++) put_element(&file, 100 + copy, level + 1, 0);
    }
    put_element(&file, LEVELS + 1, 0, 0);
    dat_set *set = set_with_layout(&file);
    assert_int_equal(dat_get_element(set, MADE_LAYOUT, LEVELS - 3, NULL)->tree_size, 11111);
    failure why;
    assert_null(dat_get_element(set, MADE_LAYOUT, LEVELS - 4, &why));
    assert_contains(why.text, "grows past 20000 elements");
    dat_set_close(set);
}

static void a_screen_mounts_only_with_all_that_it_needs(void **state) {
    dat_set *set = fixture_in(state)->set;
    failure why;
    require_ok(retail_screen_root(set, SCREEN_CONTRACTS, &why), why);
    assert_null(retail_screen_root(set, SCREEN_CREATION, &why));
    assert_contains(why.text, "layout 0x21000038 lacks element 0x");
    assert_null(retail_screen_root(set, SCREEN_SELECT, &why));
    assert_contains(why.text, "0x21000004");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_contracts_panel_matches),
        cmocka_unit_test(edges_follow_a_growing_parent),
        cmocka_unit_test(a_chain_merges_overrides_and_moves_children),
        cmocka_unit_test(a_missing_base_is_named),
        cmocka_unit_test(a_circle_of_bases_is_left_out),
        cmocka_unit_test(a_layout_that_multiplies_itself_is_bounded),
        cmocka_unit_test(a_screen_mounts_only_with_all_that_it_needs),
    };
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
