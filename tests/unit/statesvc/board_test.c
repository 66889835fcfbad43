// The board's part of the state.
#include "rig.h"

static void it_outlasts_a_connection(void **state) {
    (void)state;
    reach_world();
    message late = *command_of(search_board, .text = "rats");
    late.generation = rig->state->connection->generation;
    live(command_of(lay_out_board, .layout = BOARD_AS_GRID));
    live(command_of(filter_board, .filter = {.server = "Far", .ready = true}));
    live(command_of(select_on_board, .selection = {.character = {"Far", ARIA}, .quest = "contract:1"}));
    live(command_of(logout, 0));
    live(&late);
    const board_state *board = rig->state->board;
    assert_true(board->layout == BOARD_AS_GRID && board->filter.ready);
    assert_string_equal(board->filter.server, "Far");
    assert_string_equal(board->search, "rats");
    assert_string_equal(board->selection.quest, "contract:1");
}

static void every_session_has_the_same(void **state) {
    (void)state;
    message arrival = *event_of(contract_update, .id = 1, .stage = 2);
    arrival.session = 7;
    live(command_of(search_board, .text = "rats"));
    injected(&arrival);
    assert_string_equal(sessions_find(&rig->sessions, 7)->board->search, "rats");
    message from_the_game = *command_of(turn_board, .tab = BOARD_TAB_FLAGS);
    from_the_game.session = 7;
    live(&from_the_game);
    assert_int_equal(rig->state->board->tab, BOARD_TAB_FLAGS);
}

static void another_page_starts_with_no_search(void **state) {
    (void)state;
    live(command_of(search_board, .text = "rats"));
    live(command_of(turn_board, .tab = BOARD_TAB_QUESTS));
    assert_string_equal(rig->state->board->search, "rats");
    live(command_of(turn_board, .tab = BOARD_TAB_FLAGS));
    assert_string_equal(rig->state->board->search, "");
}

static void a_character_that_enters_becomes_the_subject(void **state) {
    (void)state;
    live(command_of(set_board_subject, .subject = {"Far", BRAM}));
    reach_select();
    assert_int_equal(rig->state->board->subject.id, BRAM);
    live(command_of(enter, .id = ARIA));
    assert_int_equal(rig->state->board->subject.id, 0);
}

static void a_name_past_the_limit_is_refused(void **state) {
    (void)state;
    char name[BOARD_TEXT_LIMIT + 2] = {0};
    memset(name, 'a', BOARD_TEXT_LIMIT + 1);
    expect_refusal(command_of(filter_board, .filter.account = name), REFUSAL_INVALID, "at most 512");
    expect_refusal(command_of(select_on_board, .selection.quest = name), REFUSAL_INVALID, "at most 512");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(it_outlasts_a_connection),           rig_test(every_session_has_the_same),
        rig_test(another_page_starts_with_no_search), rig_test(a_character_that_enters_becomes_the_subject),
        rig_test(a_name_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
