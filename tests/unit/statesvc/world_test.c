// Objects, using, giving and walking.
#include "common/rules/surroundings.h"
#include "rig.h"
#include "statesvc/owners/world.h"

#define PLAYER (rig->state->player)

static void use_the_warden(void) {
    live(command_of(use, .id = WARDEN));
    expect_request(EVENT_use_sent);
    live(event_of(walk_ordered, .id = ARIA, .target = WARDEN, .place = world_find_object(rig, WARDEN)->place,
                  .distance = 0.6, .counters = {.server_control = 4}));
}

static void a_walk_keeps_to_a_legal_speed_and_crosses_cells(void **state) {
    (void)state;
    reach_world();
    use_the_warden();
    place last = PLAYER->place;
    for (int i = 0; i < 30; i++) {
        pass_time(0.2001);
        const message *step = take_request();
        if (!step) continue;
        assert_int_equal(step->position_sent->counters.server_control, 4);
        assert_true(place_distance(&last, &step->position_sent->place) <= 0.81);
        if (!rig->state->walk->arrived)
            live(event_of(object_moved, .id = ARIA, .place = last)); // a late echo
        last = step->position_sent->place;
        assert_float_equal(PLAYER->place.x, last.x, 1e-6);
    }
    assert_int_equal(last.cell, START_CELL + 8);
    assert_float_equal(last.x, 99.1, 0.01);
    live(event_of(use_done, 0));
    assert_true(PLAYER->activity == ACTIVITY_NONE && !PLAYER->error[0] && !rig->state->walk->target);
}

static void a_blocked_walk_adopts_corrections_and_says_so(void **state) {
    (void)state;
    reach_world();
    use_the_warden();
    for (int i = 0; i < 15; i++) {
        pass_time(1);
        live(event_of(object_moved, .id = ARIA, .place = {START_CELL, 84, 12, 94}));
        assert_float_equal(PLAYER->place.x, 84, 1e-6);
    }
    live(event_of(use_done, 0));
    assert_contains(PLAYER->error, "did not reach Warden");
    assert_contains(last_toast(), "did not reach Warden");
}

static void a_portal_on_the_way_is_named(void **state) {
    (void)state;
    reach_world();
    use_the_warden();
    pass_time(1);
    live(event_of(teleported, 0));
    assert_contains(PLAYER->error, "A portal took you away");
    assert_int_equal(rig->state->walk->target, 0);
}

static void beyond_30_m_it_says_so(void **state) {
    (void)state;
    reach_world();
    live(event_of(object_moved, .id = WARDEN, .place = {START_CELL + 8, 115, 12, 94}));
    expect_refusal(command_of(use, .id = WARDEN), REFUSAL_INVALID, "31 m away");
    live(event_of(walk_ordered, .id = ARIA, .target = WARDEN, .place = {START_CELL + 8, 115, 12, 94}));
    assert_contains(last_toast(), "31 m away");
    pass_time(1);
    assert_null(take_request());
}

static void an_injected_walk_sends_nothing(void **state) {
    (void)state;
    reach_world();
    injected(
        event_of(walk_ordered, .id = ARIA, .target = WARDEN, .place = world_find_object(rig, WARDEN)->place));
    injected(event_of(teleported, 0));
    injected(
        event_of(walk_ordered, .id = ARIA, .target = WARDEN, .place = world_find_object(rig, WARDEN)->place));
    pass_time(2);
    assert_true(PLAYER->place.x > 90);
    assert_null(take_request());
}

static void a_gift_is_asked_about_then_taken_or_refused(void **state) {
    (void)state;
    reach_world();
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
        rig_test(a_walk_keeps_to_a_legal_speed_and_crosses_cells),
        rig_test(a_blocked_walk_adopts_corrections_and_says_so),
        rig_test(a_portal_on_the_way_is_named),
        rig_test(a_replay_forgets_too_though_it_has_no_ticks),
        rig_test(beyond_30_m_it_says_so),
        rig_test(an_injected_walk_sends_nothing),
        rig_test(a_gift_is_asked_about_then_taken_or_refused),
        rig_test(a_teleport_is_answered_and_what_was_left_is_forgotten_after_25_s),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
