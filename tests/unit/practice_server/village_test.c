// The village's quests, each played through, and what goes on around them.
#include "common/base/random.h"
#include "common/dat/contracts.h"
#include "common/dat/set.h"
#include "common/rules/contract_text.h"
#include "tests/unit/practice_server/guests.h"

static const double forever = 922337203685.4775;

static void assert_done(guest *g, quest_id id, double wait) {
    contract_update_event update = last_update(g);
    assert_int_equal(update.id, id);
    assert_int_equal(update.stage, STAGE_DONE);
    assert_true(update.repeats_in == wait);
}

static void take_portal(guest *g, thing_id portal) {
    use(g, portal);
    assert_non_null(next_event(g, EVENT_teleported));
    act(g, login_complete_sent, 0);
    pass_time(1);
}

static void return_to_world(guest *g, const char *name) {
    log_off(g);
    forget_events(g);
    enter(g, id_of(g, name));
}

static void the_sample_contracts_agree_with_the_village(void **state) {
    (void)state;
    failure why;
    dat_set *data = dat_set_open(path_of_sample_data().text, &why);
    require_ok(data, why);
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const dat_contract *contract = dat_contract_find(dat_get_contracts(data, NULL), id);
        const thing *giver = &things[quests[id].giver], *receiver = &things[quests[id].receiver];
        require(contract);
        assert_string_equal(contract->name, quests[id].name);
        assert_string_equal(contract->npc_start, giver->name);
        assert_string_equal(contract->npc_end, receiver->name);
        assert_int_equal(contract->npc_start_pos.cell, place_of(giver->at).cell);
        assert_int_equal(contract->npc_end_pos.cell, place_of(receiver->at).cell);
    }
    dat_set_close(data);
}

static void the_counter_runs_to_a_wait_that_ends_unannounced(void **state) {
    (void)state;
    guest *g = arrive(open_realm(NULL), "Aria");
    accept_quest(g, QUEST_WATER);
    assert_int_equal(heard(g, contract_update)->stage, STAGE_AVAILABLE);
    assert_int_equal(heard(g, contract_update)->stage, STAGE_IN_PROGRESS);
    for (uint32_t step = 1; step <= 3; step++) {
        use(g, WARDEN);
        assert_not_heard(g, contract_update);
        use(g, WELL);
        assert_int_equal(last_update(g).stage, STAGE_COUNTER + step);
    }
    use(g, WELL);
    assert_not_heard(g, contract_update);
    use(g, WARDEN);
    assert_done(g, QUEST_WATER, 60);
    assert_not_heard(g, stack_changed);
    pass_time(59);
    assert_int_equal(heard(g, stack_changed)->stack, 30);
    use(g, WARDEN);
    assert_not_heard(g, question_asked);
    pass_time(2);
    assert_not_heard(g, contract_update);

    return_to_world(g, "Aria");
    const tracker *expired = heard(g, contract_table)->contracts.items;
    assert_int_equal(expired->stage, STAGE_AVAILABLE);
    assert_true(expired->repeats_in == -forever);
    accept_quest(g, QUEST_WATER);
    assert_int_equal(last_update(g).stage, STAGE_IN_PROGRESS);
}

static void each_hen_counts_once(void **state) {
    (void)state;
    guest *g = arrive(open_realm(NULL), "Aria");
    accept_quest(g, QUEST_HENS);
    for (thing_id hen = SPECKLED_HEN; hen <= SNOWY_HEN; hen++) {
        use(g, hen);
        assert_int_equal(last_update(g).stage, STAGE_COUNTER + 1 + hen - SPECKLED_HEN);
        use(g, hen);
        assert_not_heard(g, contract_update);
    }
    use(g, FARMER);
    assert_done(g, QUEST_HENS, 72000);
}

static void the_loaf_must_arrive_in_time(void **state) {
    (void)state;
    guest *g = arrive(open_realm(NULL), "Aria");
    accept_quest(g, QUEST_BREAD);
    assert_true(last_update(g).done_in == 300);
    assert_non_null(next_event(g, EVENT_object_created));
    pass_time(301);
    give(g, ITEM_LOAF, 1, FERRYMAN);
    assert_int_equal(last_update(g).stage, STAGE_AVAILABLE);
    accept_quest(g, QUEST_BREAD);
    give(g, ITEM_LOAF, 1, FERRYMAN);
    assert_int_equal(heard(g, item_removed)->id, id_of(g, "Warm Loaf"));
    assert_done(g, QUEST_BREAD, 3600);
}

static void the_locket_is_found_once_and_opens_a_door(void **state) {
    (void)state;
    guest *g = arrive(open_realm(NULL), "Aria");
    use(g, MAGPIE_DOOR);
    assert_int_equal(heard(g, game_error)->code, 0x0474);
    use(g, OLD_OAK);
    assert_int_equal(heard(g, item_refused)->code, 0x0445);
    accept_quest(g, QUEST_LOCKET);
    use(g, OLD_OAK);
    uint32_t announced = heard(g, item_contained)->id;
    assert_int_equal(heard(g, object_created)->id, announced);
    give(g, ITEM_LOCKET, 1, WARDEN);
    assert_int_equal(heard(g, game_error)->code, 0x046A);
    give(g, ITEM_LOCKET, 1, WIDOW);
    assert_done(g, QUEST_LOCKET, forever);
    use(g, OLD_OAK);
    assert_int_equal(heard(g, item_refused)->code, 0x043F);
    take_portal(g, MAGPIE_DOOR);
}

static void a_gem_and_a_message_lead_up_the_hill(void **state) {
    (void)state;
    guest *g = arrive(open_realm(NULL), "Aria");
    act(g, use_sent, id_of(g, "Contract for the Beacon"));
    assert_int_equal(last_update(g).stage, STAGE_AVAILABLE);
    assert_non_null(next_event(g, EVENT_item_removed));
    accept_quest(g, QUEST_NEWS);
    take_portal(g, HILL_PORTAL);
    use(g, KEEPER);
    assert_done(g, QUEST_NEWS, 6 * 3600);
    accept_quest(g, QUEST_BEACON);
    use(g, BEACON);
    use(g, KEEPER);
    assert_done(g, QUEST_BEACON, 7 * 24 * 3600);
    take_portal(g, HOME_PORTAL);
}

static void mushrooms_count_as_they_are_given(void **state) {
    (void)state;
    guest *g = arrive(open_realm(NULL), "Aria");
    accept_quest(g, QUEST_SUPPER);
    for (int i = 0; i < 5; i++) use(g, FAIRY_RING);
    give(g, ITEM_MUSHROOM, 5, INNKEEPER);
    assert_non_null(next_event(g, EVENT_item_refused));
    give(g, ITEM_MUSHROOM, 3, INNKEEPER);
    assert_int_equal(heard(g, stack_changed)->stack, 1);
    give(g, ITEM_MUSHROOM, 1, INNKEEPER);
    assert_done(g, QUEST_SUPPER, 1800);
    use(g, FAIRY_RING);
    assert_int_equal(heard(g, item_refused)->code, 0x043E);
}

static void a_question_can_be_declined_or_lapse(void **state) {
    (void)state;
    guest *g = arrive(open_realm(NULL), "Aria");
    use(g, WARDEN);
    act(g, answer_sent, 7, heard(g, question_asked)->context, false);
    pass_time(31);
    assert_not_heard(g, question_closed);
    assert_not_heard(g, contract_update);
    use(g, WARDEN);
    pass_time(31);
    act(g, answer_sent, 7, heard(g, question_closed)->context, true);
    assert_not_heard(g, contract_update);
}

static void a_far_target_waits_for_the_walk_and_then_gives_up_with_no_error(void **state) {
    (void)state;
    guest *g = arrive(open_realm(NULL), "Aria");
    act(g, use_sent, id_of(g, "Farmer Odo"));
    assert_int_equal(heard(g, walk_ordered)->target, id_of(g, "Farmer Odo"));
    pass_time(16);
    assert_not_heard(g, tell);
    assert_int_equal(heard(g, use_done)->code, 0);

    spot near = things[FARMER].at;
    act(g, use_sent, id_of(g, "Farmer Odo"));
    near.x -= 4;
    step_to(g, near);
    assert_not_heard(g, tell);
    near.x += 0.1;
    step_to(g, near);
    assert_string_equal(heard(g, tell)->speaker, "Farmer Odo");

    act(g, use_sent, id_of(g, "Portal to Beacon Hill"));
    assert_int_equal(heard(g, walk_ordered)->target, 0);
}

static void steps_are_ignored_until_the_arrival_is_reported(void **state) {
    (void)state;
    guest *g = arrive(open_realm(NULL), "Aria");
    act(g, talk_sent, "@home");
    forget_events(g);
    step_to(g, things[WELL].at);
    assert_not_heard(g, object_moved);
    act(g, login_complete_sent, 0);
    step_to(g, things[WELL].at);
    assert_true(heard(g, object_moved)->place.x == things[WELL].at.x);
}

static void the_far_side_appears_late_and_the_next_portal_can_be_too_soon(void **state) {
    (void)state;
    guest *g = arrive(open_realm("--portal-wait", "3.5"), "Aria");
    use(g, HILL_PORTAL);
    act(g, login_complete_sent, 0);
    assert_not_heard(g, object_created);
    pass_time(1);
    assert_string_equal(heard(g, object_created)->name, "Keeper Ysolde");
    use(g, HOME_PORTAL);
    assert_int_equal(heard(g, game_error)->code, 0x04A7);
    pass_time(3);
    take_portal(g, HOME_PORTAL);
}

static void no_table_is_sent_when_empty_and_a_hundred_is_the_limit(void **state) {
    (void)state;
    guest *g = arrive(open_realm(NULL), "Aria");
    return_to_world(g, "Aria");
    assert_not_heard(g, contract_table);
    act(g, talk_sent, "@contracts 100");
    accept_quest(g, QUEST_WATER);
    assert_not_heard(g, contract_update);
    assert_contains(heard(g, system_chat)->text, "maximum");

    return_to_world(g, "Aria");
    const contract_table_event *table = heard(g, contract_table);
    assert_int_equal(table->contracts.count, 100);
    assert_int_equal(table->contracts.items[1].id, 64);
    act(g, abandon_sent, 64);
    assert_true(heard(g, contract_update)->removed);
    act(g, abandon_sent, 64);
    assert_not_heard(g, contract_update);
}

static void other_data_lends_contracts_that_fit(void **state) {
    (void)state;
    failure why;
    dat_set *data = dat_set_open(test_data("fixture").text, &why);
    require_ok(data, why);
    guest *g = arrive(open_realm("--dat-dir", test_data("fixture").text), "Aria");
    accept_quest(g, QUEST_WATER);
    const dat_contract *counter = dat_contract_find(dat_get_contracts(data, NULL), last_update(g).id);
    require(counter);
    assert_contains(counter->progress, "%d");
    assert_string_not_equal(counter->flag_repeat_time, "");
    accept_quest(g, QUEST_HENS);
    assert_int_not_equal(last_update(g).id, counter->id);
    dat_set_close(data);
}

static void players_hear_one_another_within_earshot(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    guest *aria = arrive(r, "Aria"), *bree = arrive(r, "Bree");
    act(aria, emote_sent, "waves.");
    assert_string_equal(heard(bree, emote)->text, "waves.");
    use(aria, CRIER);
    assert_contains(heard(bree, speech)->text, "Hear ye");
    assert_contains(heard(bree, speech)->text, "“crème brûlée”");

    take_portal(bree, HILL_PORTAL);
    forget_events(aria);
    act(aria, talk_sent, "Hello?");
    assert_string_equal(heard(aria, speech)->text, "Hello?");
    assert_not_heard(bree, speech);
    act(aria, tell_sent, .text = "Come down", .target = "bree");
    assert_string_equal(heard(bree, tell)->speaker, "Aria");
    act(aria, tell_sent, .text = "Hello?", .target = "Nobody");
    assert_int_equal(heard(aria, game_error)->code, 0x052B);
}

static void commands_are_listed_and_obeyed(void **state) {
    (void)state;
    guest *g = arrive(open_realm(NULL), "Aria");
    act(g, talk_sent, "@HELP");
    assert_contains(heard(g, system_chat)->text, "@help");
    forget_events(g);
    act(g, talk_sent, "@dance now");
    assert_string_equal(heard(g, system_chat)->text, "Unknown command: dance");
    act(g, talk_sent, "@boot");
    assert_contains(heard(g, booted)->reason, " because ");
}

static void a_quest_is_finished_through_loss(void **state) {
    (void)state;
    guest *g = log_in(open_realm("--loss", "25", "--seed", "7"), "a", "secret");
    create_sent_event request = plain_request("Aria");
    pass_time(20);
    guest_send(g, &(message){.type = EVENT_create_sent, .body = &request});
    pass_time(20);
    enter(g, heard(g, character_answer)->id);
    pass_time(20);
    use(g, WARDEN);
    act(g, answer_sent, 7, 1, true);
    for (int i = 0; i < 3; i++) use(g, WELL);
    use(g, WARDEN);
    pass_time(20);
    assert_done(g, QUEST_WATER, 60);
}

// Whatever is sent in whatever order, only valid stages come back and the character can still log off.
static void random_play_leaves_the_realm_sound(void **state) {
    (void)state;
    guest *g = arrive(open_realm(NULL), "Aria");
    take_portal(g, HILL_PORTAL);
    rng dice = {1};
    uint32_t context = 0, finished = 0;
    for (int turn = 0; turn < 5000; turn++) {
        const thing *target = &things[1 + rng_below(&dice, THING_COUNT - 1)];
        uint32_t carried = id_of(g, "Shirt") + rng_below(&dice, ITEM_COUNT),
                 stray = (uint32_t)rng_next(&dice);
        if (rng_below(&dice, 4)) step_to(g, target->at);
        switch (rng_below(&dice, 8)) {
        case 0: act(g, use_sent, turn % 2 ? carried : stray); break;
        case 1: act(g, give_sent, id_of(g, target->name), carried, (int32_t)rng_below(&dice, 4) - 1); break;
        case 2: act(g, answer_sent, 7, context, true); break;
        case 3: act(g, abandon_sent, rng_below(&dice, 200)); break;
        case 4: act(g, login_complete_sent, 0); break;
        case 5: pass_time(rng_unit(&dice)); break;
        default: act(g, use_sent, id_of(g, target->name)); break;
        }
        for (const message *m; (m = next_event(g, EVENT_contract_update));) {
            assert_in_range(m->contract_update->stage, STAGE_AVAILABLE, STAGE_COUNTER + 4);
            finished += m->contract_update->stage == STAGE_DONE;
        }
        for (const message *m; (m = next_event(g, EVENT_question_asked));)
            context = m->question_asked->context;
    }
    assert_true(finished > 0);
    log_off(g);
    assert_non_null(next_event(g, EVENT_logged_off));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        realm_test(the_sample_contracts_agree_with_the_village),
        realm_test(the_counter_runs_to_a_wait_that_ends_unannounced),
        realm_test(each_hen_counts_once),
        realm_test(the_loaf_must_arrive_in_time),
        realm_test(the_locket_is_found_once_and_opens_a_door),
        realm_test(a_gem_and_a_message_lead_up_the_hill),
        realm_test(mushrooms_count_as_they_are_given),
        realm_test(a_question_can_be_declined_or_lapse),
        realm_test(a_far_target_waits_for_the_walk_and_then_gives_up_with_no_error),
        realm_test(steps_are_ignored_until_the_arrival_is_reported),
        realm_test(the_far_side_appears_late_and_the_next_portal_can_be_too_soon),
        realm_test(no_table_is_sent_when_empty_and_a_hundred_is_the_limit),
        realm_test(other_data_lends_contracts_that_fit),
        realm_test(players_hear_one_another_within_earshot),
        realm_test(commands_are_listed_and_obeyed),
        realm_test(a_quest_is_finished_through_loss),
        realm_test(random_play_leaves_the_realm_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
