// A trip through two learned portals: followed in a real window, and shown to a player behind the relay.
#include <stdlib.h>

#include "tests/e2e/window.h"

enum { VILLAGE = 0xC6A9, HUB = 0x0107, HAMLET = 0xCBB0 };

// Has the instance `player` give a command that teleports, and waits until this instance has seen the
// arrival.
static void travel(const char *player, const char *verb, const char *what, uint32_t landblock) {
    arwic(verb, what, "--instance", player);
    await_state(s->player->place.cell >> 16 == landblock && s->player->settled);
}

static void learn_the_way(const char *player) {
    travel(player, "use", "Portal to the Crossways", HUB);
    travel(player, "use", "Juniper Ridge Portal", HAMLET);
    arwic("use", "Ranger Teague", "--instance", player);
    arwic("answer", "yes", "--instance", player);
    await_state(s->contracts.count == 1);
    travel(player, "say", "@home", VILLAGE);
}

static void show_the_way(void) {
    open_window(NULL);
    click_on(.id = CONTRACTS_ROW_NAME, .text = "The Ghost of Juniper Ridge");
    click_on(.id = CONTRACTS_SHOW_WAY);
}

static void see_the_whole_trip(void) {
    see(.id = TRIP_GOAL, .text = "To the quest area");
    see(.within = TRIP_STEPS, .text = "Portal to the Crossways");
    see(.within = TRIP_STEPS, .text = "Juniper Ridge Portal");
    await_state(s->route->status == ROUTE_STATUS_FOUND && s->route->shown_only);
}

static void a_trip_is_shown_and_followed(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Aria");
    learn_the_way("default");
    assert_contains(arwic("find", "Juniper"), "Juniper Ridge Portal");
    show_the_way();
    see_the_whole_trip();
    click_on(.id = CONTRACTS_GO_TO_CONTACT);
    see(.id = TRIP_GOAL, .text = "To Ranger Teague");
    see(.id = TRIP_NOTE, .text = "You have arrived.");
    assert_int_equal(latest_state()->player->place.cell >> 16, HAMLET);
    assert_int_equal(latest_state()->trip->teleports, 2);
    const app_state *s = latest_state();
    for (size_t i = 0; i < s->toasts.count; i++) assert_false(s->toasts.rows[i]->error);
}

static void a_relayed_player_is_shown_each_step(void **state) {
    (void)state;
    const char *realm = start_realm(NULL), *port = free_port();
    arwic("companion", "--server", realm, "--listen", port, "--headless", "--detach", "--dat-dir",
          path_of_sample_data().text);
    setenv("ARWIC_INSTANCE", "game", 1);
    play_server(textf("127.0.0.1:%s", port), "ann", "secret");
    arwic("wait", "select");
    create_and_enter("Aria");
    unsetenv("ARWIC_INSTANCE");
    learn_the_way("game");
    show_the_way();
    see_the_whole_trip();
    click_on(.id = CONTRACTS_GO_TO_CONTACT, .text = "Way");
    see(.id = TRIP_GOAL, .text = "To Ranger Teague");
    assert_false(on_screen(.id = TRIP_FOLLOW));

    travel("game", "use", "Portal to the Crossways", HUB);
    see_no(.within = TRIP_STEPS, .text = "Portal to the Crossways");
    see(.within = TRIP_STEPS, .text = "Juniper Ridge Portal");
    travel("game", "use", "Juniper Ridge Portal", HAMLET);
    see_no(.within = TRIP_STEPS, .text = "Juniper Ridge Portal");
    arwic("go", "Ranger Teague", "--instance", "game");
    see(.id = TRIP_NOTE, .text = "You have arrived.");
}

int main(void) {
    const struct CMUnitTest tests[] = {e2e_test(a_trip_is_shown_and_followed),
                                       e2e_test(a_relayed_player_is_shown_each_step)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
