// The board: All characters, the catalogue, the flags and the history.
#include "common/base/files.h"
#include "common/dat/set.h"
#include "common/rules/contract_text.h"
#include "common/rules/quest_flags.h"
#include "common/store/settings.h"
#include "rig.h"
#include "tests/support/ledger.h"

enum { GARDEN = 1, HENS = 2 }; // in the sample data
enum { WREN = 1, ASH, BRAM };
enum { KEY_F2 = KEY_F1 + 1, HOUR = 3600 };

static const char GARDEN_NAME[] = "Water for the Garden";

static dat_set *data;

static int set_up(void **state) {
    rig_setup(state);
    failure why;
    data = dat_set_open(path_of_sample_data().text, &why);
    require_ok(data, why);
    STATE_EDIT(rig.state, connection, next.server = "Far", next.account = "first");
    STATE_EDIT(rig.state, view, next.ledger_open = true);
    return 0;
}

static int tear_down(void **state) {
    dat_set_close(data);
    return rig_teardown(state);
}

#define board_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static const dat_contract_table *table(void) { return dat_get_contracts(data, NULL); }

// Stores the character with what the state holds, and then empties that.
static void store(uint32_t id, const char *name) {
    STATE_EDIT(rig.state, connection, next.character = id, next.character_name = name);
    store_in_ledger(rig.state, table());
    if (rig.state->quests->listed != 0) {
        arena memory = {0};
        write_flags_request update = ledger_flags_update_of(rig.state, table(), &memory);
        failure why;
        require_ok(ledger_store_flags(&(ledger_writer){0}, &update, &why), why);
        arena_free(&memory);
    }
    const state_part held[] = {PART_contracts, PART_flags, PART_quests, PART_kill_tasks};
    for (size_t i = 0; i < COUNT_OF(held); i++) state_clear(rig.state, held[i]);
}

static void store_with(uint32_t id, const char *name, uint32_t stage, seconds repeats_in) {
    hold_contract(GARDEN, stage, repeats_in);
    store(id, name);
}

static void list_flag(const char *name, const char *description, seconds ago, uint32_t wait) {
    char lower[64] = {0};
    for (size_t i = 0; name[i]; i++)
        lower[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] + 'a' - 'A' : name[i]);
    state_put(rig.state, PART_flags,
              &(quest_flag){.key = quest_flags_key(rig.state, lower),
                            .name = lower,
                            .description = description,
                            .count = 1,
                            .changed_at = floor(clock_wall() - ago),
                            .maximum = -1,
                            .wait = wait});
    STATE_EDIT(rig.state, quests, next.listed = clock_now(), next.list = 1);
}

static void list_garden_as_waiting(void) {
    list_flag(dat_contract_find(table(), GARDEN)->flag_repeat_time, "The garden is watered", HOUR - 90,
              3 * HOUR);
}

static void the_login_screen_leads_with_what_is_ready(void **state) {
    (void)state;
    STATE_EDIT(rig.state, view, next.ledger_open = false);
    assert_null(shown(.id = LOGIN_OUTLOOK));
    click_on(.id = OPEN_LEDGER);
    assert_true(sent(show_ledger)->open);

    store_with(WREN, "Wren", STAGE_AVAILABLE, 0);
    store_with(ASH, "Ash", STAGE_DONE, 2 * HOUR + 90);
    assert_string_equal(shown_text(.id = OUTLOOK_READY), "1 ready");
    assert_string_equal(shown_text(.id = OUTLOOK_READY_NOTE), "Wren 1");
    assert_string_equal(shown_text(.id = OUTLOOK_NEXT), "Next in 2h 1m");
    assert_string_equal(shown_text(.id = OUTLOOK_NEXT_NOTE), "Water for the Garden, for Ash");
    click_on(.id = LOGIN_OUTLOOK);
    assert_true(sent(show_ledger)->open);
}

static void one_key_opens_it_from_every_screen(void **state) {
    (void)state;
    STATE_EDIT(rig.state, view, next.ledger_open = false);
    for (phase each = PHASE_LOGIN; each <= PHASE_WORLD; each++) {
        go_to(each);
        press_key('L', MODIFIER_CONTROL);
        assert_true(sent(show_ledger)->open);
    }
}

static void it_counts_down_and_ages(void **state) {
    (void)state;
    assert_contains(shown_text(.id = BOARD_NONE), "Nothing on record");
    store_with(WREN, "Wren", STAGE_DONE, 2 * HOUR + 90);
    assert_string_equal(shown_text(.id = BOARD_AGE), "just now");
    rig.input.now += HOUR + 5;
    assert_string_equal(shown_text(.id = BOARD_STATUS), "in 1h 1m");
    assert_string_equal(shown_text(.id = BOARD_AGE), "1h ago");
    rig.input.now += HOUR + 100;
    assert_string_equal(shown_text(.id = BOARD_STATUS), "Ready");
    assert_string_equal(shown_text(.id = OUTLOOK_READY), "1 ready");
}

static void escape_clears_the_search_and_then_closes(void **state) {
    (void)state;
    store_with(WREN, "Wren", STAGE_AVAILABLE, 0);
    store_with(ASH, "Ash", STAGE_AVAILABLE, 0);
    type_text("wre");
    assert_string_equal(shown_text(.id = BOARD_CHARACTER), "Wren");
    type_text("x");
    assert_contains(shown_text(.id = BOARD_NONE), "Nothing here mentions");
    press_key(KEY_ESCAPE, 0);
    assert_string_equal(shown_text(.id = BOARD_CHARACTER), "Ash");
    press_key(KEY_ESCAPE, 0);
    assert_false(sent(show_ledger)->open);
}

static void filters_are_set_from_the_keyboard(void **state) {
    (void)state;
    store_with(ASH, "Ash", STAGE_DONE, HOUR);
    STATE_EDIT(rig.state, connection, next.account = "second");
    store_with(BRAM, "Bram", STAGE_AVAILABLE, 0);
    STATE_EDIT(rig.state, connection, next.server = "Near");
    hold_contract(HENS, STAGE_AVAILABLE, 0);
    store(WREN, "Wren");

    press_key('S', MODIFIER_ALT);
    press_key(KEY_DOWN, 0);
    press_key(KEY_ENTER, 0);
    assert_string_equal(shown_text(.id = BOARD_PICK_SERVER), "Far");
    assert_string_equal(shown_text(.id = BOARD_FOOTNOTE), "2 quests on 2 characters.");
    press_key('A', MODIFIER_ALT);
    click_on(.id = ITEM_NAME, .text = "first");
    assert_string_equal(shown_text(.id = BOARD_CHARACTER), "Ash");
    press_key('R', MODIFIER_ALT);
    assert_contains(shown_text(.id = BOARD_NONE), "Nothing is ready");
    assert_contains(shown_text(.id = OUTLOOK_NEXT_NOTE), "for Ash");

    STATE_EDIT(rig.state, board, next.filter = (board_filter){0});
    click_on(.id = BOARD_CHARACTER, .text = "Wren");
    press_key('D', MODIFIER_CONTROL);
    press_key('F', MODIFIER_ALT);
    assert_string_equal(shown_text(.id = BOARD_CHARACTER), "Wren");
    assert_null(shown(.text = GARDEN_NAME));
    click_on(.id = BOARD_STAR);
    assert_contains(shown_text(.id = BOARD_NONE), "No favourite");
}

static void it_keeps_its_selection_and_question_as_rows_move(void **state) {
    (void)state;
    store_with(ASH, "Ash", STAGE_DONE, 100);
    store_with(WREN, "Wren", STAGE_AVAILABLE, 0);
    click_on(.id = BOARD_CHARACTER, .text = "Wren");
    rig.input.now += 200;
    assert_string_equal(shown_text(.id = BOARD_CHARACTER), "Ash");
    click_on(.id = BOARD_FORGET);
    press_key(KEY_ESCAPE, 0);
    assert_null(shown(.id = FORM_TITLE));

    press_key(KEY_DELETE, 0);
    store_with(BRAM, "Bram", STAGE_AVAILABLE, 0);
    assert_string_equal(shown_text(.id = FORM_TITLE), "Forget Wren of Far?");
    press_key(KEY_ENTER, 0);
    assert_null(shown(.text = "Wren"));
    assert_string_equal(shown_text(.id = OUTLOOK_READY_NOTE), "Ash 1  ·  Bram 1");
}

static void store_a_crowd(void) {
    for (uint32_t id = 1; id <= 40; id++)
        store_with(id, path_format("Alt %02u", id).text, STAGE_DONE, id * HOUR + 90);
}

static void a_write_does_not_scroll_the_list(void **state) {
    (void)state;
    store_a_crowd();
    click_on(.id = BOARD_CHARACTER, .text = "Alt 02");
    press_key('F', MODIFIER_CONTROL);
    press_key(KEY_PAGE_DOWN, 0);
    press_key(KEY_PAGE_DOWN, 0);
    assert_non_null(shown(.text = "Alt 30"));
    store_with(1, "Alt 01", STAGE_DONE, 99 * HOUR);
    assert_non_null(shown(.text = "Alt 30"));
    assert_contains(shown_text(.id = BOARD_FOOTNOTE), "Alt 02 of Far");
    type_text("alt");
    assert_non_null(shown(.text = "Alt 03"));
}

static void nothing_on_it_changes_within_a_minute(void **state) {
    (void)state;
    store_a_crowd();
    for (board_layout layout = BOARD_AS_LIST; layout <= BOARD_AS_GRID; layout++) {
        STATE_EDIT(rig.state, board, next.layout = layout);
        json_t *before = json_incref(draw_frame());
        rig.input.now += 5;
        assert_true(json_equal(before, draw_frame()));
        json_decref(before);
    }
}

static void it_keeps_its_scale_over_a_retail_screen(void **state) {
    (void)state;
    use_retail_skin(path_of_sample_data().text);
    go_to(PHASE_SELECT);
    draw_frame();
    assert_true(rig.output.list->scale == 1);
    STATE_EDIT(rig.state, view, next.ledger_open = false);
    draw_frame();
    assert_true(rig.output.list->scale > 1);
}

static void the_grid_has_only_the_cells_in_view_and_follows_the_cursor(void **state) {
    (void)state;
    store_a_crowd();
    hold_contract(HENS, STAGE_AVAILABLE, 0);
    store(41, "Wren");
    press_key('G', MODIFIER_ALT);
    assert_non_null(shown(.id = BOARD_STATUS, .text = "3h 1m"));
    assert_null(shown(.text = "Alt 20"));
    click_on(.id = BOARD_STATUS, .text = "3h 1m");
    assert_contains(shown_text(.id = BOARD_FOOTNOTE), "Alt 03 of Far");
    for (int i = 0; i < 17; i++) press_key(KEY_RIGHT, 0);
    assert_contains(shown_text(.id = BOARD_FOOTNOTE), "Alt 20 of Far");
    assert_non_null(shown(.id = BOARD_STATUS, .text = "20h 1m"));
    assert_null(shown(.text = "Alt 03"));
    assert_non_null(shown(.id = BOARD_QUEST, .text = GARDEN_NAME));

    press_key('G', MODIFIER_ALT);
    assert_non_null(shown(.id = BOARD_CHARACTER, .text = "Alt 20"));
    assert_contains(shown_text(.id = BOARD_FOOTNOTE), "Alt 20 of Far");
}

static void a_timer_is_added_renamed_and_removed(void **state) {
    (void)state;
    press_key('N', MODIFIER_CONTROL);
    type_text("Casino key");
    press_key(KEY_ENTER, 0);
    type_text("20");
    press_key(KEY_ENTER, 0);
    assert_contains(shown_text(.id = FORM_PROBLEM), "is not a duration");
    type_text("h 30s");
    press_key(KEY_ENTER, 0);
    assert_string_equal(shown_text(.id = BOARD_STATUS), "in 20h 0m");

    press_key(KEY_DOWN, 0);
    press_key(KEY_F2, 0);
    type_text("Gold key");
    press_key(KEY_ENTER, 0);
    assert_string_equal(shown_text(.id = BOARD_QUEST), "Gold key");
    press_key(KEY_DELETE, 0);
    click_on(.id = FORM_ACCEPT);
    assert_contains(shown_text(.id = BOARD_NONE), "Nothing on record");
}

static void a_kill_task_is_a_row_whose_character_can_get_a_timer(void **state) {
    (void)state;
    state_put(rig.state, PART_kill_tasks,
              &(kill_task){.number = 1, .creatures = "Rats", .count = 1, .goal = 3, .arrived = clock_now()});
    store(WREN, "Wren");
    assert_string_equal(shown_text(.id = BOARD_STATUS), "1/3");
    click_on(.id = BOARD_QUEST, .text = "Rats");
    click_on(.id = BOARD_ADD_TIMER);
    type_text("Stipend");
    press_key(KEY_TAB, 0);
    type_text("6d");
    press_key(KEY_ENTER, 0);
    assert_string_equal(shown_text(.id = OUTLOOK_NEXT_NOTE), "Stipend, for Wren");
}

static void the_catalogue_says_why_nothing_is_known(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    STATE_EDIT(rig.state, connection, next.live = true, next.character = WREN, next.character_name = "Wren");
    press_key('2', MODIFIER_ALT);
    type_text("water for");
    assert_string_equal(shown_text(.id = BOARD_STATUS), "Unknown");
    assert_contains(shown_text(.id = BOARD_KNOWLEDGE_TEXT), "has not asked");
    click_on(.id = BOARD_ASK);
    assert_non_null(sent(ask_flags));
    STATE_EDIT(rig.state, quests, next.command_off = true);
    assert_contains(shown_text(.id = BOARD_KNOWLEDGE_TEXT), "@myquests turned off");
    STATE_EDIT(rig.state, quests, next.command_off = false);
    STATE_EDIT(rig.state, connection, next.relayed = true);
    assert_contains(shown_text(.id = BOARD_KNOWLEDGE_TEXT), "Type /myquests in the game");
    assert_null(shown(.id = BOARD_ASK));

    list_garden_as_waiting();
    assert_string_equal(shown_text(.id = BOARD_STATUS), "in 2h 1m");
    click_on(.id = BOARD_QUEST, .text = GARDEN_NAME);
    assert_contains(shown_text(.id = CATALOGUE_SOURCE), "Worked out from Wren's flags");
    assert_contains(shown_text(.id = CATALOGUE_START), "Warden Maren");
}

static void the_catalogue_opens_on_a_row_without_logging_in(void **state) {
    (void)state;
    list_garden_as_waiting();
    store(WREN, "Wren");
    store_with(ASH, "Ash", STAGE_COUNTER + 2, 0);
    double_click_on(.id = BOARD_CHARACTER, .text = "Wren");
    assert_string_equal(shown_text(.id = CATALOGUE_TITLE), GARDEN_NAME);
    assert_string_equal(shown_text(.id = CATALOGUE_STATUS), "Ready again in 2h 1m");
    press_key('C', MODIFIER_ALT);
    click_on(.id = ITEM_NAME, .text = "Ash");
    assert_string_equal(shown_text(.id = CATALOGUE_STATUS), "2/3 Buckets drawn");
    assert_contains(shown_text(.id = BOARD_KNOWLEDGE_TEXT), "Ash's quest flags are not known");
}

static void flags_get_names_and_links_from_an_import(void **state) {
    (void)state;
    list_flag("pestwait", "Wait before the next job", HOUR - 90, 20 * HOUR);
    list_flag("other", "", 0, 0);
    store(WREN, "Wren");
    press_key('3', MODIFIER_ALT);
    type_text("next job");
    assert_string_equal(shown_text(.id = BOARD_STATUS), "in 19h 1m");
    press_key(KEY_DOWN, 0);
    assert_non_null(shown(.id = BOARD_COPY_LINK, .ghosted = true));

    static const char CSV[] = "QuestFlag,Quest,Url\nPestWait,Cellar Pests,https://wiki.example/pests\n";
    file_path path = path_in_config("quests.csv");
    failure why;
    require_ok(file_replace(path.text, (span){(const uint8_t *)CSV, strlen(CSV)}, &why), why);
    press_key('I', MODIFIER_CONTROL);
    type_text("/");
    press_key(KEY_ENTER, 0);
    assert_contains(shown_text(.id = FORM_PROBLEM), "is not a file");
    type_text(path.text + 1);
    press_key(KEY_ENTER, 0);
    assert_string_equal(shown_text(.id = BOARD_QUEST), "Cellar Pests");
    press_key('C', MODIFIER_CONTROL);
    assert_string_equal(rig.clipboard.text, "https://wiki.example/pests");
}

static void the_history_lists_completions(void **state) {
    (void)state;
    press_key('4', MODIFIER_ALT);
    assert_contains(shown_text(.id = BOARD_NONE), "as your characters complete");
    store_with(WREN, "Wren", STAGE_IN_PROGRESS, 0);
    store_with(WREN, "Wren", STAGE_DONE, HOUR);
    assert_string_equal(shown_text(.id = BOARD_QUEST), GARDEN_NAME);
    assert_string_equal(shown_text(.id = BOARD_CHARACTER), "Wren");
}

static void it_refreshes_and_sets_notifications(void **state) {
    (void)state;
    assert_null(shown(.id = BOARD_REFRESH));
    press_key('R', MODIFIER_CONTROL);
    assert_true(sent(refresh)->all);
    STATE_EDIT(rig.state, connection, next.live = true, next.phase = PHASE_SELECT);
    click_on(.id = BOARD_REFRESH);
    assert_false(sent(refresh)->all);

    click_on(.id = BOARD_NOTIFICATIONS, .text = "Notify: while open");
    click_on(.id = ITEM_NAME, .text = "Never");
    assert_string_equal(shown_text(.id = BOARD_NOTIFICATIONS), "Notify: never");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        board_test(the_login_screen_leads_with_what_is_ready),
        board_test(one_key_opens_it_from_every_screen),
        board_test(it_counts_down_and_ages),
        board_test(escape_clears_the_search_and_then_closes),
        board_test(filters_are_set_from_the_keyboard),
        board_test(it_keeps_its_selection_and_question_as_rows_move),
        board_test(a_write_does_not_scroll_the_list),
        board_test(nothing_on_it_changes_within_a_minute),
        board_test(it_keeps_its_scale_over_a_retail_screen),
        board_test(the_grid_has_only_the_cells_in_view_and_follows_the_cursor),
        board_test(a_timer_is_added_renamed_and_removed),
        board_test(a_kill_task_is_a_row_whose_character_can_get_a_timer),
        board_test(the_catalogue_says_why_nothing_is_known),
        board_test(the_catalogue_opens_on_a_row_without_logging_in),
        board_test(flags_get_names_and_links_from_an_import),
        board_test(the_history_lists_completions),
        board_test(it_refreshes_and_sets_notifications),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
