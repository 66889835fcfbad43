// The real screens on statesvc's real rules, with all the world's panels on show at once.
#include "common/base/random.h"
#include "tests/support/element_query.h"
#include "tests/support/support.h"
#include "uiproc/skin/ids/screens.h"
#include "uiproc/stage/elements.h"

static const screen_kind PANELS[] = {
#define DECLARE_PANEL(NAME, ...) SCREEN_##NAME,
#include "uiproc/skin/ids/panels.def"
#undef DECLARE_PANEL
};

enum { STEPS_PER_ROUND = 25 };
static unsigned rounds = 12;

static font_library *fonts;

static int open_fonts(void **state) {
    (void)state;
    scratch_home();
    fonts = font_library_open(NULL);
    return fonts ? 0 : -1;
}

static int close_fonts(void **state) {
    (void)state;
    font_library_close(fonts);
    return 0;
}

static void open_stage(stage *s, skin_kind skin) {
    static file_path path;
    path = test_data("recordings/every-panel.jsonl");
    stage_desc desc = {.path = path.text,
                       .fonts = fonts,
                       .width = 1920,
                       .height = 1080,
                       .overrides_skin = true,
                       .skin = skin};
    failure why;
    if (!stage_open(s, &desc, &why) || !stage_seek(s, s->recording.entries.count, &why))
        fail_test("%s", why.text);
}

// The panel's place in PANELS, or their number if the element is in none.
static size_t panel_around(const json_t *listed) {
    size_t i = 0;
    while (i < COUNT_OF(PANELS) &&
           !element_query_matches(listed, (element_query){.within = screen_layout_of(PANELS[i])->root}))
        i++;
    return i;
}

static void assert_each_was_reached(const unsigned *counts) {
    for (size_t i = 0; i < COUNT_OF(PANELS); i++)
        if (!counts[i]) fail_test("nothing reached %s", screen_layout_of(PANELS[i])->name);
}

static void tab_visits_every_panel_and_comes_round_again(void **state) {
    (void)state;
    stage s;
    open_stage(&s, SKIN_MODERN);
    unsigned visits[COUNT_OF(PANELS) + 1] = {0};
    json_t *first = NULL;
    for (int presses = 0;; presses++) {
        assert_true(presses < 200);
        stage_give(&s, (input_event){.kind = INPUT_KEY, .key = KEY_TAB});
        json_t *focused = element_query_find(stage_elements(&s), (element_query){.focused = true});
        if (!focused) fail_test("the focus is out of sight after %d presses", presses + 1);
        if (json_equal(focused, first)) break;
        if (!first) first = json_incref(focused);
        visits[panel_around(focused)]++;
    }
    assert_each_was_reached(visits);
    json_decref(first);
    stage_close(&s);
}

static void a_short_shop_shows_its_wares(void **state) {
    (void)state;
    stage s;
    open_stage(&s, SKIN_MODERN);
    assert_non_null(
        element_query_find(stage_elements(&s), (element_query){.within = SHOP_LIST, .text = "Apple"}));
    stage_close(&s);
}

static size_t point_at_something(stage *s, rng *r) {
    const json_t *listing = stage_elements(s);
    const json_t *listed = json_array_get(listing, rng_below(r, (uint32_t)json_array_size(listing)));
    rect area = element_listed_area(listed);
    size_t panel = panel_around(listed);
    s->pointer = (point){.x = (area.x + area.w * (float)rng_below(r, 100) / 100) / s->scale,
                         .y = (area.y + area.h * (float)rng_below(r, 100) / 100) / s->scale};
    stage_give(s, (input_event){.kind = INPUT_MOUSE_MOVE});
    return panel;
}

static void click_or_drag(stage *s, rng *r) {
    mouse_button button = rng_below(r, 4) ? MOUSE_LEFT : MOUSE_RIGHT;
    stage_give(s,
               (input_event){.kind = INPUT_MOUSE_DOWN, .button = button, .clicks = 1 + (int)rng_below(r, 2)});
    if (rng_below(r, 4) == 0) point_at_something(s, r);
    stage_give(s, (input_event){.kind = INPUT_MOUSE_UP, .button = button});
}

static void press_a_key(stage *s, rng *r) {
    unsigned modifiers = rng_below(r, 3) ? 0 : rng_below(r, 8);
    bool printable = rng_below(r, 2);
    int key = printable ? ' ' + (int)rng_below(r, 'Z' + 1 - ' ')
                        : KEY_ENTER + (int)rng_below(r, KEY_F1 - KEY_ENTER);
    stage_give(s, (input_event){.kind = INPUT_KEY, .key = key, .position = key, .modifiers = modifiers});
    if (printable && !modifiers) stage_give(s, (input_event){.kind = INPUT_TEXT, .character = (uint32_t)key});
}

static void resize(stage *s, rng *r) {
    s->width = 200 + rng_below(r, 2400);
    s->height = 200 + rng_below(r, 1200);
    s->scale = 0.5f * (float)(1 + rng_below(r, 4));
    s->shows_state = false;
}

// Counts the clicks in each panel.
static void give_random_input(stage *s, rng *r, unsigned *clicks) {
    uint32_t choice = rng_below(r, 20);
    if (choice < 9) {
        clicks[point_at_something(s, r)]++;
        click_or_drag(s, r);
    } else if (choice < 16) {
        press_a_key(s, r);
    } else if (choice < 18) {
        stage_give(s, (input_event){.kind = INPUT_WHEEL, .wheel.y = (float)rng_below(r, 9) - 4});
    } else if (choice < 19) {
        stage_give(s, (input_event){.kind = rng_below(r, 2) ? INPUT_BLUR : INPUT_MOUSE_LEAVE});
    } else {
        resize(s, r);
    }
}

// The sanitizers do much of the checking. Panels get closed, so each round begins with them all again.
static void random_input_leaves_the_interface_sound(void **state) {
    (void)state;
    unsigned clicks[COUNT_OF(PANELS) + 1] = {0};
    for (unsigned round = 0; round < rounds; round++) {
        stage s;
        open_stage(&s, round % 3 ? SKIN_MODERN : SKIN_RETAIL);
        rng r = {round};
        for (int i = 0; i < STEPS_PER_ROUND; i++) {
            give_random_input(&s, &r, clicks);
            stage_screen(&s);
            s.shows_state = false; // one more frame may follow at once, as for the glow of what is hovered
            const ui_output *shown = stage_screen(&s);
            if (s.wrong_id.text[0]) fail_test("round %u: %s", round, s.wrong_id.text);
            if (shown->wake_at <= replayer_now(s.replayer)) fail_test("round %u: it never rests", round);
            assert_true(shown->list->clip_depth <= 1);
        }
        stage_close(&s);
    }
    assert_each_was_reached(clicks);
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--slow") == 0) rounds = 600;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tab_visits_every_panel_and_comes_round_again),
        cmocka_unit_test(a_short_shop_shows_its_wares),
        cmocka_unit_test(random_input_leaves_the_interface_sound),
    };
    return cmocka_run_group_tests(tests, open_fonts, close_fonts);
}
