// The creation screen's controllers, wired straight to statesvc's machine, with no window and no Vulkan.
#include "common/base/text.h"
#include "common/rules/creation_text.h"
#include "statesvc/persist/saver.h"
#include "test_machine.h"
#include "tests/support/element_query.h"
#include "uiproc/screens/ui.h"
#include "uiproc/skin/ids/creation_elements.h"
#include "uiproc/skin/ids/screens.h"

#define CREATION (t.s->m->state->creation)
#define DRAFT (&CREATION->draft)

static struct {
    test_machine *s;
    font_library *fonts;
    ui *ui;
    skin_kind skin;
    buffer sent;
    json_t *elements;
    ui_output output;
} t;

static void queue_command(void *user, const message *command) { message_pack(user, command); }

static void fail_on_wrong_id(void *user, const char *problem) {
    (void)user;
    fail_test("%s", problem);
}

static void apply_saver_event(void *user, const message *event) { apply(user, event); }

// Runs a frame on the event, has the machine carry out what was sent, and draws the outcome.
static void run(const input_event *event) {
    ui_input input = {.state = t.s->m->state,
                      .connected = true,
                      .now = t.s->now,
                      .width = UI_DEFAULT_WIDTH,
                      .height = UI_DEFAULT_HEIGHT,
                      .scale = 1,
                      .events = event,
                      .event_count = event != NULL};
    if (event) ui_run(t.ui, &input);
    for (reader in = reader_of(t.sent.data, t.sent.size); reader_left(&in);) {
        message command;
        require(message_unpack(&in, &command, &t.s->memory, NULL));
        apply(t.s, &command);
    }
    saver_flush(&(saver){.user = t.s, .on_event = apply_saver_event}, &t.s->m->saves);
    t.sent.size = 0;
    input.event_count = 0;
    t.output = ui_run(t.ui, &input);
    assert_int_equal(t.sent.size, 0);
    json_decref(t.elements);
    char *text = ui_elements(t.ui);
    t.elements = json_loads(text, 0, NULL);
    free(text);
}

static void given(const message *command) {
    apply(t.s, command);
    run(NULL);
}

static void open_ui(void) {
    ui_free(t.ui);
    t.ui = ui_new(&(ui_desc){.fonts = t.fonts,
                             .user = &t.sent,
                             .send = queue_command,
                             .on_wrong_id = fail_on_wrong_id,
                             .overrides_skin = true,
                             .skin = t.skin});
    run(NULL);
}

static int set_up(void **state) {
    t.skin = *(skin_kind *)*state;
    test_machine_set_up(state);
    t.s = *state;
    log_in(t.s, sample_rules(), "player");
    apply(t.s, command_of(begin_creation, 0));
    apply(t.s, command_of(load_draft, .draft = character_of(sample_rules(), ALUVIAN, BOW_HUNTER)));
    apply(t.s, command_of(show_page, .page = PAGE_HERITAGE));
    open_ui();
    return 0;
}

static int tear_down(void **state) {
    ui_free(t.ui);
    t.ui = NULL;
    return test_machine_tear_down(state);
}

static json_int_t number_in(const json_t *e, const char *key) {
    return json_integer_value(json_object_get(e, key));
}
static const char *text_in(const json_t *e) { return json_string_value(json_object_get(e, "text")); }

typedef struct {
    uint32_t id, within;
    const char *row_of; // the name of the skill in whose row it is
} wanted;

static const json_t *look_for(wanted w) {
    const json_t *neighbour =
        w.row_of ? element_query_find(t.elements, (element_query){.within = SKILLS_LIST, .text = w.row_of})
                 : NULL;
    for (size_t i = 0; i < json_array_size(t.elements); i++) {
        const json_t *e = json_array_get(t.elements, i);
        bool in_row = !w.row_of || (neighbour && number_in(e, "row") == number_in(neighbour, "row"));
        if (in_row && element_query_matches(e, (element_query){w.id, w.within})) return e;
    }
    return NULL;
}

static const json_t *element_for(wanted w) {
    const json_t *e = look_for(w);
    if (!e) fail_test("0x%08X is not on the screen", w.id);
    return e;
}

#define shown(...) (look_for((wanted){__VA_ARGS__}) != NULL)
#define text(...) text_in(element_for((wanted){__VA_ARGS__}))
#define is(flag, ...) json_is_true(json_object_get(element_for((wanted){__VA_ARGS__}), flag))
#define spot(across, ...) spot_in(element_for((wanted){__VA_ARGS__}), across)
#define click(...) drag(spot(0.5f, __VA_ARGS__), spot(0.5f, __VA_ARGS__))

static point spot_in(const json_t *e, float across) {
    return (point){number_in(e, "x") + number_in(e, "w") * across,
                   number_in(e, "y") + number_in(e, "h") / 2.0f};
}

static void drag(point from, point to) {
    run(&(input_event){.kind = INPUT_MOUSE_DOWN, .at = from, .clicks = 1});
    run(&(input_event){.kind = INPUT_MOUSE_MOVE, .at = to});
    run(&(input_event){.kind = INPUT_MOUSE_UP, .at = to});
}

static void press(int key, unsigned modifiers) {
    run(&(input_event){.kind = INPUT_KEY, .key = key, .modifiers = modifiers});
}

static void type(const char *typed) {
    while (*typed) run(&(input_event){.kind = INPUT_TEXT, .character = text_next(&typed)});
}

static const figure_shot *figure(void) {
    for (size_t i = 0; i < t.output.list->count; i++)
        if (t.output.list->items[i].kind == DRAW_FIGURE) return t.output.list->items[i].figure.shot;
    fail_test("no figure is drawn");
}

static void tabs_and_buttons_turn_the_pages(void **state) {
    (void)state;
    assert_int_equal(shown(CREATION_UNDO), t.skin == SKIN_MODERN);
    for (creation_page page = PAGE_HERITAGE; page < PAGE_SUMMARY; page++) {
        assert_true(shown(HERITAGE_PAGE + page) && !shown(SUMMARY_PAGE) && !shown(CREATION_FINISH));
        assert_true(is("selected", CREATION_FIRST_TAB + page));
        click(CREATION_NEXT);
    }
    assert_true(shown(SUMMARY_PAGE) && shown(CREATION_FINISH) && !shown(CREATION_NEXT));
    click(CREATION_BACK);
    assert_int_equal(CREATION->page, PAGE_TOWN);
    click(CREATION_FIRST_TAB + PAGE_SKILLS);
    assert_int_equal(CREATION->page, PAGE_SKILLS);
    click(CREATION_HELP);
    assert_contains(text(DIALOG_TEXT), "Training a skill");
    click(MESSAGE_OK);
    click(CREATION_EXIT);
    click(CONFIRM_YES);
    assert_true(shown(SELECT_CREATE));
}

static void each_button_chooses_its_own(void **state) {
    (void)state;
    for (uint32_t id = HERITAGE_BUTTONS; id >= 1; id--) {
        click(heritage_buttons[id - 1].button);
        assert_int_equal(DRAFT->appearance.heritage, id);
        assert_int_equal(shown(CREATION_FIRST_TAB + PAGE_SKILLS), id < HERITAGE_OLTHOI);
    }
    assert_contains(text(HERITAGE_TEXT), "Aluvians");
    click(CREATION_NEXT);
    click(0x100003DF);
    assert_string_equal(draft_profession_name(sample_rules(), DRAFT), "Swashbuckler");
    click(CREATION_FIRST_TAB + PAGE_TOWN);
    click(0x1000040E, TOWN_PAGE);
    assert_string_equal(text(TOWN_TITLE), "Yaraq");
    assert_int_equal(DRAFT->start_area, 2);
}

static void sliders_locks_and_typed_values_balance(void **state) {
    (void)state;
    const uint32_t self = ATTRIBUTE_FIRST_ROW + SELF;
    given(command_of(show_page, .page = PAGE_PROFESSION));
    click(ATTRIBUTE_VALUE, self);
    press('A', MODIFIER_CONTROL);
    type("9x0");
    assert_int_equal(DRAFT->attributes[SELF], 10);
    press(KEY_TAB, 0);
    assert_string_equal(text(ATTRIBUTE_VALUE, ATTRIBUTE_FIRST_ROW + STRENGTH), "24");
    assert_string_equal(text(COUNTER_VALUE, PROFESSION_HEALTH), "7");
    assert_string_equal(text(COUNTER_VALUE, PROFESSION_MANA), "90");

    assert_false(is("selected", ATTRIBUTE_SLIDER, ATTRIBUTE_FIRST_ROW + STRENGTH));
    click(ATTRIBUTE_LOCK, ATTRIBUTE_FIRST_ROW + STRENGTH);
    assert_true(is("selected", ATTRIBUTE_SLIDER, ATTRIBUTE_FIRST_ROW + STRENGTH));
    drag(spot(0.5f, ATTRIBUTE_SLIDER, self), spot(1.1f, ATTRIBUTE_SLIDER, self));
    assert_int_equal(DRAFT->attributes[SELF], 100);
    assert_int_equal(DRAFT->attributes[STRENGTH], 24);
    press(KEY_LEFT, 0);
    assert_string_equal(text(ATTRIBUTE_VALUE, self), "99");
    assert_string_equal(text(PROFESSION_CREDITS_VALUE), "1");
    press('Z', MODIFIER_CONTROL);
    assert_string_equal(text(ATTRIBUTE_VALUE, self), "90");
}

static void a_skill_moves_as_its_level_changes(void **state) {
    (void)state;
    given(command_of(show_page, .page = PAGE_SKILLS));
    assert_string_equal(text(SKILL_VALUE, .row_of = "Melee Defense"), "77");
    assert_false(is("enabled", SKILL_RAISE, .row_of = "Jump") ||
                 is("enabled", SKILL_LOWER, .row_of = "Jump"));
    json_int_t row = number_in(element_for((wanted){SKILL_NAME, .row_of = "Melee Defense"}), "row");
    click(SKILL_LOWER, .row_of = "Melee Defense");
    assert_true(number_in(element_for((wanted){SKILL_NAME, .row_of = "Melee Defense"}), "row") > row);
    assert_string_equal(text(COUNTER_VALUE, SKILLS_CREDITS), "10");
    assert_string_equal(text(SKILLS_TITLE), "Melee Defense (72)");
    assert_contains(text(SKILLS_TEXT), "Training Bonus");
    press(KEY_RIGHT, 0);
    assert_int_equal(DRAFT->skills[MELEE_DEFENSE], SKILL_SPECIALIZED);
}

static void search_narrows_the_skills(void **state) {
    (void)state;
    given(command_of(show_page, .page = PAGE_SKILLS));
    press('F', MODIFIER_CONTROL);
    type("war m");
    assert_true(shown(SKILL_NAME, .row_of = "War Magic") && !shown(SKILL_NAME, .row_of = "Arcane Lore"));
    type("x");
    assert_true(shown(SKILLS_NONE_FOUND));
    press(KEY_ESCAPE, 0);
    assert_true(shown(SKILL_NAME, .row_of = "Arcane Lore"));
    assert_string_equal(text(SKILLS_SEARCH), "");
}

static void spins_swatches_and_shade_dress_the_figure(void **state) {
    (void)state;
    const uint32_t hat = APPEARANCE_CLOTHES + 1, shirt = APPEARANCE_CLOTHES + 2, eyes = APPEARANCE_FACE + 2;
    given(command_of(show_page, .page = PAGE_APPEARANCE));
    click(APPEARANCE_FEMALE);
    click(APPEARANCE_CLOTHES_TAB);
    do click(SPIN_FORWARD, hat);
    while (DRAFT->appearance.headgear.style != NO_STYLE);
    assert_false(shown(WHEEL_FIRST_SWATCH) && is("enabled", WHEEL_FIRST_SWATCH));
    click(SPIN_FORWARD, hat);

    drag(spot(0.2f, shirt), spot(0.2f, shirt));
    click(WHEEL_FIRST_SWATCH + 2);
    assert_int_equal(draft_spin(sample_rules(), DRAFT, SPIN_SHIRT).color, 2);
    assert_true(shown(WHEEL_FIRST_MARKER + 2) && !shown(WHEEL_FIRST_MARKER));
    drag(spot(0.5f, WHEEL_SHADE), (point){UI_DEFAULT_WIDTH, UI_DEFAULT_HEIGHT});
    assert_true(DRAFT->appearance.shirt.shade == 1 && DRAFT->appearance.gender == GENDER_FEMALE);
    assert_true(record_equal(appearance_schema(), &figure()->looks, &DRAFT->appearance));

    click(APPEARANCE_FACE_TAB);
    assert_int_equal(figure()->looks.headgear.style, NO_STYLE);
    assert_int_equal(DRAFT->appearance.headgear.style, 0);
    click(SPIN_BACK, eyes);
    assert_false(shown(WHEEL_SHADE));
}

static void gear_knights_and_olthoi_have_a_shorter_page(void **state) {
    (void)state;
    const uint32_t eyes = APPEARANCE_FACE + 2, nose = APPEARANCE_FACE + 3, skin = APPEARANCE_FACE + 5;
    static const uint32_t heritages[] = {HERITAGE_GEAR_KNIGHT, ALUVIAN, HERITAGE_OLTHOI};
    given(command_of(show_page, .page = PAGE_APPEARANCE));
    float next_row = spot(0, nose).y - spot(0, eyes).y;
    for (size_t i = 0; i < COUNT_OF(heritages); i++) {
        given(command_of(set_heritage, .heritage = heritages[i]));
        bool person = heritages[i] == ALUVIAN;
        assert_int_equal(shown(APPEARANCE_CLOTHES_TAB), person);
        assert_int_equal(shown(nose), person);
        assert_int_equal(is("enabled", SPIN_FORWARD, eyes), person);
        assert_int_equal(spot(0, skin).y - spot(0, eyes).y == next_row, !person);
    }
}

static void the_camera_turns_and_zooms(void **state) {
    (void)state;
    given(command_of(show_page, .page = PAGE_APPEARANCE));
    assert_true(figure()->zoom == 1 && figure()->resting);
    click(CAMERA_ZOOM_OUT);
    click(CAMERA_CLOCKWISE);
    t.s->now += 0.75;
    run(NULL);
    assert_true(figure()->zoom == 0 && !figure()->resting);
    assert_float_equal(figure()->heading, 270, 0.01);

    drag(spot(0.4f, APPEARANCE_VIEWPORT), spot(0.5f, APPEARANCE_VIEWPORT));
    assert_int_equal(CREATION->turn, TURN_NONE);
    assert_float_not_equal(figure()->heading, 270, 1);
    run(&(input_event){.kind = INPUT_WHEEL, .at = spot(0.5f, APPEARANCE_VIEWPORT), .wheel.y = 20});
    assert_false(CREATION->zoomed_out);
}

static void the_name_field_filters_and_limits(void **state) {
    (void)state;
    given(command_of(show_page, .page = PAGE_SUMMARY));
    type("zoë 2o'neil");
    assert_string_equal(text(SUMMARY_NAME), "zo o'neil");
    type("aaaaaaaaaaaaaaaaaaaaaaa");
    assert_false(shown(MESSAGE_OK));
    type("b");
    assert_string_equal(text(DIALOG_TEXT), creation_phrase_text(sample_rules()->data, PHRASE_NAME_TOO_LONG));
    click(MESSAGE_OK);
    assert_int_equal(strlen(DRAFT->name), NAME_LIMIT);
}

static void a_refusal_leaves_the_name_ready_for_retyping(void **state) {
    (void)state;
    given(command_of(show_page, .page = PAGE_SUMMARY));
    click(CREATION_FINISH);
    assert_false(is("enabled", CREATION_FINISH));
    given(event_of(character_answer, .code = 3));
    click(MESSAGE_OK);
    if (t.skin == SKIN_MODERN) assert_contains(text(SUMMARY_NAMED), "did not accept Aldric");
    type("Free");
    press(KEY_ENTER, 0);
    assert_string_equal(take(t.s, &t.s->m->requests, EVENT_create_sent).last.create_sent->name, "Free");
}

static void a_missing_name_can_be_typed_at_once(void **state) {
    (void)state;
    given(command_of(set_name, .name = ""));
    given(command_of(show_page, .page = PAGE_SUMMARY));
    click(CREATION_FINISH);
    click(MESSAGE_OK);
    type("Zed");
    assert_string_equal(DRAFT->name, "Zed");
}

static void a_new_window_resumes_mid_edit(void **state) {
    (void)state;
    press('4', MODIFIER_ALT);
    click(APPEARANCE_CLOTHES_TAB);
    click(SPIN_FORWARD, APPEARANCE_CLOTHES + 3);
    open_ui();
    assert_true(is("selected", APPEARANCE_CLOTHES + 3));
    assert_true(figure()->zoom == 0);
    int32_t style = DRAFT->appearance.trousers.style;
    press('Z', MODIFIER_CONTROL);
    assert_int_not_equal(DRAFT->appearance.trousers.style, style);
}

static void tab_to(uint32_t id) {
    for (int presses = 0; !is("focused", id); presses++) {
        require(presses < 50);
        press(KEY_TAB, 0);
    }
}

static void the_keyboard_alone_is_enough(void **state) {
    (void)state;
    if (t.skin == SKIN_MODERN) {
        press(KEY_DOWN, 0);
        press(KEY_DOWN, 0);
    } else {
        tab_to(heritage_buttons[SHO - 1].button);
        press(KEY_ENTER, 0);
    }
    assert_int_equal(DRAFT->appearance.heritage, SHO);
    press('4', MODIFIER_ALT);
    tab_to(APPEARANCE_FACE + 1);
    int32_t hair = DRAFT->appearance.hair_style;
    press(KEY_RIGHT, 0);
    assert_int_not_equal(DRAFT->appearance.hair_style, hair);
    tab_to(WHEEL_FIRST_SWATCH + 1);
    press(KEY_SPACE, 0);
    assert_int_equal(DRAFT->appearance.hair_color, 1);
    press(KEY_RIGHT, MODIFIER_ALT);
    press(KEY_RIGHT, MODIFIER_ALT);
    type("Ren");
    press(KEY_ENTER, 0);
    assert_int_equal(take(t.s, &t.s->m->requests, EVENT_create_sent).count, 1);
}

static void the_arrows_change_only_a_skill_that_is_listed(void **state) {
    (void)state;
    press('3', MODIFIER_ALT);
    given(command_of(select_skill, .id = SHIELD));
    press('F', MODIFIER_CONTROL);
    type("melee");
    press(KEY_ENTER, 0);
    press(KEY_LEFT, 0);
    assert_int_equal(DRAFT->skills[SHIELD], SKILL_TRAINED);
    assert_int_equal(DRAFT->skills[MELEE_DEFENSE], SKILL_TRAINED);
}

static void builds_are_saved_and_loaded(void **state) {
    (void)state;
    const creation_draft saved = *DRAFT;
    click(CREATION_BUILDS);
    assert_true(shown(BUILDS_NONE) && !is("enabled", BUILDS_LOAD));
    click(BUILDS_SAVE);
    assert_string_equal(text(CHOICE_NAME, BUILDS_LIST), "Aldric");
    press(KEY_ESCAPE, 0);
    click(heritage_buttons[SHO - 1].button);
    press('B', MODIFIER_CONTROL);
    press(KEY_ENTER, 0);
    assert_same_draft(DRAFT, &saved);
    assert_string_equal(text(SUMMARY_NAME), "Aldric");
}

static void a_plan_is_made_from_the_keyboard(void **state) {
    (void)state;
    const creation_draft start = *DRAFT;
    press('P', MODIFIER_CONTROL);
    press(KEY_RIGHT, 0);
    assert_string_equal(text(PLAN_LEVEL), "2");
    assert_string_equal(text(PLAN_XP_LEFT), "1,000");
    press('L', MODIFIER_CONTROL);
    type("20");
    press(KEY_ENTER, 0);
    press(KEY_RIGHT, MODIFIER_SHIFT);
    press(KEY_LEFT, 0);
    assert_string_equal(text(ITEM_NAME, PLAN_STEP_ROW), "Strength to rank 9");
    assert_string_equal(text(PLAN_VALUE, PLAN_STAT_ROW), "49");
    press(KEY_END, 0);
    press('T', 0);
    assert_string_equal(text(ITEM_NAME, PLAN_STEP_ROW), "Train War Magic");
    assert_contains(text(ERROR_NOTE), "not enough skill credits to have War Magic trained until level 45");

    press('3', MODIFIER_ALT);
    press(KEY_DOWN, 0);
    for (int i = 0; i < 3; i++) press(KEY_RIGHT, MODIFIER_SHIFT);
    assert_string_equal(text(PLAN_LEVEL), "50");
    assert_false(shown(ERROR_NOTE));
    press(KEY_DELETE, 0);
    press('2', MODIFIER_ALT);
    press(KEY_RIGHT, 0);
    assert_string_equal(text(PLAN_CREDITS_LEFT), "18");
    while (DRAFT->plan.steps.count) press('Z', MODIFIER_CONTROL);
    assert_same_draft(DRAFT, &start);
    press(KEY_ESCAPE, 0);
    assert_true(shown(CREATION_ROOT));
}

static void a_saved_build_is_shown_beside_the_draft(void **state) {
    (void)state;
    click(CREATION_PLAN);
    click(PLAN_SAVE);
    drag(spot(0.1f, PLAN_SLIDER), spot(1.1f, PLAN_SLIDER));
    click(PLAN_MORE, PLAN_STAT_ROW);
    click(PLAN_MORE, PLAN_BUFFS);
    click(PLAN_SHOW_BUILDS);
    press(KEY_END, 0);
    open_ui();
    assert_string_equal(text(PLAN_LEVEL), "275");
    assert_string_equal(text(PLAN_VALUE, PLAN_STAT_ROW), "51");
    assert_string_equal(text(PLAN_OTHER, PLAN_STAT_ROW), "50");
    assert_string_equal(text(PLAN_DIFFERENCE, PLAN_STAT_ROW), "+1");
}

static void finish_asks_about_a_plan_that_is_impossible(void **state) {
    (void)state;
    given(command_of(
        load_draft,
        .draft =
            typed_build(
                "{'name': 'Ann', 'template': 'Soldier', 'plan': [{'level': 9, 'ranks': {'War Magic': 1}}]}")
                .draft));
    assert_contains(text(SUMMARY_PLAN), "War Magic is given ranks, but is not trained");
    click(CREATION_FINISH);
    assert_contains(text(DIALOG_TEXT), "Create the character anyway?");
    assert_int_equal(t.s->m->state->connection->pending, PENDING_NONE);
    click(CONFIRM_YES);
    assert_int_equal(t.s->m->state->connection->pending, PENDING_CREATE);
}

static int open_fonts(void **state) {
    (void)state;
    t.fonts = font_library_open(NULL);
    return !t.fonts;
}

static int close_fonts(void **state) {
    (void)state;
    font_library_close(t.fonts);
    json_decref(t.elements);
    buffer_free(&t.sent);
    return 0;
}

#define IN_SKIN(test, label, skin)                                                                           \
    {                                                                                                        \
#test label, test, set_up, tear_down, &(skin_kind) { skin }                                          \
    }
#define MODERN(test) IN_SKIN(test, "", SKIN_MODERN)
#define BOTH(test) MODERN(test), IN_SKIN(test, " (retail)", SKIN_RETAIL)

int main(void) {
    const struct CMUnitTest tests[] = {
        BOTH(tabs_and_buttons_turn_the_pages),
        BOTH(each_button_chooses_its_own),
        BOTH(sliders_locks_and_typed_values_balance),
        BOTH(a_skill_moves_as_its_level_changes),
        MODERN(search_narrows_the_skills),
        BOTH(spins_swatches_and_shade_dress_the_figure),
        BOTH(gear_knights_and_olthoi_have_a_shorter_page),
        BOTH(the_camera_turns_and_zooms),
        BOTH(the_name_field_filters_and_limits),
        BOTH(a_refusal_leaves_the_name_ready_for_retyping),
        BOTH(a_missing_name_can_be_typed_at_once),
        BOTH(a_new_window_resumes_mid_edit),
        BOTH(the_keyboard_alone_is_enough),
        MODERN(the_arrows_change_only_a_skill_that_is_listed),
        MODERN(builds_are_saved_and_loaded),
        BOTH(a_plan_is_made_from_the_keyboard),
        MODERN(a_saved_build_is_shown_beside_the_draft),
        MODERN(finish_asks_about_a_plan_that_is_impossible),
    };
    return cmocka_run_group_tests(tests, open_fonts, close_fonts);
}
