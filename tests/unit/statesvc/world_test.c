// Objects, using and giving.
#include "common/rules/surroundings.h"
#include "rig.h"
#include "statesvc/owners/world.h"

#define PLAYER (rig->state->player)

static void a_gift_is_asked_about_then_taken_or_refused(void **state) {
    (void)state;
    reach_world();
    live(event_of(object_moved, .id = WARDEN, .place = {START_CELL, 85, 12, 94}));
    expect_refusal(command_of(give, .item = WARDEN, .receiver = WARDEN), REFUSAL_NOT_FOUND, "carry no such");
    live(command_of(give, .item = APPLE, .receiver = WARDEN));
    assert_string_equal(rig->state->dialog->text, "Give Apple to Warden?");
    assert_null(take_request());
    expect_refusal(command_of(close_dialog, .yes = true, .text = "0"), REFUSAL_INVALID, "how many");
    live(event_of(stack_changed, .id = APPLE, .stack = 3));
    live(command_of(give, .item = APPLE, .receiver = WARDEN));
    live(command_of(close_dialog, .yes = true, .text = "2"));
    const give_sent_event *gift = expect_request(EVENT_give_sent)->give_sent;
    assert_true(gift->receiver == WARDEN && gift->amount == 2);
    expect_refusal(command_of(use, .id = WARDEN), REFUSAL_BUSY, "still giving Apple");
    live(event_of(game_error, .code = 0x046A, .argument = "Warden"));
    live(event_of(item_refused, .id = APPLE));
    assert_string_equal(PLAYER->error, "Warden has no use for that.");

    live(command_of(give, .item = APPLE, .receiver = WARDEN, .confirmed = true));
    live(event_of(item_contained, .id = APPLE, .container = WARDEN));
    assert_true(PLAYER->activity == ACTIVITY_NONE && !PLAYER->error[0]);
    assert_false(surroundings_is_carried(rig->state, world_find_object(rig, APPLE)));
}

static void a_teleport_is_answered_and_what_was_left_is_forgotten_after_25_s(void **state) {
    (void)state;
    reach_world();
    live(event_of(object_created, .id = 7, .name = "Sword", .wielder = WARDEN));
    live(event_of(object_created, .id = 8, .name = "Gem", .container = APPLE));
    live(event_of(teleported, 0));
    expect_request(EVENT_login_complete_sent);
    live(event_of(object_moved, .id = ARIA, .place = {START_CELL + 0x02000000, 1, 1}));
    pass_time(24);
    live(event_of(object_moved, .id = ARIA,
                  .place = {START_CELL + 0x01000000, 1, 1})); // back to a neighbour in time
    pass_time(10);
    live(event_of(object_moved, .id = ARIA, .place = {START_CELL + 0x02000000, 1, 1}));
    pass_time(24);
    assert_non_null(world_find_object(rig, WARDEN));
    pass_time(2);
    assert_null(world_find_object(rig, WARDEN));
    pass_time(30);
    assert_null(world_find_object(rig, 7));
    assert_true(surroundings_is_carried(rig->state, world_find_object(rig, 8)));
}

static void teleport_and_appear(uint32_t count, uint32_t cell) {
    live(event_of(teleported, .teleport = count));
    live(event_of(object_moved, .id = ARIA, .place = {cell, 1, 1}, .counters.teleport = count));
    live(event_of(object_state_set, .id = ARIA));
}

static void a_teleport_waits_for_the_objects_that_ace_holds_back(void **state) {
    (void)state;
    reach_world();
    teleport_and_appear(1, START_CELL + 0x02000000);
    pass_time(1);
    assert_false(PLAYER->settled);
    pass_time(0.5);
    assert_true(PLAYER->settled);
    teleport_and_appear(2, START_CELL); // the Warden is still known
    assert_true(PLAYER->settled);
}

static void a_replay_forgets_too_though_it_has_no_ticks(void **state) {
    (void)state;
    feed_as(ORIGIN_REPLAYED, event_of(player_created, .id = ARIA));
    feed_as(ORIGIN_REPLAYED, event_of(object_created, .id = WARDEN, .name = "Warden", .place = {START_CELL}));
    feed_as(ORIGIN_REPLAYED,
            event_of(object_created, .id = ARIA, .name = "Aria", .place = {START_CELL + 0x05000000}));
    assert_non_null(world_find_object(rig, WARDEN));
    rig_now += 26;
    feed_as(ORIGIN_REPLAYED, event_of(system_chat, .text = "later"));
    assert_null(world_find_object(rig, WARDEN));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_replay_forgets_too_though_it_has_no_ticks),
        rig_test(a_teleport_waits_for_the_objects_that_ace_holds_back),
        rig_test(a_gift_is_asked_about_then_taken_or_refused),
        rig_test(a_teleport_is_answered_and_what_was_left_is_forgotten_after_25_s),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
