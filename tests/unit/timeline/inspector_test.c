// The timeline, worked by keys and the mouse with no window.
#include "uiproc/timeline/inspector/inspector.h"

#include "common/base/files.h"
#include "tests/support/element_query.h"
#include "tests/support/support.h"
#include "uiproc/timeline/inspector/layout.h"

static const char QUEST[] =
    "{\"type\":\"recording\"}\n"
    "# A comment, so that lines and entries differ.\n"
    "{\"type\":\"contract_update\",\"at\":100,\"id\":1,\"stage\":5}\n"
    "{\"type\":\"contract_update\",\"at\":100.5,\"id\":2,\"stage\":3,\"repeats_in\":20}\n"
    "{\"type\":\"pin_contract\",\"at\":101,\"id\":9}\n"
    "{\"type\":\"speech\",\"at\":130,\"speaker\":\"Maren\",\"text\":\"One more bucket.\"}\n"
    "{\"type\":\"contract_update\",\"at\":131,\"id\":1,\"stage\":6}\n"
    "{\"type\":\"tick\",\"at\":140}\n";

static struct {
    font_library *fonts;
    file_path path;
    timeline *timeline; // until a reload
    inspector *inspector;
    json_t *listing;
    seconds now;
} rig;

static void run_frame(const input_event *events, size_t count) {
    inspector_run(rig.inspector, &(ui_input){.now = rig.now,
                                             .width = UI_DEFAULT_WIDTH,
                                             .height = UI_DEFAULT_HEIGHT,
                                             .scale = 1,
                                             .events = events,
                                             .event_count = count});
    char *text = inspector_elements(rig.inspector);
    json_decref(rig.listing);
    rig.listing = json_loads(text, 0, NULL);
    free(text);
}

static timeline *open_timeline(const char *path) {
    failure why;
    timeline *t = timeline_open(&(timeline_desc){.path = path, .fonts = rig.fonts}, &why);
    require_ok(t, why);
    return t;
}

static void inspect(const char *lines) {
    rig.path = scratch_file("quest.jsonl", lines);
    rig.timeline = open_timeline(rig.path.text);
    rig.now = 1;
    rig.inspector = inspector_new(&(inspector_desc){.timeline = rig.timeline,
                                                    .selected = timeline_entry_of_interest(rig.timeline),
                                                    .range = cut_of_all(rig.timeline)});
    run_frame(NULL, 0);
}

static int close_inspector(void **state) {
    (void)state;
    inspector_free(rig.inspector);
    json_decref(rig.listing);
    rig.listing = NULL;
    return 0;
}

#define shown(...) element_query_find(rig.listing, (element_query){__VA_ARGS__})
#define assert_line(number) assert_non_null(shown(.id = GO_LINE, .text = "Line " #number))

static void press_with(int key, unsigned modifiers) {
    run_frame(&(input_event){.kind = INPUT_KEY, .key = key, .modifiers = modifiers}, 1);
}

static void press(int key) { press_with(key, 0); }

static void type(const char *text) {
    input_event events[PATH_MAX];
    for (size_t i = 0; text[i]; i++)
        events[i] = (input_event){.kind = INPUT_TEXT, .character = (uint8_t)text[i]};
    run_frame(events, strlen(text));
}

static point point_in(const json_t *listed, float across, float down) {
    int x, y, w, h;
    require(json_unpack((json_t *)listed, "{si si si si}", "x", &x, "y", &y, "w", &w, "h", &h) == 0);
    return (point){(float)x + (float)w * across, (float)y + (float)h * down};
}

static void click_at(point at, mouse_button button) {
    run_frame((input_event[]){{.kind = INPUT_MOUSE_DOWN, .at = at, .button = button, .clicks = 1},
                              {.kind = INPUT_MOUSE_UP, .at = at, .button = button}},
              2);
}

#define click_on(...) click_at(point_in(shown(__VA_ARGS__), 0.5f, 0.5f), MOUSE_LEFT)

// Where the inspector shows an element of the recording's screen, which fills its view.
static point point_on_screen(element_query query) {
    point inner = point_in(element_query_find(stage_elements(&rig.timeline->stage), query), 0.5f, 0.5f);
    return point_in(shown(.id = MOMENT_VIEW), inner.x / UI_DEFAULT_WIDTH, inner.y / UI_DEFAULT_HEIGHT);
}

static bool screen_shows(const char *text) {
    return element_query_find(stage_elements(&rig.timeline->stage), (element_query){.part = text});
}

static void steps_show_each_entry_its_changes_and_its_screen(void **state) {
    (void)state;
    inspect(QUEST);
    assert_line(7);
    assert_non_null(shown(.id = FIELDS_TITLE, .text = "contract_update"));
    assert_non_null(shown(.id = CHANGE_PATH, .text = "contracts[id=1].stage"));
    assert_true(shown(.id = CHANGE_BEFORE, .text = "5") && shown(.id = CHANGE_AFTER, .text = "6"));
    assert_true(screen_shows("2/3 Buckets"));
    press(KEY_LEFT);
    assert_non_null(shown(.id = FIELD_VALUE, .text = "One more bucket."));
    assert_true(screen_shows("1/3 Buckets"));
    press(KEY_UP);
    assert_non_null(shown(.id = FIELDS_OUTCOME, .part = "Not taken: "));
    assert_false(screen_shows("One more bucket."));
    click_at(point_in(shown(.id = SCRUBBER), 0.05f, 0.5f), MOUSE_LEFT);
    assert_line(3);
    assert_non_null(shown(.id = GO_BACK, .ghosted = true));
    click_on(.id = ENTRY_TEXT, .text = "tick");
    assert_line(8);

    press(KEY_SPACE);
    assert_line(3);
    rig.now += 1.1;
    run_frame(NULL, 0);
    assert_line(5);
}

static void the_filter_limits_the_list_and_the_steps(void **state) {
    (void)state;
    inspect(QUEST);
    type("/CONTRACT id=1 -pin");
    press(KEY_SPACE); // which would play, anywhere else
    assert_line(7);
    assert_non_null(shown(.id = ENTRIES_COUNT, .text = "2 matches"));
    press(KEY_ENTER);
    press(KEY_LEFT);
    assert_line(3);
    type("/nothing");
    assert_non_null(shown(.id = ENTRIES_NONE));
    press(KEY_ESCAPE);
    type("4");
    press(KEY_END);
    assert_line(5);
    assert_null(shown(.id = ENTRY_TEXT, .text = "speech"));
}

static void a_range_is_saved_with_its_expectations(void **state) {
    (void)state;
    inspect(QUEST);
    run_frame((input_event[]){{.kind = INPUT_KEY, .key = KEY_LEFT},
                              {.kind = INPUT_TEXT, .character = '['},
                              {.kind = INPUT_KEY, .key = KEY_RIGHT},
                              {.kind = INPUT_TEXT, .character = ']'},
                              {.kind = INPUT_TEXT, .character = 'e'},
                              {.kind = INPUT_KEY, .key = KEY_ENTER}},
              6);
    click_at(point_on_screen((element_query){.id = CONTRACTS_ROW_STATUS, .part = "2/3"}), MOUSE_RIGHT);
    assert_non_null(shown(.id = RANGE_TEXT, .text = "Lines 6 to 7, 2 expectations"));

    file_path saved = scratch_file("cut.jsonl", "mine");
    press_with('S', MODIFIER_CONTROL);
    type(saved.text);
    press(KEY_ENTER);
    assert_true(shown(.id = SAVE_ERROR, .part = "exists already") && file_holds_text(saved.text, "mine"));
    click_on(.id = SAVE_CONFIRM, .text = "Replace");
    assert_non_null(shown(.id = TIMELINE_NOTICE, .part = "It passes as a test."));
    buffer text = {0};
    require(file_read(saved.text, 1 << 20, &text, NULL));
    assert_contains((char *)text.data, "\"stage\":6}\n{\"expect\": \"contracts[id=1].stage\", \"is\": 6}\n"
                                       "{\"expect_text\": \"2/3 Buckets drawn\"}\n");
    buffer_free(&text);
}

static void a_click_on_the_screen_is_forgotten_at_the_next_step(void **state) {
    (void)state;
    inspect(QUEST);
    click_at(point_on_screen((element_query){.id = CONTRACTS_ROW_STATUS, .part = "2/3"}), MOUSE_LEFT);
    assert_true(screen_shows("beans"));
    press(KEY_RIGHT);
    assert_false(screen_shows("beans"));
}

static void a_test_opens_where_it_fails_and_is_read_again(void **state) {
    (void)state;
    static const char TEST[] = "{\"type\":\"contract_update\",\"id\":1,\"stage\":6}\n"
                               "{\"click\":\"CONTRACTS_ROW\"}\n{\"expect_sent\":\"select_contract\"}\n"
                               "{\"expect\":\"panel.selected\",\"is\":%d}\n{\"advance\":1}\n";
    inspect(path_format(TEST, 2).text);
    assert_line(4);
    assert_non_null(shown(.id = FIELDS_OUTCOME, .text = "panel.selected: expected 2, got 1"));
    press(KEY_LEFT);
    assert_null(shown(.id = FIELDS_OUTCOME));
    press(KEY_LEFT);
    assert_true(shown(.id = CHANGE_PATH, .text = "panel.selected") &&
                shown(.id = FIELD_VALUE, .text = "select_contract"));

    require(file_replace_text_if_different(rig.path.text, "nonsense", NULL));
    press(KEY_F1 + 4);
    assert_true(shown(.id = TIMELINE_NOTICE, .part = "line 1: ") && shown(.id = ENTRY_ICON));
    require(file_replace_text_if_different(rig.path.text, path_format(TEST, 1).text, NULL));
    press(KEY_F1 + 4);
    assert_line(2);
    assert_null(shown(.id = ENTRY_ICON));
}

static void assert_same_end(timeline *whole, timeline *part) {
    require(timeline_show(whole, whole->count - 1, NULL) && timeline_show(part, part->count - 1, NULL));
    arena memory = {0};
    state_differences all = state_differences_between(replayer_sessions(whole->stage.replayer),
                                                      replayer_sessions(part->stage.replayer), &memory);
    EACH (const state_difference, d, all) fail_test("%s is %s, not %s", d->path, d->after, d->before);
    arena_free(&memory);
}

static void a_range_ends_in_the_same_state_wherever_it_starts(void **state) {
    (void)state;
    enum { MOST_CUTS = 12 };
    const file_path sources[] = {scratch_file("quest.jsonl", QUEST), test_data("recordings/two-games.jsonl"),
                                 test_data("recordings/name-in-use.jsonl"), test_data("ace/01_play.pcap")};
    file_path saved = scratch_file("cut.jsonl", "");
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        timeline *whole = open_timeline(sources[i].text);
        for (size_t first = 0; first < whole->count; first += whole->count / MOST_CUTS + 1) {
            failure why;
            require_ok(
                cut_save(&(cut){.first = first, .last = whole->count - 1}, whole, saved.text, true, &why),
                why);
            timeline *part = open_timeline(saved.text);
            assert_same_end(whole, part);
            timeline_close(part);
        }
        timeline_close(whole);
    }
}

int main(void) {
    scratch_home();
    rig.fonts = font_library_open(NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(steps_show_each_entry_its_changes_and_its_screen, close_inspector),
        cmocka_unit_test_teardown(the_filter_limits_the_list_and_the_steps, close_inspector),
        cmocka_unit_test_teardown(a_range_is_saved_with_its_expectations, close_inspector),
        cmocka_unit_test_teardown(a_click_on_the_screen_is_forgotten_at_the_next_step, close_inspector),
        cmocka_unit_test_teardown(a_test_opens_where_it_fails_and_is_read_again, close_inspector),
        cmocka_unit_test(a_range_ends_in_the_same_state_wherever_it_starts),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    font_library_close(rig.fonts);
    return failures;
}
