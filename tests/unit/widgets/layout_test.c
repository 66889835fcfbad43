// Where elements go, how they are found, and which look they take.
#include "input_driver.h"

static void assert_box(const char *name, const element *e, rect want) {
    rect got = widget_box(e);
    if (got.x != want.x || got.y != want.y || got.w != want.w || got.h != want.h)
        fail_test("%s: %g,%g %gx%g", name, got.x, got.y, got.w, got.h);
}

static void a_row_shares_what_is_left_among_those_that_grow(void **state) {
    (void)state;
    element *row = mount(BOX(.flow = FLOW_ROW, .gap = 10, .padding = PAD(20, 0),
                             CHILDREN(BOX(.id = 1, .width = 40, .height = 100), BOX(.id = 2, .grow = 1),
                                      BOX(.hidden = true, .width = 99), BOX(.id = 3, .grow = 2))));
    assert_box("fixed", element_find(row, 1), (rect){20, 100, 40, 100});
    assert_box("one share", element_find(row, 2), (rect){70, 0, 100, 300});
    assert_box("two shares", element_find(row, 3), (rect){180, 0, 200, 300});
}

static void a_column_packs_limits_and_aligns(void **state) {
    (void)state;
    element *column = mount(BOX(.flow = FLOW_COLUMN, .pack = PLACE_END,
                                CHILDREN(BOX(.id = 1, .height = 30, .max_width = 100),
                                         BOX(.id = 2, .height = 20, .width = 50, .align_x = PLACE_END))));
    assert_box("limited", element_find(column, 1), (rect){150, 250, 100, 30});
    assert_box("at the end", element_find(column, 2), (rect){350, 280, 50, 20});
}

static void text_too_long_for_its_row_shrinks_and_ends_in_an_ellipsis(void **state) {
    (void)state;
    element *row = mount(
        BOX(.flow = FLOW_ROW, CHILDREN(BOX(.id = 1, .style = &PLAIN, .text = "A name that goes on and on"),
                                       BOX(.id = 2, .width = 340))));
    assert_box("fixed", element_find(row, 2), (rect){60, 0, 340, 300});
    assert_contains(drawn(0)->items[0].text.text, "…");
}

static void anchors_follow_retails_table(void **state) {
    static const struct {
        const char *name;
        uint8_t edges[4];
        rect want;
    } rows[] = {
        {"none", {0, 0, 0, 0}, {10, 20, 50, 30}},         {"stretches", {1, 1, 1, 1}, {10, 20, 250, 230}},
        {"top left", {1, 1, 2, 2}, {10, 20, 50, 30}},     {"bottom right", {2, 2, 1, 1}, {210, 220, 50, 30}},
        {"bottom left", {1, 2, 2, 1}, {10, 220, 50, 30}}, {"centred", {3, 3, 3, 3}, {175, 135, 50, 30}},
        {"scaled", {4, 4, 4, 4}, {20, 60, 99, 88}},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        element *child = BOX(.frame = {10, 20, 50, 30});
        memcpy(element_edit(child)->edges, rows[i].edges, 4);
        mount(BOX(.flow = FLOW_ANCHORED, .frame = {0, 0, 200, 100}, .width = 400, .height = 300,
                  CHILDREN(child)));
        assert_box(rows[i].name, child, rows[i].want);
    }
}

static void an_anchored_frame_grows_to_hold_its_text(void **state) {
    (void)state;
    element *text = BOX(.style = &PLAIN, .wraps = true, .text = "1\n2\n3", .frame = {5, 5, 190, 19},
                        .edges = {1, 1, 1, 1});
    element *button = BOX(.frame = {5, 30, 40, 20}, .edges = {1, 2, 2, 1});
    mount(BOX(.flow = FLOW_ANCHORED, .fits_text = true, .frame = {0, 0, 200, 55}, CHILDREN(text, button)));
    assert_box("text", text, (rect){5, 5, 190, 57});
    assert_box("button", button, (rect){5, 68, 40, 20});
}

static void a_repeated_id_is_found_at_the_nearest_level(void **state) {
    (void)state;
    element *deep = BOX(.id = 7), *near = BOX(.id = 7);
    element *root = mount(BOX(CHILDREN(BOX(.id = 1, CHILDREN(BOX(CHILDREN(deep)))), BOX(CHILDREN(near)))));
    assert_ptr_equal(element_find(root, 7), near);
    assert_ptr_equal(element_find(element_find(root, 1), 7), deep);
    assert_null(element_find(root, 8));
    assert_null(element_find(NULL, 7));
}

static void a_style_takes_the_first_state_that_it_has(void **state) {
    const style button = {
        STATES({STATE_NORMAL}, {STATE_HOVERED}, {STATE_PRESSED}, {STATE_HIGHLIGHTED}, {STATE_GHOSTED})};
    const style radio = {STATES({STATE_UNSELECTED}, {STATE_SELECTED}, {99})};
    const struct {
        const style *style;
        widget_condition widget_condition;
        uint32_t want;
    } rows[] = {
        {&button, {0}, STATE_NORMAL},
        {&button, {.hovered = true}, STATE_HOVERED},
        {&button, {.hovered = true, .pressed = true}, STATE_PRESSED},
        {&button, {.hovered = true, .selected = true}, STATE_HIGHLIGHTED},
        {&button, {.hovered = true, .selected = true, .ghosted = true}, STATE_GHOSTED},
        {&button, {.state = 99}, STATE_NORMAL},
        {&radio, {.hovered = true}, STATE_UNSELECTED},
        {&radio, {.selected = true}, STATE_SELECTED},
        {&radio, {.selected = true, .state = 99}, 99},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (style_state(rows[i].style, rows[i].widget_condition)->state != rows[i].want)
            fail_test("row %zu", i);
}

static void only_a_state_marked_so_passes_to_children(void **state) {
    const style parent = {STATES({50, .to_children = true}, {51})};
    const style child = {PLAIN.base, STATES({50, {.text = "fifty"}}, {51, {.text = "fifty-one"}})};
    (void)state;
    element *e = mount(BOX(.style = &parent, CHILDREN(BOX(.style = &child))));
    widget_set_state(e, 50);
    assert_non_null(drawn_text(drawn(0), "fifty"));
    widget_set_state(e, 51);
    assert_int_equal(drawn(0)->count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        widget_test(a_row_shares_what_is_left_among_those_that_grow),
        widget_test(a_column_packs_limits_and_aligns),
        widget_test(text_too_long_for_its_row_shrinks_and_ends_in_an_ellipsis),
        widget_test(anchors_follow_retails_table),
        widget_test(an_anchored_frame_grows_to_hold_its_text),
        widget_test(a_repeated_id_is_found_at_the_nearest_level),
        widget_test(a_style_takes_the_first_state_that_it_has),
        widget_test(only_a_state_marked_so_passes_to_children),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
