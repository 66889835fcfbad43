// The board in a real window, while another instance plays.
#include <signal.h>

#include "tests/e2e/window.h"

static const char *const QUEST = "Water for the Garden";

static process open_on_login_screen(void) {
    play_practice();
    create_and_enter("Wren");
    arwic("use", "Warden Maren");
    arwic("answer", "yes");
    await_state(s->contracts.count == 1 && s->quests->listed != 0);
    send_command(command_of(logout, 0));
    await_state(s->connection->phase == PHASE_LOGIN);
    return open_window(NULL);
}

static void the_board_follows_the_ledger_and_survives_its_window(void **state) {
    (void)state;
    process window = open_on_login_screen();
    click_on(.id = LOGIN_OUTLOOK);
    see(.id = BOARD_QUEST, .text = QUEST);

    arwic("timers", "add", "Casino key", "2s", "--character", "Wren");
    see(.id = OUTLOOK_READY_NOTE, .text = "Wren 1");

    press_keys("alt+g");
    see(.id = BOARD_QUEST, .within = BOARD_GRID_PAGE, .text = "Casino key");
    type_text("water");
    see_no(.id = BOARD_QUEST, .text = "Casino key");
    await_state(strcmp(s->board->search, "water") == 0);
    press_keys("Down");
    await_state(strcmp(s->board->selection.quest, "contract:1") == 0);
    press_keys("ctrl+d");
    eventually(strstr(arwic("favourite"), QUEST));

    interrupt(window, SIGTERM);
    open_window(NULL);
    see(.id = BOARD_SHOW_GRID, .selected = true);
    see(.id = BOARD_SEARCH, .text = "water");
    see(.id = BOARD_FOOTNOTE, .part = "Wren of Practice realm");

    press_keys("Down", "Return");
    see(.id = CATALOGUE_TITLE, .text = QUEST);
    see(.id = CATALOGUE_SOURCE, .part = "Wren held this contract");
    see(.id = BOARD_STATUS, .text = "Ready"); // one that the flags show available
    press_keys("Escape");
    see(.id = LOGIN_CONNECT);
}

int main(void) {
    const struct CMUnitTest tests[] = {e2e_test(the_board_follows_the_ledger_and_survives_its_window)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
