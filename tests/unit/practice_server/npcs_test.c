// How the realm's people answer: their turns, pauses, gestures and spells.
#include "tests/unit/practice_server/test_clients.h"

static void a_villager_that_is_speaking_heeds_nobody(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    use(c, SCHOLAR);
    assert_non_null(next_event(c, EVENT_tell));
    use(c, SCHOLAR);
    assert_no_event(c, tell);
    assert_int_equal(expect_event(c, use_done)->code, 0);
    pass_time(2);
    assert_contains(expect_event(c, tell)->text, "way down");
}

static void a_villager_turns_first_and_is_busy_meanwhile(void **state) {
    (void)state;
    realm *r = open_realm("--turn-wait", "2");
    test_client *aria = new_player(r, "Aria"), *bree = new_player(r, "Bree");
    use(aria, WARDEN);
    assert_int_equal(expect_event(aria, use_done)->code, 0);
    const turn_ordered_event *turn = expect_event(bree, turn_ordered);
    assert_true(turn->id == village_guid(WARDEN) && turn->target == id_of(bree, "Aria"));
    use(bree, WARDEN);
    give(bree, ITEM_APPLE, 1, WARDEN);
    assert_int_equal(expect_event(bree, game_error)->code, WEENIE_ERROR_AI_REFUSE_ITEM_DURING_EMOTE);
    assert_no_event(aria, tell);
    pass_time(2);
    assert_non_null(next_event(aria, EVENT_question_asked));
    assert_no_event(bree, tell);
}

static void a_use_just_before_a_gesture_is_lost(void **state) {
    (void)state;
    test_client *c =
        new_player(open_realm("--gesture-wait", "10", "--seed", "1", "--start-in-dungeon"), "Aria");
    visit(c, DELVER);
    forget_events(c);
    const message *gesture = NULL;
    for (int tenths = 0; !gesture && tenths < 250; tenths++) {
        pass_time(0.1);
        gesture = next_event(c, EVENT_motion_set);
        if (gesture && gesture->motion_set->id != village_guid(DELVER)) gesture = NULL;
    }
    assert_non_null(gesture);
    pass_time(9.4);
    send_event(c, use_sent, .id = village_guid(DELVER));
    pass_time(3);
    assert_no_event(c, tell);
    send_event(c, use_sent, .id = village_guid(DELVER));
    assert_non_null(next_event(c, EVENT_tell));
}

static void a_spell_teleports_after_the_use_is_done_and_the_far_side_comes_late(void **state) {
    (void)state;
    test_client *c = new_player(open_realm("--sight-wait", "0.3", "--start-in-dungeon"), "Aria");
    use(c, WAYFINDER);
    assert_int_equal(expect_event(c, use_done)->code, 0);
    assert_no_event(c, teleported);
    pass_time(1.1);
    assert_string_equal(expect_event(c, system_chat)->text,
                        "Wayfinder Sable teleports you with Homeward Sending.");
    assert_non_null(next_event(c, EVENT_teleported));
    assert_int_equal(place_of(c).cell, village_green.cell);
    assert_no_event(c, object_created);
    arrive(c);
    assert_non_null(object_named(c, "Warden Maren"));
}

static void one_who_has_left_is_not_teleported(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *aria = new_player(r, "Aria"), *bree = new_player(r, "Bree");
    use(aria, WAYFINDER);
    log_off(aria);
    pass_time(2);
    assert_no_event(aria, teleported);
    use(bree, WAYFINDER);
    assert_non_null(next_event(bree, EVENT_tell));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        realm_test(a_villager_that_is_speaking_heeds_nobody),
        realm_test(a_villager_turns_first_and_is_busy_meanwhile),
        realm_test(a_use_just_before_a_gesture_is_lost),
        realm_test(a_spell_teleports_after_the_use_is_done_and_the_far_side_comes_late),
        realm_test(one_who_has_left_is_not_teleported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
