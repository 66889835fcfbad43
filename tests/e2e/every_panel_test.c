// A real window with all the world's panels on show, while processes are killed and datagrams lost.
#include <signal.h>

#include "tests/e2e/window.h"

static const struct {
    screen_kind screen;
    const char *name;
} PANELS[] = {
#define DECLARE_PANEL(NAME, name, ...) {SCREEN_##NAME, #name},
#include "uiproc/skin/ids/panels.def"
#undef DECLARE_PANEL
};

enum { PANELS_IN_A_COLUMN = 3 };

static bool slow;

static void open_every_panel(void) {
    arwic("say", "@visit Contract Broker");
    eventually(strstr(arwic("nearby"), "Contract Broker"));
    arwic("drop", "Sack");
    arwic("open", "Sack");
    arwic("shop", "Contract Broker");
    arwic("examine", "Blade");
    arwic("read", "Letter");
    arwic("trip", "Warden Maren");
    for (uint32_t i = 0; i < COUNT_OF(PANELS); i++)
        send_command(command_of(place_panel, .name = PANELS[i].name, .column = 1 + i / PANELS_IN_A_COLUMN,
                                .order = 1 + i % PANELS_IN_A_COLUMN));
}

static void see_every_panel(void) {
    for (size_t i = 0; i < COUNT_OF(PANELS); i++) see(.id = screen_layout_of(PANELS[i].screen)->root);
}

// Each kill comes while a purchase is on its way, which would show if it were lost or made twice.
static void nothing_is_lost_with_every_panel_open(void **state) {
    (void)state;
    play_server(start_realm(WORDS("--loss", slow ? "20" : "0", "--seed", "3")), "wren", "secret");
    arwic("wait", "select");
    create_and_enter("Wren");
    send_command(command_of(close_dialog, 0));
    open_every_panel();
    uint32_t generation = latest_state()->connection->generation;
    int rounds = slow ? 40 : 2;
    process window = open_window(NULL);
    for (int round = 1; round <= rounds; round++) {
        see_every_panel();
        process purchase = arwic_start("buy", "Apple");
        await_state(s->player->activity == ACTIVITY_BUYING || s->sheet->coins == 500 - 3 * (uint32_t)round);
        end_program("statesvc", SIGKILL);
        interrupt(window, SIGKILL);
        window = open_window(NULL);
        assert_contains(output_of(purchase), "You buy Apple");
        assert_int_equal(number_at(arwic_json("sheet", "--json"), "coins"), 500 - 3 * round);
    }
    see_every_panel();
    assert_int_equal(latest_state()->connection->generation, generation);
}

int main(int argc, char **argv) {
    slow = argc > 1 && strcmp(argv[1], "--slow") == 0;
    const struct CMUnitTest tests[] = {e2e_test(nothing_is_lost_with_every_panel_open)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
