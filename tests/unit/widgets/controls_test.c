// Buttons, focus, lists, sliders, scrolling text and tooltips.
#include "input_driver.h"
#include "uiproc/widgets/element_state.h"

#define BUTTON(...) BOX(.kind = ELEMENT_BUTTON, .height = 20, __VA_ARGS__)

static element *three_buttons(void) {
    return mount(BOX(.flow = FLOW_COLUMN, CHILDREN(BUTTON(.id = 1), BUTTON(.id = 2), BUTTON(.id = 3))));
}

static void a_click_is_a_press_and_a_release_on_one_enabled_button(void **state) {
    (void)state;
    element *root = three_buttons();
    click_at((point){5, 25});
    assert_true(widget_clicked(element_find(root, 2)) && !widget_clicked(element_find(root, 1)));
    mouse(INPUT_MOUSE_DOWN, (point){5, 25}, 1);
    mouse(INPUT_MOUSE_UP, (point){5, 45}, 0);
    assert_false(widget_clicked(element_find(root, 2)) || widget_clicked(element_find(root, 3)));
    widget_set_enabled(root, false);
    lay_out();
    click_at((point){5, 25});
    assert_false(widget_clicked(element_find(root, 2)));
}

static void tab_and_the_arrows_pass_over_what_is_disabled(void **state) {
    (void)state;
    element *root = three_buttons();
    widget_set_enabled(element_find(root, 2), false);
    lay_out();
    press(KEY_TAB, 0);
    press(KEY_TAB, 0);
    press(KEY_SPACE, 0);
    assert_true(widget_clicked(element_find(root, 3)));
    ui_root_navigate(test_root(), KEY_UP);
    assert_true(widget_has_focus(element_find(root, 1)));
    press(KEY_TAB, MODIFIER_SHIFT);
    assert_true(widget_has_focus(element_find(root, 3)));
}

static void the_focus_is_shown_and_obeyed_only_after_the_keyboard_moves_it(void **state) {
    static const style ring = {{.box = {.border = COLOR_WHITE, .border_width = 2}}};
    (void)state;
    three_buttons();
    test_root()->focus_style = &ring;
    click_at((point){5, 5});
    assert_int_equal(drawn(0)->count, 0);
    assert_false(press(KEY_ENTER, 0));
    press(KEY_TAB, 0);
    assert_true(rect_contains(drawn(0)->items[0].area, (point){5, 30}));
}

static void a_modal_element_takes_mouse_and_keys_and_gives_the_focus_back(void **state) {
    (void)state;
    element *root = three_buttons();
    press(KEY_TAB, 0);
    element *modal =
        element_add(test_root()->root, BOX(.modal = true, CHILDREN(BUTTON(.id = 9, .align_y = PLACE_END))));
    lay_out();
    click_at((point){5, 25});
    assert_false(widget_clicked(element_find(root, 2)));
    press(KEY_TAB, 0);
    press(KEY_TAB, 0);
    press(KEY_ENTER, 0);
    assert_true(widget_clicked(element_find(modal, 9)) && !widget_clicked(element_find(root, 1)));
    element_free(modal);
    press(KEY_ENTER, 0);
    assert_true(widget_clicked(element_find(root, 1)));
}

// Rows of 20 and headings of 30, with a scrollbar down the right.
static element *list_of(size_t count, const uint8_t *templates) {
    element *bar = BOX(.kind = ELEMENT_SLIDER, .id = 5, .vertical = true, .proportional = true, .width = 10,
                       .align_x = PLACE_END, CHILDREN(BOX(.id = SLIDER_THUMB, .height = 20)));
    element *list = mount(BOX(.kind = ELEMENT_LIST, .scrollbar = 5, CHILDREN(bar),
                              TEMPLATES(BOX(.height = 20), BOX(.height = 30))));
    widget_set_heading_template(list, 1);
    widget_set_rows(list, count, templates);
    lay_out();
    return list;
}

static void assert_rows(element *list, size_t count, size_t first, size_t last) {
    widget_set_rows(list, count, NULL);
    size_t next = first;
    EACH_ROW(row, list) {
        assert_int_equal(widget_row_index(row), next);
        next++;
    }
    assert_int_equal(next, last + 1);
}

static void only_the_rows_in_view_exist(void **state) {
    (void)state;
    element *list = list_of(20000, NULL);
    assert_rows(list, 20000, 0, 14);
    wheel_at((point){5, 5}, -1);
    assert_rows(list, 20000, 2, 17);
    mouse(INPUT_MOUSE_DOWN, (point){395, 10}, 1);
    mouse(INPUT_MOUSE_MOVE, (point){0, 900}, 0);
    assert_rows(list, 20000, 19985, 19999);
    assert_rows(list, 3, 0, 2);
}

static void a_selected_row_is_brought_into_view_once(void **state) {
    (void)state;
    element *list = list_of(100, NULL);
    widget_set_selected_row(list, 50);
    lay_out();
    assert_rows(list, 100, 36, 50);
    wheel_at((point){5, 5}, 100);
    widget_set_selected_row(list, 50);
    lay_out();
    assert_rows(list, 100, 0, 14);
}

static void clicks_and_arrows_pick_rows_but_not_headings(void **state) {
    (void)state;
    element *list = list_of(4, (const uint8_t[]){1, 0, 1, 0});
    size_t index = NO_ROW;
    mouse(INPUT_MOUSE_DOWN, (point){5, 15}, 1);
    assert_false(widget_picked_row(list, &index));
    mouse(INPUT_MOUSE_DOWN, (point){5, 85}, 2);
    assert_true(widget_activated_row(list, &index));
    assert_int_equal(index, 3);
    widget_set_selected_row(list, 3);
    for (int presses = 0; presses < 2; presses++) {
        press(KEY_UP, 0);
        assert_true(widget_picked_row(list, &index));
        assert_int_equal(index, 1);
    }
    widget_set_rows(list, 1, NULL);
    assert_false(widget_picked_row(list, &index));
}

static void a_selected_slider_shows_its_parts_locked(void **state) {
    (void)state;
    const style part = {STATES({STATE_UNLOCKED, {.text = "free"}}, {STATE_LOCKED, {.text = "locked"}})};
    element *thumb = BOX(.kind = ELEMENT_BUTTON, .id = SLIDER_THUMB, .width = 20, .style = &part);
    element *slider = mount(BOX(.kind = ELEMENT_SLIDER, .height = 20, .width = 220, CHILDREN(thumb)));
    assert_string_equal(thumb->look.text, "free");
    widget_set_selected(slider, true);
    lay_out();
    assert_string_equal(thumb->look.text, "locked");
}

static void a_slider_follows_the_mouse_and_keys_and_not_late_state(void **state) {
    (void)state;
    element *slider = mount(BOX(.kind = ELEMENT_SLIDER, .height = 20, .width = 220,
                                CHILDREN(BOX(.id = SLIDER_THUMB, .width = 20))));
    mouse(INPUT_MOUSE_DOWN, (point){60, 5}, 1);
    assert_true(widget_slid(slider));
    widget_set_value(slider, 1);
    assert_float_equal(widget_value(slider), 0.25, 1e-6);
    mouse(INPUT_MOUSE_UP, (point){60, 5}, 0);
    widget_set_step(slider, 0.01);
    press(KEY_RIGHT, 0);
    assert_float_equal(widget_value(slider), 0.26, 1e-6);
    assert_float_equal(widget_box(element_find(slider, SLIDER_THUMB)).x, 52, 1e-3);
}

static void show_lines(element *log, uint32_t first, uint32_t last) {
    arena memory = {0};
    text_span lines[100];
    for (uint32_t n = first; n <= last; n++)
        lines[n - first] = (text_span){arena_format(&memory, "line %u\n", n), .key = n};
    widget_set_spans(log, lines, last - first + 1);
    arena_free(&memory);
    lay_out();
}

static void a_log_follows_its_end_until_the_reader_scrolls_back(void **state) {
    (void)state;
    element *log = mount(BOX(.style = &PLAIN, .wraps = true, .follows_end = true, .selectable = true));
    show_lines(log, 1, 90);
    show_lines(log, 1, 100);
    assert_non_null(drawn_text(drawn(0), "line 100"));
    wheel_at((point){5, 5}, 10);
    float y = drawn_text(drawn(0), "line 60")->area.y;
    show_lines(log, 21, 120);
    assert_float_equal(drawn_text(drawn(0), "line 60")->area.y, y, 0.01);
    widget_scroll_pages(log, 100);
    show_lines(log, 31, 130);
    assert_non_null(drawn_text(drawn(0), "line 130"));
}

static void a_log_that_starts_again_with_the_same_keys_is_wrapped_afresh(void **state) {
    (void)state;
    element *log = mount(BOX(.style = &PLAIN, .wraps = true, .follows_end = true, .selectable = true));
    show_lines(log, 1, 3);
    widget_set_spans(log, (text_span[]){{"quite another text\n", .key = 2}, {"and more\n", .key = 3}}, 2);
    assert_non_null(drawn_text(drawn(0), "quite another text"));
    assert_int_equal(drawn(0)->count, 2);
}

static void a_link_is_clicked_where_it_is_drawn(void **state) {
    (void)state;
    element *log =
        mount(BOX(.style = &PLAIN, .wraps = true, .follows_end = true, .selectable = true, .width = 150));
    widget_set_spans(log, (text_span[]){{"A long way round to "}, {"Bob", .link = "id 7"}, {" says"}}, 3);
    click_at(rect_center(drawn_text(drawn(0), "Bob")->area));
    assert_string_equal(widget_clicked_link(log), "id 7");
    click_at(rect_center(drawn_text(drawn(0), " says")->area));
    assert_null(widget_clicked_link(log));
}

static void a_selection_in_a_log_is_copied_and_stays_on_its_text(void **state) {
    (void)state;
    element *log = mount(BOX(.style = &PLAIN, .wraps = true, .follows_end = true, .selectable = true));
    show_lines(log, 1, 9);
    rect from = drawn_text(drawn(0), "line 4")->area, to = drawn_text(drawn(0), "line 5")->area;
    mouse(INPUT_MOUSE_DOWN, (point){from.x, from.y + 1}, 1);
    mouse(INPUT_MOUSE_MOVE, (point){to.x + to.w, to.y + 1}, 0);
    show_lines(log, 3, 11);
    assert_true(press('C', MODIFIER_CONTROL));
    assert_string_equal(clipboard_text, "line 4\nline 5");
    show_lines(log, 5, 13);
    press('C', MODIFIER_CONTROL);
    assert_string_equal(clipboard_text, "line 5");
    mouse(INPUT_MOUSE_DOWN, rect_center(drawn_text(drawn(0), "line 12")->area), 3);
    press('C', MODIFIER_CONTROL);
    assert_string_equal(clipboard_text, "line 12");
}

static void a_tooltip_comes_after_a_pause_and_goes_with_a_click(void **state) {
    (void)state;
    mount(BUTTON(.tooltip = "Help"));
    mouse(INPUT_MOUSE_MOVE, (point){399, 5}, 0);
    assert_null(drawn_text(drawn(10), "Help"));
    rect tip = drawn_text(drawn(11), "Help")->area;
    assert_true(tip.y >= 20 && tip.x + tip.w <= 400);
    click_at((point){399, 5});
    assert_null(drawn_text(drawn(20), "Help"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        widget_test(a_click_is_a_press_and_a_release_on_one_enabled_button),
        widget_test(tab_and_the_arrows_pass_over_what_is_disabled),
        widget_test(the_focus_is_shown_and_obeyed_only_after_the_keyboard_moves_it),
        widget_test(a_modal_element_takes_mouse_and_keys_and_gives_the_focus_back),
        widget_test(only_the_rows_in_view_exist),
        widget_test(a_selected_row_is_brought_into_view_once),
        widget_test(clicks_and_arrows_pick_rows_but_not_headings),
        widget_test(a_selected_slider_shows_its_parts_locked),
        widget_test(a_slider_follows_the_mouse_and_keys_and_not_late_state),
        widget_test(a_log_follows_its_end_until_the_reader_scrolls_back),
        widget_test(a_log_that_starts_again_with_the_same_keys_is_wrapped_afresh),
        widget_test(a_link_is_clicked_where_it_is_drawn),
        widget_test(a_selection_in_a_log_is_copied_and_stays_on_its_text),
        widget_test(a_tooltip_comes_after_a_pause_and_goes_with_a_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
