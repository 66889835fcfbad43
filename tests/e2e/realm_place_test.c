// Walks through the practice realm's houses by the command line, while the realm checks each step.
#include "tests/e2e/harness.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(somebody_upstairs_is_reached_and_a_locked_door_is_not_passed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
