// The village's quests, each played through, and what goes on around them.
#include "common/base/random.h"
#include "common/dat/contracts.h"
#include "common/dat/set.h"
#include "common/rules/contract_text.h"
#include "tests/unit/practice_server/test_clients.h"

static const double forever = 922337203685.4775;

static void assert_done(test_client *c, quest_id id, double wait) {
    contract_update_event update = last_update(c);
    assert_int_equal(update.id, id);
    assert_int_equal(update.stage, STAGE_DONE);
    assert_true(update.repeats_in == wait);
}

static void return_to_world(test_client *c, const char *name) {
    log_off(c);
    forget_events(c);
    enter(c, id_of(c, name));
}

static void the_sample_contracts_agree_with_the_village(void **state) {
    (void)state;
    failure why;
    dat_set *data = dat_set_open(path_of_sample_data().text, &why);
    require_ok(data, why);
    for (quest_id id = NO_QUEST + 1; id < QUEST_COUNT; id++) {
        const dat_contract *contract =
            dat_contract_find(dat_get_contracts(data, NULL), village_contract_id(id));
        const village_object *giver = &village_objects[village_quests[id].giver],
                             *receiver = &village_objects[village_quests[id].receiver];
        require(contract);
        assert_string_equal(contract->name, village_quests[id].name);
        assert_string_equal(contract->npc_start, giver->name);
        assert_string_equal(contract->npc_end, receiver->name);
        assert_int_equal(contract->npc_start_pos.cell, village_place_of(giver->at).cell);
        assert_int_equal(contract->npc_end_pos.cell, village_place_of(receiver->at).cell);
    }
    dat_set_close(data);
}

static void the_counter_runs_to_a_wait_that_ends_unannounced(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    accept_quest(c, QUEST_WATER);
    assert_int_equal(expect_event(c, contract_update)->stage, STAGE_AVAILABLE);
    assert_int_equal(expect_event(c, contract_update)->stage, STAGE_IN_PROGRESS);
    for (uint32_t step = 1; step <= 3; step++) {
        use(c, WARDEN);
        assert_no_event(c, contract_update);
        use(c, WELL);
        assert_int_equal(last_update(c).stage, STAGE_COUNTER + step);
    }
    use(c, WELL);
    assert_no_event(c, contract_update);
    use(c, WARDEN);
    assert_done(c, QUEST_WATER, 60);
    assert_no_event(c, stack_changed);
    pass_time(58);
    assert_int_equal(expect_event(c, stack_changed)->stack, 505);
    use(c, WARDEN);
    assert_no_event(c, question_asked);
    pass_time(2);
    assert_no_event(c, contract_update);

    return_to_world(c, "Aria");
    const tracker *expired = expect_event(c, contract_table)->contracts.items;
    assert_int_equal(expired->stage, STAGE_AVAILABLE);
    assert_true(expired->repeats_in == -forever);
    accept_quest(c, QUEST_WATER);
    assert_int_equal(last_update(c).stage, STAGE_IN_PROGRESS);
}

static void each_hen_counts_once(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    accept_quest(c, QUEST_HENS);
    for (object_id hen = SPECKLED_HEN; hen <= SNOWY_HEN; hen++) {
        use(c, hen);
        assert_int_equal(last_update(c).stage, STAGE_COUNTER + 1 + hen - SPECKLED_HEN);
        use(c, hen);
        assert_no_event(c, contract_update);
    }
    use(c, FARMER);
    assert_done(c, QUEST_HENS, 72000);
}

static void the_loaf_must_arrive_in_time(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    accept_quest(c, QUEST_BREAD);
    assert_true(last_update(c).done_in == 300);
    assert_non_null(next_event(c, EVENT_object_created));
    pass_time(301);
    give(c, ITEM_LOAF, 1, FERRYMAN);
    assert_int_equal(last_update(c).stage, STAGE_AVAILABLE);
    accept_quest(c, QUEST_BREAD);
    give(c, ITEM_LOAF, 1, FERRYMAN);
    assert_int_equal(expect_event(c, item_removed)->id, id_of(c, "Warm Loaf"));
    assert_done(c, QUEST_BREAD, 3600);
}

static void the_locket_is_found_once_and_opens_a_door(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    step_into(c, MAGPIE_DOOR);
    assert_int_equal(expect_event(c, game_error)->code, 0x0474);
    use(c, OLD_OAK);
    assert_int_equal(expect_event(c, item_refused)->code, 0x0445);
    accept_quest(c, QUEST_LOCKET);
    use(c, OLD_OAK);
    uint32_t announced = expect_event(c, item_contained)->id;
    assert_int_equal(expect_event(c, object_created)->id, announced);
    give(c, ITEM_LOCKET, 1, WARDEN);
    assert_int_equal(expect_event(c, game_error)->code, 0x046A);
    give(c, ITEM_LOCKET, 1, WIDOW);
    assert_done(c, QUEST_LOCKET, forever);
    use(c, OLD_OAK);
    assert_int_equal(expect_event(c, item_refused)->code, 0x043F);
    take_portal(c, MAGPIE_DOOR);
}

static void a_gem_and_a_message_lead_up_the_hill(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    send_event(c, use_sent, .id = id_of(c, "Contract for the Beacon"));
    assert_int_equal(last_update(c).stage, STAGE_AVAILABLE);
    assert_non_null(next_event(c, EVENT_item_removed));
    accept_quest(c, QUEST_NEWS);
    take_portal(c, HILL_PORTAL);
    use(c, KEEPER);
    assert_done(c, QUEST_NEWS, 6 * 3600);
    accept_quest(c, QUEST_BEACON);
    use(c, BEACON);
    use(c, KEEPER);
    assert_done(c, QUEST_BEACON, 7 * 24 * 3600);
    take_portal(c, HOME_PORTAL);
}

static void mushrooms_count_as_they_are_given(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    accept_quest(c, QUEST_SUPPER);
    for (int i = 0; i < 5; i++) use(c, FAIRY_RING);
    give(c, ITEM_MUSHROOM, 5, INNKEEPER);
    assert_non_null(next_event(c, EVENT_item_refused));
    give(c, ITEM_MUSHROOM, 3, INNKEEPER);
    assert_int_equal(expect_event(c, stack_changed)->stack, 1);
    give(c, ITEM_MUSHROOM, 1, INNKEEPER);
    assert_done(c, QUEST_SUPPER, 1800);
    use(c, FAIRY_RING);
    assert_int_equal(expect_event(c, item_refused)->code, 0x043E);
}

static void a_question_can_be_declined_or_lapse(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    use(c, WARDEN);
    send_event(c, answer_sent, .kind = 7, .context = expect_event(c, question_asked)->context, .yes = false);
    pass_time(31);
    assert_no_event(c, question_closed);
    assert_no_event(c, contract_update);
    use(c, WARDEN);
    pass_time(31);
    uint32_t lapsed = expect_event(c, question_closed)->context;
    use(c, FARMER);
    assert_no_event(c, question_asked);
    send_event(c, answer_sent, .kind = 7, .context = lapsed, .yes = false);
    assert_no_event(c, contract_update);
    use(c, FARMER);
    assert_non_null(next_event(c, EVENT_question_asked));
}

static void a_far_target_waits_for_the_walk_and_then_gives_up_with_no_error(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    send_event(c, use_sent, .id = id_of(c, "Farmer Odo"));
    assert_int_equal(expect_event(c, walk_ordered)->target, id_of(c, "Farmer Odo"));
    pass_time(16);
    assert_no_event(c, tell);
    assert_int_equal(expect_event(c, use_done)->code, 0);

    step_by(c, 0, -1);
    send_event(c, use_sent, .id = id_of(c, "Farmer Odo"));
    step_by(c, 12, 0);
    assert_no_event(c, tell);
    step_by(c, 0.4, 0);
    assert_string_equal(expect_event(c, tell)->speaker, "Farmer Odo");

    send_event(c, use_sent, .id = id_of(c, "Portal to Beacon Hill"));
    assert_int_equal(expect_event(c, walk_ordered)->target, 0);
}

static void steps_are_ignored_until_the_arrival_is_reported(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    send_event(c, talk_sent, .text = "@home");
    forget_events(c);
    step_by(c, 0, -1);
    assert_no_event(c, object_moved);
    send_event(c, login_complete_sent, 0);
    step_by(c, 0, -1);
    assert_true(expect_event(c, object_moved)->place.y == 83);
}

static void the_far_side_appears_late_and_the_next_portal_can_be_too_soon(void **state) {
    (void)state;
    test_client *c = new_player(open_realm("--portal-wait", "3.5"), "Aria");
    step_into(c, HILL_PORTAL);
    send_event(c, login_complete_sent, 0);
    assert_no_event(c, object_created);
    pass_time(1);
    assert_string_equal(expect_event(c, object_created)->name, "Keeper Ysolde");
    step_into(c, HOME_PORTAL);
    assert_int_equal(expect_event(c, game_error)->code, 0x04A7);
    pass_time(3);
    take_portal(c, HOME_PORTAL);
}

static void no_table_is_sent_when_empty_and_a_hundred_is_the_limit(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    return_to_world(c, "Aria");
    assert_no_event(c, contract_table);
    send_event(c, talk_sent, .text = "@contracts 100");
    accept_quest(c, QUEST_WATER);
    assert_no_event(c, contract_update);
    assert_contains(expect_event(c, system_chat)->text, "maximum");

    return_to_world(c, "Aria");
    const contract_table_event *table = expect_event(c, contract_table);
    assert_int_equal(table->contracts.count, 100);
    assert_int_equal(table->contracts.items[1].id, 64);
    send_event(c, abandon_sent, .id = 64);
    assert_true(expect_event(c, contract_update)->removed);
    send_event(c, abandon_sent, .id = 64);
    assert_no_event(c, contract_update);
}

static void other_data_lends_contracts_that_fit(void **state) {
    (void)state;
    failure why;
    dat_set *data = dat_set_open(test_data("fixture").text, &why);
    require_ok(data, why);
    test_client *c = new_player(open_realm("--dat-dir", test_data("fixture").text), "Aria");
    accept_quest(c, QUEST_WATER);
    const dat_contract *counter = dat_contract_find(dat_get_contracts(data, NULL), last_update(c).id);
    require(counter);
    assert_contains(counter->progress, "%d");
    assert_string_not_equal(counter->flag_repeat_time, "");
    accept_quest(c, QUEST_HENS);
    assert_int_not_equal(last_update(c).id, counter->id);
    dat_set_close(data);
}

static void players_hear_one_another_within_earshot(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *aria = new_player(r, "Aria"), *bree = new_player(r, "Bree");
    send_event(aria, emote_sent, .text = "waves.");
    assert_string_equal(expect_event(bree, emote)->text, "waves.");
    use(aria, CRIER);
    assert_contains(expect_event(bree, speech)->text, "Hear ye");
    assert_contains(expect_event(bree, speech)->text, "“crème brûlée”");

    take_portal(bree, HILL_PORTAL);
    forget_events(aria);
    send_event(aria, talk_sent, .text = "Hello?");
    assert_string_equal(expect_event(aria, speech)->text, "Hello?");
    assert_no_event(bree, speech);
    send_event(aria, tell_sent, .text = "Come down", .target = "bree");
    assert_string_equal(expect_event(bree, tell)->speaker, "Aria");
    send_event(aria, tell_sent, .text = "Hello?", .target = "Nobody");
    assert_int_equal(expect_event(aria, game_error)->code, 0x052B);
}

static void a_room_is_heard_anywhere_by_those_who_have_joined_it(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *aria = new_player(r, "Aria"), *bree = new_player(r, "Bree");
    visit(bree, DELVER);
    send_event(aria, room_chat_sent, .context = 1, .room = ROOM_TYPE_ROLEPLAY, .text = "Hark");
    assert_no_event(bree, room_chat);
    assert_int_equal(expect_event(aria, room_receipt)->context, 1);
    send_event(bree, option_sent, .option = CHARACTER_OPTION_LISTEN_TO_ROLEPLAY_CHAT, .on = true);
    send_event(aria, room_chat_sent, .context = 2, .room = ROOM_TYPE_ROLEPLAY, .text = "Café → rats");
    assert_string_equal(expect_event(bree, room_chat)->text, "Café → rats");
}

static void commands_are_listed_and_obeyed(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    send_event(c, talk_sent, .text = "@ACEHELP");
    assert_contains(expect_event(c, system_chat)->text, "@acecommands");
    forget_events(c);
    send_event(c, talk_sent, .text = "@dance now");
    assert_string_equal(expect_event(c, system_chat)->text, "Unknown command: dance");
    send_event(c, talk_sent, .text = "@boot");
    assert_contains(expect_event(c, booted)->reason, " because ");
}

static void a_quest_is_finished_through_loss(void **state) {
    (void)state;
    test_client *c = log_in(open_realm("--loss", "25", "--seed", "7"), "a", "secret");
    create_sent_event request = plain_request("Aria");
    pass_time(20);
    test_client_send(c, &(message){.type = EVENT_create_sent, .body = &request});
    pass_time(20);
    enter(c, expect_event(c, character_answer)->id);
    pass_time(20);
    use(c, WARDEN);
    send_event(c, answer_sent, .kind = 7, .context = 1, .yes = true);
    for (int i = 0; i < 3; i++) use(c, WELL);
    use(c, WARDEN);
    pass_time(20);
    assert_done(c, QUEST_WATER, 60);
}

// Whatever is sent in whatever order, only valid stages come back and the character can still log off.
static void random_play_leaves_the_realm_sound(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    rng dice = {1};
    uint32_t context = 0, finished = 0;
    for (int turn = 0; turn < 5000; turn++) {
        object_id target = 1 + rng_below(&dice, OBJECT_COUNT - 1);
        uint32_t carried = id_of(c, "Shirt") + rng_below(&dice, ITEM_COUNT),
                 stray = (uint32_t)rng_next(&dice);
        if (rng_below(&dice, 4)) visit(c, target);
        switch (rng_below(&dice, 8)) {
        case 0: send_event(c, use_sent, .id = turn % 2 ? carried : stray); break;
        case 1:
            send_event(c, give_sent, .receiver = village_guid(target), .item = carried,
                       .amount = (int32_t)rng_below(&dice, 4) - 1);
            break;
        case 2: send_event(c, answer_sent, .kind = 7, .context = context, .yes = true); break;
        case 3: send_event(c, abandon_sent, .id = rng_below(&dice, 200)); break;
        case 4: send_event(c, login_complete_sent, 0); break;
        case 5: pass_time(rng_unit(&dice)); break;
        default: send_event(c, use_sent, .id = village_guid(target)); break;
        }
        for (const message *m = next_event(c, EVENT_contract_update); m;
             m = next_event(c, EVENT_contract_update)) {
            assert_in_range(m->contract_update->stage, STAGE_AVAILABLE, STAGE_COUNTER + 4);
            finished += m->contract_update->stage == STAGE_DONE;
        }
        for (const message *m = next_event(c, EVENT_question_asked); m;
             m = next_event(c, EVENT_question_asked))
            context = m->question_asked->context;
    }
    assert_true(finished > 0);
    log_off(c);
    assert_non_null(next_event(c, EVENT_logged_off));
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
        realm_test(a_room_is_heard_anywhere_by_those_who_have_joined_it),
        realm_test(commands_are_listed_and_obeyed),
        realm_test(a_quest_is_finished_through_loss),
        realm_test(random_play_leaves_the_realm_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
