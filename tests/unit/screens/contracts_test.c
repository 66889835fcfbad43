// The contract panel and the pinned contract.
#include "rig.h"

enum { GARDEN = 1, HENS = 2, BREAD = 3 }; // in the sample data

static void enter_with_three_contracts(void) {
    go_to(PHASE_WORLD);
    hold_contract(GARDEN, 6, 0);
    hold_contract(HENS, 3, 3725);
    hold_contract(BREAD, 2, 0);
}

static void a_countdown_asks_for_frames_until_it_ends(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    hold_contract(HENS, 3, 2.9);
    static const char *const TEXTS[] = {"Done (2s to Repeat)", "Done (1s to Repeat)", "Done (0s to Repeat)",
                                        "Available"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        if (i) rig.input.now = rig.output.wake_at;
        assert_string_equal(shown_text(.id = CONTRACTS_ROW_STATUS), TEXTS[i]);
    }
    assert_true(rig.output.wake_at == NEVER);
}

static void typing_searches_and_a_late_echo_undoes_nothing(void **state) {
    (void)state;
    enter_with_three_contracts();
    press_key('F', MODIFIER_CONTROL);
    rig.input.unanswered = 1;
    type_text("hen");
    assert_string_equal(sent(search_contracts)->text, "hen");
    STATE_EDIT(rig.state, panel, next.search = "h");
    assert_string_equal(shown_text(.id = CONTRACTS_SEARCH), "hen");
    rig.input.unanswered = 0;
    STATE_EDIT(rig.state, panel, next.search = "runaway");
    assert_string_equal(shown_text(.id = CONTRACTS_SEARCH), "runaway");
    assert_string_equal(shown_text(.id = CONTRACTS_ROW_NAME), "The Runaway Hens");

    click_on(.id = CONTRACTS_SHOW_READY);
    assert_int_equal(sent(filter_contracts)->filter, FILTER_READY);
    STATE_EDIT(rig.state, panel, next.filter = FILTER_READY, next.search = "");
    assert_contains(shown_text(.id = CONTRACTS_NONE), "Choose All");
}

static void the_pinned_contract_stays_with_the_panel_closed(void **state) {
    (void)state;
    enter_with_three_contracts();
    STATE_EDIT(rig.state, player, next.place = (place){.cell = 0xC6A8001C, .x = 84, .y = 84});
    STATE_EDIT(rig.state, panel, next.selected = GARDEN);
    click_on(.id = CONTRACTS_PIN);
    assert_int_equal(sent(pin_contract)->id, GARDEN);
    press_key('J', 0);
    assert_true(sent(place_panel)->closed);
    STATE_EDIT(rig.state, panel, next.pinned = GARDEN, next.closed = true);
    assert_null(shown(.id = CONTRACTS_LIST));
    assert_string_equal(shown_text(.id = PINNED_STATUS), "2/3 Buckets drawn");
    assert_contains(shown_text(.id = PINNED_BEARING), " m N");
    state_put(rig.state, PART_contracts,
              &(held_contract){BREAD, .stage = 2, .done_in = 90.5, .arrived = rig.input.now});
    STATE_EDIT(rig.state, panel, next.pinned = BREAD);
    assert_string_equal(shown_text(.id = PINNED_STATUS), "In Progress · 1m 30s");
    press_key('J', 0);
    assert_false(sent(place_panel)->closed);
}

static void a_character_with_none_follows_one_with_a_hundred(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    for (uint32_t id = 1; id <= 100; id++) hold_contract(id, 2, 0);
    assert_string_equal(shown_text(.id = CONTRACTS_COUNT), "100 / 100");
    state_clear(rig.state, PART_contracts);
    assert_null(shown(.id = CONTRACTS_ROW));
    assert_contains(shown_text(.id = CONTRACTS_NONE), "No contracts yet");
}

static void kill_tasks_and_timers_show_with_no_contract(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    assert_null(shown(.id = CONTRACTS_TASKS));
    state_put(
        rig.state, PART_kill_tasks,
        &(kill_task){.number = 1, .creatures = "Rats", .count = 1, .goal = 3, .arrived = rig.input.now});
    assert_string_equal(shown_text(.id = TASK_STATUS), "1/3 killed");
    rig.input.now += 1;
    state_put(rig.state, PART_timers,
              &(quest_timer){.number = 1, .name = "Warden", .ready_in = 90.5, .arrived = rig.input.now});
    assert_string_equal(shown_text(.id = TASK_NAME), "Warden");
    assert_string_equal(shown_text(.id = TASK_STATUS), "1m 30s");
    assert_true(rig.output.wake_at <= rig.input.now + 1);
    rig.input.now += 91;
    assert_string_equal(shown_text(.id = TASK_STATUS), "Ready");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(a_countdown_asks_for_frames_until_it_ends),
        rig_test(typing_searches_and_a_late_echo_undoes_nothing),
        rig_test(the_pinned_contract_stays_with_the_panel_closed),
        rig_test(a_character_with_none_follows_one_with_a_hundred),
        rig_test(kill_tasks_and_timers_show_with_no_contract),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
