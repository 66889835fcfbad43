// A character in the realm: its sheet, experience, spells, death and recalls, and its company.
#include "common/rules/place.h"
#include "scripts/practice_server/realm_state.h"
#include "tests/unit/practice_server/test_clients.h"

enum { SKILL_ID_HEALING = 21, SKILL_ID_LOCKPICK = 23 };

static const character_stat *stat_in(const player_described_event *e, stat_kind kind, uint32_t id) {
    EACH (const character_stat, stat, e->stats)
        if (stat->kind == kind && stat->id == id) return stat;
    fail_test("no stat %u", id);
}

static const object_property *property_in(const player_described_event *e, property_type type, uint32_t key) {
    EACH (const object_property, p, e->properties)
        if (p->type == type && p->key == key) return p;
    fail_test("no property %u", key);
}

static void say(test_client *c, const char *text) {
    forget_events(c);
    send_event(c, talk_sent, .text = text);
}

static void drink_tonic(test_client *c) {
    const trade_line line = {.amount = 1, .id = FIRST_WARE_GUID + ITEM_TONIC};
    send_event(c, buy_sent, .vendor = village_guid(BROKER), .lines = {&line, 1});
    send_event(c, use_sent, .id = id_of(c, "Runner's Tonic"));
}

static void a_new_character_is_described_as_ace_makes_it(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *c = log_in(r, "a", "secret");
    create_sent_event request = plain_request("Aria");
    memcpy(request.attributes, (uint32_t[]){70, 60, 70, 40, 50, 40}, sizeof request.attributes);
    request.skills[SKILL_ID_HEALING] = SKILL_TRAINED;
    request.skills[SKILL_ID_RUN] = SKILL_SPECIALIZED;
    test_client_send(c, &(message){.type = EVENT_create_sent, .body = &request});
    enter(c, expect_event(c, character_answer)->id);

    const player_described_event *e = expect_event(c, player_described);
    assert_int_equal(stat_in(e, STAT_ATTRIBUTE, ATTRIBUTE_ID_QUICKNESS)->start, 40);
    assert_int_equal(stat_in(e, STAT_ATTRIBUTE, ATTRIBUTE_ID_COORDINATION)->start, 70);
    assert_true(e->health == 30 && e->stamina == 60 && e->mana == 40);
    assert_int_equal(stat_in(e, STAT_SKILL, SKILL_ID_HEALING)->ranks, 5);
    assert_int_equal(stat_in(e, STAT_SKILL, SKILL_ID_HEALING)->spent, 282);
    assert_int_equal(stat_in(e, STAT_SKILL, SKILL_ID_RUN)->start, 10);
    assert_int_equal(stat_in(e, STAT_SKILL, SKILL_ID_LOCKPICK)->training, SKILL_UNTRAINED);
    assert_int_equal(property_in(e, PROPERTY_INT, PROPERTY_INT_AVAILABLE_SKILL_CREDITS)->integer, 52 - 6 - 4);
    assert_int_equal(property_in(e, PROPERTY_INT, PROPERTY_INT_AUGMENTATION_JACK_OF_ALL_TRADES)->integer, 1);
    assert_int_equal(property_in(e, PROPERTY_INT, PROPERTY_INT_COIN_VALUE)->integer, 500);
    assert_int_equal(property_in(e, PROPERTY_INT, PROPERTY_INT_ENCUMBRANCE_VAL)->integer, 80);
}

static void experience_brings_levels_and_ranks_and_a_wrong_request_nothing(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *c = new_player(r, "Aria");
    say(c, "@grantxp 3000");
    next_event(c, EVENT_system_chat);
    assert_contains(expect_event(c, system_chat)->text, "level 3!");
    send_event(c, raise_sent, .kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_ENDURANCE, .xp = 250);
    assert_int_equal(expect_event(c, stat_set)->stat.ranks, 2);
    assert_string_equal(expect_event(c, system_chat)->text, "Your base Endurance is now 57!");

    int32_t cost = dat_skill_find(r->tables.skills, SKILL_ID_LOCKPICK)->trained_cost;
    send_event(c, raise_sent, .kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_STRENGTH, .xp = 2751);
    send_event(c, raise_sent, .kind = STAT_SKILL, .id = SKILL_ID_LOCKPICK, .xp = 50);
    send_event(c, train_sent, .skill = SKILL_ID_LOCKPICK, .credits = cost + 1);
    assert_no_event(c, stat_set);
    send_event(c, train_sent, .skill = SKILL_ID_LOCKPICK, .credits = cost);
    assert_int_equal(expect_event(c, stat_set)->stat.training, SKILL_TRAINED);
}

static void the_sheet_the_packs_and_a_spells_time_are_saved(void **state) {
    (void)state;
    file_path save = path_format("%s/realm.json", scratch_folder().text);
    realm *r = open_realm("--save", save.text, "--heartbeat", "5");
    test_client *c = new_player(r, "Aria");
    say(c, "@grantxp 3000");
    send_event(c, raise_sent, .kind = STAT_VITAL, .id = VITAL_ID_MAX_MANA, .xp = 70);
    send_event(c, option_sent, .option = CHARACTER_OPTION_LISTEN_TO_ROLEPLAY_CHAT, .on = true);
    send_event(c, pickup_sent, .item = id_of(c, "Letter of Welcome"), .container = id_of(c, "Sack"));
    drink_tonic(c);
    pass_time(20);
    close_realm(r);

    c = log_in(open_realm("--save", save.text, "--heartbeat", "890"), "Aria", "secret");
    enter(c, GUID_PLAYER_MIN);
    const player_described_event *e = expect_event(c, player_described);
    assert_int_equal(property_in(e, PROPERTY_INT64, PROPERTY_INT64_AVAILABLE_EXPERIENCE)->integer64, 2930);
    assert_int_equal(stat_in(e, STAT_VITAL, VITAL_ID_MAX_MANA)->ranks, 1);
    assert_int_equal(e->options.second, 0x02948F00);
    assert_true(e->enchantments.items[0].start == -20);
    assert_int_equal(object_named(c, "Letter of Welcome")->container, id_of(c, "Sack"));
    assert_int_equal(object_named(c, "Shirt")->wielder, GUID_PLAYER_MIN);
    pass_time(1781);
    assert_int_equal(expect_event(c, enchantments_removed)->spells.items->spell, SAMPLE_SPELL_RUN);
}

static void a_character_of_version_2_keeps_its_items_and_gains_a_sheet(void **state) {
    (void)state;
    file_path save = scratch_file(
        "realm.json", "{\"version\":2,\"accounts\":{},\"characters\":[{\"account\":\"a\",\"name\":\"Old\","
                      "\"last_played\":1,\"deleted\":0,\"place\":{},\"contracts\":[7],"
                      "\"flags\":{\"Sample7Started\":{\"count\":1,\"changed_at\":1}},"
                      "\"carried\":{\"Shirt\":1,\"Sack\":1,\"Pyreal\":25040,\"Apple\":1,\"Mushroom\":4}}]}");
    test_client *c = NULL;
    for (int version = 2; version <= 3; version++) { // the first realm writes the file anew
        realm *r = open_realm("--save", save.text);
        c = log_in(r, "a", "secret");
        enter(c, GUID_PLAYER_MIN);
        const player_described_event *e = expect_event(c, player_described);
        assert_int_equal(property_in(e, PROPERTY_INT, PROPERTY_INT_COIN_VALUE)->integer, 25040);
        assert_int_equal(stat_in(e, STAT_SKILL, SKILL_ID_RUN)->training, SKILL_TRAINED);
        assert_int_equal(e->health, 28);
        assert_int_equal(object_named(c, "Apple")->container, id_of(c, "Sack"));
        assert_int_equal(object_named(c, "Shirt")->wielder, GUID_PLAYER_MIN);
        if (version == 2) close_realm(r);
    }
    give(c, ITEM_MUSHROOM, 4, INNKEEPER);
    assert_int_equal(last_update(c).stage, STAGE_DONE);
}

static void a_recall_needs_freedom_and_stillness(void **state) {
    (void)state;
    test_client *c = new_player(open_realm("--start-in-dungeon", "--recall-wait", "15"), "Aria");
    send_event(c, recall_sent, .to = RECALL_LIFESTONE);
    assert_int_equal(expect_event(c, game_error)->code, WEENIE_ERROR_EXIT_TRAINING_ACADEMY_TO_USE_COMMAND);
    use(c, LIFESTONE);
    assert_int_equal(expect_event(c, system_chat)->channel, CHAT_TYPE_MAGIC);
    place bound = place_of(c);

    visit(c, KEEPER);
    send_event(c, recall_sent, .to = RECALL_MARKETPLACE);
    step_by(c, 0, -9);
    pass_time(15);
    assert_int_equal(expect_event(c, game_error)->code, WEENIE_ERROR_YOU_HAVE_MOVED_TOO_FAR);
    send_event(c, recall_sent, .to = RECALL_LIFESTONE);
    pass_time(15);
    place here = place_of(c);
    assert_true(place_distance(&here, &bound) < 0.01);
}

static void die(test_client *c) {
    visit(c, BRUTE);
    forget_events(c);
    pass_time(11);
    arrive(c);
}

static void death_brings_vitae_and_a_corpse_and_experience_mends_it(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *c = new_player(r, "Aria"), *thief = new_player(r, "Bree");
    say(c, "@grantxp 100000");
    drink_tonic(c);
    die(c);
    assert_string_equal(expect_event(c, player_hit)->attacker, "Storeroom Brute");
    assert_non_null(next_event(c, EVENT_player_died));
    assert_true(expect_event(c, enchantments_set)->enchantments.items->value == 0.95f);
    assert_non_null(next_event(c, EVENT_enchantments_purged));
    assert_string_equal(expect_event(c, system_chat)->text, "You've lost 238 Pyreals and your Shirt!");
    assert_int_equal(place_of(c).cell >> 16, SITES_VILLAGE);

    uint32_t corpse = id_of(c, "Corpse of Aria");
    visit(thief, BRUTE);
    send_event(thief, use_sent, .id = corpse);
    assert_contains(expect_event(thief, transient_text)->text, "may not loot");
    visit(c, BRUTE);
    send_event(c, use_sent, .id = corpse);
    assert_int_equal(expect_event(c, pack_contents)->contents.items->id, id_of(c, "Shirt"));
    say(c, "@grantxp 100000");
    assert_int_equal(expect_event(c, enchantments_removed)->spells.items->spell, SPELL_VITAE);
}

static void a_corpse_gives_its_items_back_when_the_realm_stops(void **state) {
    (void)state;
    file_path save = path_format("%s/realm.json", scratch_folder().text);
    realm *r = open_realm("--save", save.text);
    test_client *c = new_player(r, "Aria");
    say(c, "@grantxp 100000");
    die(c);
    assert_non_null(next_event(c, EVENT_item_removed));
    close_realm(r);
    c = log_in(open_realm("--save", save.text), "Aria", "secret");
    enter(c, GUID_PLAYER_MIN);
    assert_int_equal(object_named(c, "Shirt")->container, GUID_PLAYER_MIN);
}

static void a_fellowship_is_joined_by_invitation_and_outlives_its_leader(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *aria = new_player(r, "Aria"), *bree = new_player(r, "Bree");
    send_event(aria, create_fellowship_sent, .name = "Ratters");
    send_event(aria, recruit_sent, .id = id_of(aria, "Bree"));
    assert_int_equal(expect_event(aria, game_error)->code, WEENIE_ERROR_FELLOWSHIP_IGNORING_REQUESTS);
    send_event(bree, option_sent, .option = CHARACTER_OPTION_IGNORE_FELLOWSHIP_REQUESTS, .on = false);
    send_event(aria, recruit_sent, .id = id_of(aria, "Bree"));
    const question_asked_event *question = expect_event(bree, question_asked);
    assert_string_equal(question->text, "Aria");
    send_event(bree, answer_sent, .kind = question->kind, .context = question->context, .yes = true);
    assert_int_equal(expect_event(bree, fellowship_listed)->members.count, 2);

    send_event(aria, channel_chat_sent, .channel = GAME_CHANNEL_FELLOW, .text = "Ready?");
    assert_string_equal(expect_event(aria, channel_chat)->speaker, "");
    assert_string_equal(expect_event(bree, channel_chat)->speaker, "Aria");
    send_event(bree, dismiss_fellow_sent, .id = id_of(bree, "Aria"));
    assert_int_equal(expect_event(bree, game_error)->code, WEENIE_ERROR_YOU_MUST_BE_LEADER_OF_FELLOWSHIP);
    log_off(aria);
    assert_int_equal(expect_event(bree, fellowship_listed)->leader, id_of(bree, "Bree"));
    send_event(bree, quit_fellowship_sent, .disband = true);
    assert_non_null(next_event(bree, EVENT_fellowship_disbanded));
}

static void friends_squelches_absence_and_age_are_kept_track_of(void **state) {
    (void)state;
    realm *r = open_realm(NULL);
    test_client *aria = new_player(r, "Aria"), *bree = new_player(r, "Bree");
    send_event(aria, add_friend_sent, .name = "bree");
    assert_true(expect_event(aria, friends_updated)->friends.items->online);
    send_event(bree, away_sent, .away = true);
    send_event(aria, tell_sent, .text = "Hello?", .target = "Bree");
    assert_int_equal(expect_event(aria, game_error)->code, WEENIE_ERROR_AFK);
    send_event(bree, squelch_sent, .on = true, .name = "Aria");
    forget_events(bree);
    say(aria, "Hello?");
    assert_no_event(bree, speech);

    pass_time(61);
    log_off(bree);
    assert_false(expect_event(aria, friends_updated)->friends.items->online);
    enter(bree, id_of(bree, "Bree"));
    send_event(bree, age_query_sent, 0);
    assert_string_equal(expect_event(bree, age_told)->age, "1m 1s");
}

static void the_hamlets_contract_is_done_once(void **state) {
    (void)state;
    test_client *c = new_player(open_realm(NULL), "Aria");
    accept_quest(c, QUEST_GHOST);
    use(c, RANGER);
    assert_no_event(c, contract_update);
    use(c, GHOST);
    use(c, RANGER);
    contract_update_event done = last_update(c);
    assert_true(done.id == 80 && done.stage == STAGE_DONE);
    use(c, RANGER);
    assert_no_event(c, question_asked);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        realm_test(a_new_character_is_described_as_ace_makes_it),
        realm_test(experience_brings_levels_and_ranks_and_a_wrong_request_nothing),
        realm_test(the_sheet_the_packs_and_a_spells_time_are_saved),
        realm_test(a_character_of_version_2_keeps_its_items_and_gains_a_sheet),
        realm_test(a_recall_needs_freedom_and_stillness),
        realm_test(death_brings_vitae_and_a_corpse_and_experience_mends_it),
        realm_test(a_corpse_gives_its_items_back_when_the_realm_stops),
        realm_test(a_fellowship_is_joined_by_invitation_and_outlives_its_leader),
        realm_test(friends_squelches_absence_and_age_are_kept_track_of),
        realm_test(the_hamlets_contract_is_done_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
