// The contracts, their panel, and when they reach the ledger.
#include "common/store/ledger.h"
#include "rig.h"
#include "statesvc/persist/autosave.h"
#include "statesvc/persist/saver.h"

static const held_contract *held(uint32_t id) { return state_find(rig->state, PART_contracts, id); }

static void contracts_are_replaced_added_updated_and_deleted(void **state) {
    (void)state;
    reach_world();
    live(event_of(contract_update, .id = 5, .stage = 1));
    live(event_of(contract_table, .contracts = {(tracker[]){{1, 7, 2}, {2, 1, 1}}, 2}));
    assert_null(held(5));
    live(event_of(contract_update, .id = 1, .version = 9, .stage = 6, .display = true));
    assert_true(held(1)->stage == 6 && held(1)->version == 7 && rig->state->panel->pinned == 1);
    live(command_of(select_contract, .id = 1));
    live(event_of(contract_update, .id = 1, .removed = true));
    live(event_of(contract_update, .id = 8, .removed = true));
    assert_true(rig->state->contracts.count == 1 && !rig->state->panel->pinned &&
                !rig->state->panel->selected);
}

static void each_wait_runs_from_its_own_arrival_and_is_announced_once(void **state) {
    (void)state;
    reach_world();
    live(event_of(contract_update, .id = 1, .stage = 3, .repeats_in = 3725));
    pass_time(3000);
    live(event_of(contract_update, .id = 2, .stage = 3, .repeats_in = 922337203685.4775));
    live(event_of(contract_update, .id = 3, .stage = 3, .repeats_in = NAN));
    pass_time(724);
    assert_int_equal(rig->state->toasts.count, 0);
    pass_time(2);
    assert_string_equal(last_toast(), "Reed Rats can be done again.");
    assert_true(machine_deadline(rig) == NEVER);
}

static void abandoning_asks_first_and_works_for_an_unknown_id(void **state) {
    (void)state;
    reach_world();
    expect_refusal(command_of(abandon, .id = 9999), REFUSAL_NOT_FOUND, "9999");
    live(event_of(contract_update, .id = 9999, .stage = 2));
    live(command_of(abandon, .id = 9999));
    assert_string_equal(rig->state->dialog->text, "Abandon Contract 9999?");
    live(command_of(close_dialog, .yes = false));
    assert_null(take_request());
    live(command_of(abandon, .id = 9999));
    live(command_of(close_dialog, .yes = true));
    assert_int_equal(expect_request(EVENT_abandon_sent)->abandon_sent->id, 9999);
    assert_non_null(held(9999));
}

static void headers_flip_or_start_ascending(void **state) {
    (void)state;
    live(command_of(sort_contracts, .order = BY_NAME));
    assert_true(rig->state->panel->descending);
    live(command_of(sort_contracts, .order = BY_STATUS));
    assert_true(rig->state->panel->order == BY_STATUS && !rig->state->panel->descending);
}

static size_t in_ledger_after(autosave *files, message_origin origin, const message *entry) {
    feed_as(origin, entry);
    autosave_queue_all(files, rig);
    saver_flush(&(saver){0}, &rig->saves);
    require(!rig->saves.saves.count);
    arena memory = {0};
    size_t count = ledger_read(0, &memory).count;
    arena_free(&memory);
    return count;
}

static void only_a_real_stay_in_the_world_reaches_the_ledger(void **state) {
    (void)state;
    scratch_home();
    autosave files = {0};
    reach_world();
    assert_int_equal(in_ledger_after(&files, ORIGIN_LIVE, event_of(contract_update, .id = 1, .stage = 2)), 1);
    assert_int_equal(in_ledger_after(&files, ORIGIN_INJECTED, event_of(contract_update, .id = 2, .stage = 2)),
                     1);
    assert_int_equal(in_ledger_after(&files, ORIGIN_LIVE, event_of(booted, 0)), 1);

    reach_select();
    assert_int_equal(in_ledger_after(&files, ORIGIN_LIVE, command_of(enter, .id = ARIA)), 1);
    assert_int_equal(in_ledger_after(&files, ORIGIN_LIVE, event_of(character_error, .code = 11)), 1);
    live(command_of(enter, .id = ARIA));
    assert_int_equal(in_ledger_after(&files, ORIGIN_LIVE, event_of(netd_restarted, 0)), 1);

    reach_world(); // and no table comes
    assert_int_equal(in_ledger_after(&files, ORIGIN_LIVE, event_of(tick, 0)), 0);
    autosave_free(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(contracts_are_replaced_added_updated_and_deleted),
        rig_test(each_wait_runs_from_its_own_arrival_and_is_announced_once),
        rig_test(abandoning_asks_first_and_works_for_an_unknown_id),
        rig_test(headers_flip_or_start_ascending),
        rig_test(only_a_real_stay_in_the_world_reaches_the_ledger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
