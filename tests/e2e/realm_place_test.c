// Walks through the practice realm's houses and dungeon by the command line, while the realm checks each
// step.
#include "tests/e2e/harness.h"

enum { VILLAGE = 0xC6A9, DUNGEON = 0x01D9 };

static void somebody_upstairs_is_reached_and_a_locked_door_is_not_passed(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Aria");
    arwic("say", "@visit Inn Door");
    await_state(s->player->place.y > 95 && s->player->settled);
    assert_contains(arwic("use", "Scholar Wick"), "the stairs");
    assert_true(latest_state()->player->place.z > 21);

    arwic("say", "@visit Hall Door");
    await_state(s->player->place.x < 70 && s->player->settled);
    outcome refused = arwic_try("use", "Hall Door");
    assert_int_equal(refused.status, 1);
    assert_contains(refused.err, "locked");
}

static void a_character_started_in_the_dungeon_finds_its_way_out(void **state) {
    (void)state;
    arwic("play", "--practice", "--start-in-dungeon", "--headless", "--detach");
    arwic("wait", "select");
    create_and_enter("Aria");
    assert_int_equal(latest_state()->player->place.cell >> 16, DUNGEON);
    arwic("go", "0x01D9010C,11,-57,-12"); // the crypt, from which the portal can be seen
    arwic("use", "Surface Portal");
    await_state(s->player->place.cell >> 16 == VILLAGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(somebody_upstairs_is_reached_and_a_locked_door_is_not_passed),
        e2e_test(a_character_started_in_the_dungeon_finds_its_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
