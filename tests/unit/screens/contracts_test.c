// The contract panel and the pinned contract.
#include "common/dat/contracts.h"
#include "common/dat/set.h"
#include "rig.h"

enum { GARDEN = 1, HENS = 2, BREAD = 3 }; // in the sample data

static void enter_with_three_contracts(void) {
    go_to(PHASE_WORLD);
    hold_contract(GARDEN, 6, 0);
    hold_contract(HENS, 3, 3725);
    hold_contract(BREAD, 2, 0);
}

static int row_of(element_query s) {
    return (int)json_integer_value(json_object_get(shown_element(s), "row"));
}

static void check_panel(void) {
    enter_with_three_contracts();
    click_on(.id = CONTRACTS_ROW_STATUS, .text = "2/3 Buckets drawn");
    assert_int_equal(sent(select_contract)->id, GARDEN);
    STATE_EDIT(rig.state, panel, next.selected = GARDEN);
    assert_string_equal(shown_text(.id = CONTRACTS_STATUS), "2/3 Buckets drawn");
    assert_string_equal(shown_text(.id = CONTRACTS_CONTACT), "Warden Maren");
    assert_string_equal(shown_text(.id = CONTRACTS_CONTACT_LOCATION), "33.6N, 56.8E");
    assert_string_equal(shown_text(.id = CONTRACTS_QUEST_LOCATION), "33.6N, 56.8E");
    assert_string_equal(shown_text(.id = CONTRACTS_TIMED), "None");
    assert_contains(shown_text(.id = CONTRACTS_DESCRIPTION), "beans");

    assert_int_equal(row_of((element_query){CONTRACTS_ROW, .selected = true}), 2);
    click_on(.id = CONTRACTS_BY_STATUS);
    assert_int_equal(sent(sort_contracts)->order, BY_STATUS);
    STATE_EDIT(rig.state, panel, next.descending = true);
    assert_int_equal(row_of((element_query){CONTRACTS_ROW, .selected = true}), 0);

    click_on(.id = CONTRACTS_ABANDON);
    const abandon_command *abandon = sent(abandon);
    assert_true(abandon->id == GARDEN && !abandon->confirmed);
    state_remove(rig.state, PART_contracts, GARDEN);
    assert_null(shown(.text = "Warden Maren"));
}

static void the_panel_shows_selects_sorts_and_abandons(void **state) {
    (void)state;
    check_panel();
    assert_string_equal(shown_text(.id = CONTRACTS_COUNT), "2 / 100");
}

static void the_same_controller_runs_the_retail_panel(void **state) {
    (void)state;
    use_retail_skin(path_of_sample_data().text);
    check_panel();
    assert_null(shown(.id = CONTRACTS_COUNT));
}

static void and_the_panel_that_another_library_wrote(void **state) {
    (void)state;
    failure why;
    dat_set *fixture = dat_set_open(test_data("fixture").text, &why);
    require_ok(fixture, why);
    const dat_contract *first = dat_get_contracts(fixture, NULL)->items;
    use_retail_skin(dat_set_folder(fixture));
    go_to(PHASE_WORLD);
    hold_contract(first->id, 1, 0);
    click_on(.id = CONTRACTS_ROW_NAME, .text = first->name);
    assert_int_equal(sent(select_contract)->id, first->id);
    STATE_EDIT(rig.state, panel, next.selected = first->id);
    assert_string_equal(shown_text(.id = CONTRACTS_DESCRIPTION), first->description);
    assert_null(shown(.id = CONTRACTS_SEARCH));
    click_on(.id = CONTRACTS_ABANDON);
    assert_int_equal(sent(abandon)->id, first->id);
    dat_set_close(fixture);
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

static void an_unknown_contract_has_a_row_and_can_be_abandoned(void **state) {
    (void)state;
    go_to(PHASE_WORLD);
    hold_contract(987654, 2, 0);
    STATE_EDIT(rig.state, panel, next.selected = 987654);
    assert_contains(shown_text(.id = CONTRACTS_ROW_NAME), "987654");
    click_on(.id = CONTRACTS_ROW_NAME);
    press_key(KEY_DELETE, 0);
    assert_int_equal(sent(abandon)->id, 987654);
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
        rig_test(the_panel_shows_selects_sorts_and_abandons),
        rig_test(the_same_controller_runs_the_retail_panel),
        rig_test(and_the_panel_that_another_library_wrote),
        rig_test(a_countdown_asks_for_frames_until_it_ends),
        rig_test(an_unknown_contract_has_a_row_and_can_be_abandoned),
        rig_test(typing_searches_and_a_late_echo_undoes_nothing),
        rig_test(the_pinned_contract_stays_with_the_panel_closed),
        rig_test(a_character_with_none_follows_one_with_a_hundred),
        rig_test(kill_tasks_and_timers_show_with_no_contract),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
