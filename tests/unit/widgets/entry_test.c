// Editing a line of text.
#include <jansson.h>

#include "common/base/random.h"
#include "common/base/text.h"
#include "input_driver.h"

enum { SHIFT = MODIFIER_SHIFT, CONTROL = MODIFIER_CONTROL };

static element *focused_entry(const char *text, bool secret) {
    element *entry = mount(BOX(.kind = ELEMENT_ENTRY, .style = &PLAIN, .text = text, .secret = secret,
                               .width = 200, .height = 20));
    widget_give_focus(entry);
    widget_move_caret_to_end(entry);
    return entry;
}

static void keys_move_select_and_delete(void **state) {
    static const struct {
        const char *name;
        struct {
            int key;
            unsigned modifiers;
        } keys[4];
        const char *want; // from "one twö three", with | then typed
    } rows[] = {
        {"nothing", {{0}}, "one twö three|"},
        {"home", {{KEY_HOME}}, "|one twö three"},
        {"backspace", {{KEY_BACKSPACE}}, "one twö thre|"},
        {"delete at the end", {{KEY_DELETE}}, "one twö three|"},
        {"a word back", {{KEY_LEFT, CONTROL}}, "one twö |three"},
        {"a whole character", {{KEY_LEFT, CONTROL}, {KEY_LEFT}, {KEY_BACKSPACE}}, "one tw| three"},
        {"a word deleted", {{KEY_BACKSPACE, CONTROL}, {KEY_BACKSPACE, CONTROL}}, "one |"},
        {"a word deleted ahead", {{KEY_HOME}, {KEY_DELETE, CONTROL}}, "| twö three"},
        {"a word selected", {{KEY_LEFT, CONTROL | SHIFT}}, "one twö |"},
        {"a selection left", {{KEY_HOME, SHIFT}, {KEY_RIGHT}}, "one twö three|"},
        {"all selected", {{'A', CONTROL}}, "|"},
        {"cut and pasted",
         {{KEY_LEFT, CONTROL | SHIFT}, {'X', CONTROL}, {KEY_HOME}, {'V', CONTROL}},
         "three|one twö "},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        element *entry = focused_entry("one twö three", false);
        for (size_t k = 0; k < 4 && rows[i].keys[k].key; k++)
            press(rows[i].keys[k].key, rows[i].keys[k].modifiers);
        type("|");
        if (strcmp(widget_text(entry), rows[i].want) != 0)
            fail_test("%s: %s", rows[i].name, widget_text(entry));
    }
}

static void a_pasted_line_loses_its_ending_and_control_characters(void **state) {
    (void)state;
    element *entry = focused_entry("", false);
    strcpy(clipboard_text, "a\tb\x1B\r\nc\r\n");
    press('V', CONTROL);
    assert_string_equal(widget_text(entry), "a b c");
}

static void rules_refuse_and_say_so(void **state) {
    (void)state;
    element *entry = focused_entry("12", false);
    widget_set_entry_rules(entry, (entry_rules){widget_is_digit, 3});
    widget_give_focus(entry);
    type("x");
    assert_true(widget_rejected(entry) && !widget_edited(entry));
    assert_string_equal(widget_text(entry), "12");
    type("3456");
    assert_true(widget_overflowed(entry) && !widget_edited(entry));
    assert_string_equal(widget_text(entry), "345");
}

static void a_secret_is_never_drawn_listed_or_copied(void **state) {
    (void)state;
    element_edit(focused_entry("pä s", true))->id = 1;
    assert_non_null(drawn_text(drawn(0), "••••"));
    char *listed = ui_root_listing(test_root(), 1);
    json_t *listing = json_loads(listed, 0, NULL);
    free(listed);
    assert_string_equal(json_string_value(json_object_get(json_array_get(listing, 0), "text")), "••••");
    json_decref(listing);
    strcpy(clipboard_text, "before");
    press('A', CONTROL);
    press('C', CONTROL);
    assert_string_equal(clipboard_text, "before");
}

static void the_mouse_places_the_caret_and_selects(void **state) {
    (void)state;
    element *entry = focused_entry("one two three", false);
    const font *f = font_get(test_root()->fonts, FONT_REGULAR, 14);
    mouse(INPUT_MOUSE_DOWN, (point){font_text_width(f, "one t", TEXT_WHOLE), 5}, 2);
    mouse(INPUT_MOUSE_UP, (point){0}, 0);
    type("2");
    assert_string_equal(widget_text(entry), "one 2 three");
    mouse(INPUT_MOUSE_DOWN, (point){font_text_width(f, "on", TEXT_WHOLE), 5}, 1);
    mouse(INPUT_MOUSE_MOVE, (point){390, 200}, 0);
    type("ly");
    assert_string_equal(widget_text(entry), "only");
}

static void the_caret_stays_in_view_in_a_long_line(void **state) {
    (void)state;
    focused_entry("a line of text that is a good deal wider than the entry that holds it", false);
    const draw_list *list = drawn(0);
    rect caret = list->items[list->count - 1].area;
    assert_true(caret.x > 190 && caret.x < 200);
}

static void keys_that_edit_nothing_are_left_to_controllers(void **state) {
    (void)state;
    focused_entry("", false);
    assert_true(press('J', 0));
    assert_false(press('Z', CONTROL));
    assert_false(press(KEY_ESCAPE, 0));
}

static void random_editing_keeps_the_text_valid(void **state) {
    static const int KEYS[] = {KEY_LEFT,   KEY_RIGHT, KEY_HOME, KEY_END, KEY_BACKSPACE,
                               KEY_DELETE, 'X',       'V',      'C'};
    static const char *const TYPED[] = {"a", " ", "é", "→", "😀"};
    (void)state;
    rng r = {4};
    for (int secret = 0; secret < 2; secret++) {
        element *entry = focused_entry("", secret);
        widget_set_entry_rules(entry, (entry_rules){.max_characters = 40});
        for (int step = 0; step < 3000; step++) {
            uint32_t choice = rng_below(&r, 5);
            if (choice < 2)
                type(TYPED[rng_below(&r, COUNT_OF(TYPED))]);
            else if (choice < 4)
                press(KEYS[rng_below(&r, COUNT_OF(KEYS))], rng_below(&r, 4));
            else
                mouse(INPUT_MOUSE_DOWN, (point){rng_below(&r, 200), 5}, 1 + (int)rng_below(&r, 2));
            assert_true(text_is_utf8(widget_text(entry), strlen(widget_text(entry))));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        widget_test(keys_move_select_and_delete),
        widget_test(a_pasted_line_loses_its_ending_and_control_characters),
        widget_test(rules_refuse_and_say_so),
        widget_test(a_secret_is_never_drawn_listed_or_copied),
        widget_test(the_mouse_places_the_caret_and_selects),
        widget_test(the_caret_stays_in_view_in_a_long_line),
        widget_test(keys_that_edit_nothing_are_left_to_controllers),
        widget_test(random_editing_keeps_the_text_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
