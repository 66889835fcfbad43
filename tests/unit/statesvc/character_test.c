// The character in play: its sheet, spending, enchantments, attacks, death and recalls.
#include "common/rules/character_options.h"
#include "common/rules/character_values.h"
#include "rig.h"

enum { LOCKPICK = 23, RAT = 0x80000001, STONE = 0x7A000002 };

#define STATE (rig->state)
#define INTEGER(name, value)                                                                                 \
    { .type = PROPERTY_INT, .key = PROPERTY_INT_##name, .integer = (value) }
#define VALUE(kind, id) character_stat_value(STATE, kind, id)

static const character_stat STATS[] = {
    {.kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_STRENGTH, .start = 70},
    {.kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_ENDURANCE, .start = 60},
    {.kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_QUICKNESS, .start = 40},
    {.kind = STAT_VITAL, .id = VITAL_ID_MAX_HEALTH},
    {.kind = STAT_SKILL, .id = LOCKPICK, .training = SKILL_UNTRAINED},
    {.kind = STAT_SKILL, .id = SKILL_ID_RUN, .training = SKILL_TRAINED},
};

static const enchantment STRONGER = {.spell = 2,
                                     .layer = 1,
                                     .category = 1,
                                     .duration = 60,
                                     .type = ENCHANTMENT_ATTRIBUTE | ENCHANTMENT_SINGLE_STAT |
                                             ENCHANTMENT_ADDITIVE | ENCHANTMENT_BENEFICIAL,
                                     .key = ATTRIBUTE_ID_STRENGTH,
                                     .value = 10};
static const enchantment VITAE = {
    .spell = SPELL_VITAE, .duration = -1, .type = ENCHANTMENT_VITAE, .value = 0.9};

static void describe(void) {
    const object_property properties[] = {
        INTEGER(LEVEL, 4),
        INTEGER(DEATH_LEVEL, 4),
        INTEGER(AVAILABLE_SKILL_CREDITS, 6),
        {.type = PROPERTY_INT64, .key = PROPERTY_INT64_AVAILABLE_EXPERIENCE, .integer64 = 200},
    };
    reach_world();
    file_path data = test_data("ace-quests");
    STATE_EDIT(STATE, connection, next.dat_dir = data.text);
    live(event_of(player_described, .properties = {properties, COUNT_OF(properties)},
                  .stats = {STATS, COUNT_OF(STATS)}, .health = 30, .stamina = 60));
}

static void enchant(enchantment e) { live(event_of(enchantments_set, .enchantments = {&e, 1})); }

// The names of the parts that an entry changes.
static file_path changed_by(const message *entry) {
    app_state before = *STATE;
    live(entry);
    file_path names = {""};
    for (state_part part = 0; part < STATE_PARTS; part++)
        if (STATE->versions[part] != before.versions[part])
            names = path_format("%s%s ", names.text, snapshot_event_schema()->fields.items[part].name);
    return names;
}

static void frequent_updates_change_little_or_nothing(void **state) {
    (void)state;
    describe();
    assert_string_equal(changed_by(event_of(property_set, .property = INTEGER(AGE, 70))).text, "");
    assert_string_equal(changed_by(event_of(vital_set, .id = VITAL_ID_HEALTH, .current = 30)).text, "");
    assert_string_equal(changed_by(event_of(vital_set, .id = VITAL_ID_MANA, .current = 7)).text, "vitals ");
    assert_string_equal(changed_by(event_of(vital_set, .object = BRAM, .id = VITAL_ID_HEALTH)).text, "");
    assert_string_equal(
        changed_by(event_of(property_set, .object = BRAM, .property = INTEGER(LEVEL, 9))).text, "");
    assert_string_equal(changed_by(event_of(property_set, .property = INTEGER(COIN_VALUE, 9))).text,
                        "sheet ");

    const stat_row *health = character_find_stat(STATE, STAT_VITAL, VITAL_ID_MAX_HEALTH);
    enchant(STRONGER);
    assert_ptr_equal(character_find_stat(STATE, STAT_VITAL, VITAL_ID_MAX_HEALTH), health);
}

static void values_follow_augmentations_burden_and_stamina(void **state) {
    (void)state;
    describe();
    live(event_of(property_set, .object = ARIA, .property = INTEGER(LUM_AUG_ALL_SKILLS, 176)));
    assert_int_equal(VALUE(STAT_SKILL, SKILL_ID_RUN), 200);
    assert_true(character_run_rate(STATE) == 2.375);
    live(event_of(property_set, .property = INTEGER(ENCUMBRANCE_VAL, 70 * 225)));
    assert_true(character_run_rate(STATE) == 1.6875);
    live(event_of(vital_set, .id = VITAL_ID_STAMINA, .current = 0));
    assert_true(character_run_rate(STATE) == 1);

    live(event_of(property_set, .property = INTEGER(LEVEL, 5)));
    assert_string_equal(last_toast(), "You have reached level 5!");
    live(event_of(option_sent, .option = CHARACTER_OPTION_LISTEN_TO_TRADE_CHAT, .on = true));
    assert_true(character_option_is_on(STATE->sheet->options, CHARACTER_OPTION_LISTEN_TO_TRADE_CHAT));
    enchant(STRONGER);
    live(event_of(logged_off, 0));
    assert_false(STATE->sheet->known || STATE->stats.count || STATE->enchantments.count);
}

static void a_purge_spares_vitae_and_cooldowns(void **state) {
    (void)state;
    describe();
    enchant(STRONGER);
    enchant((enchantment){.spell = 3, .layer = 1, .duration = 60});
    enchant((enchantment){.spell = SPELL_COOLDOWN + 100, .layer = 1, .duration = 2});
    enchant(VITAE);
    assert_contains(last_chat(), "Vitae: skills and vitals are 10% lower until you earn 760 XP.");
    assert_int_equal(VALUE(STAT_VITAL, VITAL_ID_MAX_HEALTH), 27);

    live(event_of(enchantments_purged, .harmful_only = true));
    assert_int_equal(STATE->enchantments.count, 3);
    assert_int_equal(VALUE(STAT_ATTRIBUTE, ATTRIBUTE_ID_STRENGTH), 80);
    live(event_of(enchantments_purged, 0));
    assert_int_equal(STATE->enchantments.count, 2);
    assert_int_equal(VALUE(STAT_ATTRIBUTE, ATTRIBUTE_ID_STRENGTH), 70);

    live(event_of(enchantments_removed, .spells = {&(layered_spell){.spell = SPELL_VITAE, .layer = 1}, 1}));
    assert_string_equal(last_chat(), "Your vitae penalty is gone.");
    assert_int_equal(VALUE(STAT_VITAL, VITAL_ID_MAX_HEALTH), 30);
}

static void a_raise_asks_for_exactly_its_cost(void **state) {
    (void)state;
    describe();
    const message *three =
        command_of(raise, .kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_ENDURANCE, .ranks = 3);
    expect_refusal(command_of(raise, .kind = STAT_ATTRIBUTE, .id = 1, .ranks = 4), REFUSAL_INVALID,
                   "and you have 200");
    expect_refusal(command_of(raise, .kind = STAT_ATTRIBUTE, .id = 1, .ranks = 5000), REFUSAL_INVALID,
                   "by only");
    expect_refusal(command_of(raise, .kind = STAT_SKILL, .id = LOCKPICK), REFUSAL_INVALID,
                   "has to be trained");
    expect_refusal(command_of(raise, .kind = STAT_VITAL, .id = 2), REFUSAL_NOT_FOUND, "no vital");
    live(three);
    assert_int_equal(expect_request(EVENT_raise_sent)->raise_sent->xp, 190);
    expect_refusal(three, REFUSAL_BUSY, "yet to answer");
    live(event_of(
        stat_set,
        .stat = {
            .kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_ENDURANCE, .start = 60, .ranks = 3, .spent = 190}));
    assert_int_equal(STATE->spending->key, 0);
    assert_int_equal(VALUE(STAT_VITAL, VITAL_ID_MAX_HEALTH), 32);

    live(command_of(raise, .kind = STAT_SKILL, .id = SKILL_ID_RUN));
    pass_time(11);
    assert_contains(STATE->spending->error, "did not answer");
    injected(event_of(vital_set, .id = VITAL_ID_MANA, .current = 1));
    expect_refusal(three, REFUSAL_TAINTED, "tainted");
}

static void training_asks_first(void **state) {
    (void)state;
    describe();
    expect_refusal(command_of(train, .skill = SKILL_ID_RUN), REFUSAL_INVALID, "already trained");
    live(command_of(train, .skill = LOCKPICK));
    assert_contains(STATE->dialog->text, "Train Lockpick for 4 skill credits?");
    live(command_of(close_dialog, .yes = false));
    assert_null(take_request());
    live(command_of(train, .skill = LOCKPICK));
    live(command_of(close_dialog, .yes = true));
    assert_int_equal(expect_request(EVENT_train_sent)->train_sent->credits, 4);

    pass_time(11);
    live(event_of(property_set, .property = INTEGER(AVAILABLE_SKILL_CREDITS, 3)));
    expect_refusal(command_of(train, .skill = LOCKPICK, .confirmed = true), REFUSAL_INVALID, "you have 3");
}

static void start_walking(void) {
    STATE_EDIT(STATE, walk, next.status = WALK_PLANNING, next.error = "");
    STATE_EDIT(STATE, route, next.status = ROUTE_STATUS_WANTED);
}

static void the_first_blow_stops_a_walk_and_later_ones_let_the_player_flee(void **state) {
    (void)state;
    describe();
    start_walking();
    live(event_of(popup, .text = "Welcome"));
    live(event_of(player_hit, .attacker = "Rat", .damage = 1));
    assert_int_equal(STATE->dialog->kind, DIALOG_NONE);
    assert_string_equal(STATE->walk->error, "You stopped, as Rat is attacking you.");
    assert_string_equal(last_chat(), "Rat hits you for 1 point.");
    pass_time(9);
    start_walking();
    live(event_of(attack_evaded, .attacker = "Wasp"));
    assert_string_equal(STATE->walk->error, "");
    live(command_of(stop_walking, 0));
    pass_time(9);
    assert_true(STATE->danger->attacked);
    assert_string_equal(STATE->danger->attacker, "Wasp");
    pass_time(2);
    assert_false(STATE->danger->attacked);
}

static void a_spell_is_an_attack_too(void **state) {
    (void)state;
    describe();
    static const char burn[] = "Shaman sears you for 3 points with Flame Bolt.";
    live(event_of(object_created, .id = RAT, .name = "Shaman", .place = {START_CELL, 80, 12, 94}));
    live(event_of(
        property_set,
        .property = {.type = PROPERTY_INSTANCE_ID, .key = PROPERTY_INSTANCE_ID_CURRENT_ATTACKER, .id = RAT}));
    assert_true(STATE->danger->attacked);
    pass_time(11);
    live(event_of(system_chat, .text = burn, .channel = CHAT_TYPE_BROADCAST));
    assert_false(STATE->danger->attacked);
    live(event_of(system_chat, .text = burn, .channel = CHAT_TYPE_MAGIC));
    assert_true(STATE->danger->attacked);
    assert_string_equal(STATE->danger->attacker, "Shaman");
}

static void death_is_told_once_and_lasts_until_the_teleport(void **state) {
    (void)state;
    describe();
    live(command_of(recall, 0));
    start_walking();
    live(event_of(vital_set, .id = VITAL_ID_HEALTH, .current = 0));
    assert_string_equal(STATE->walk->error, "You died on the way.");
    assert_string_equal(last_chat(), "You have died.");
    live(event_of(player_died, .text = "Rat flattens you!"));
    live(event_of(player_killed, .text = "Rat flattens Aria!", .victim = ARIA));
    assert_string_equal(last_chat(), "Rat flattens you!");
    assert_contains(STATE->recall->error, "died");
    expect_refusal(command_of(use, .id = APPLE), REFUSAL_BUSY, "you have died");
    expect_refusal(command_of(recall, 0), REFUSAL_BUSY, "you have died");
    live(event_of(teleported, .teleport = 1));
    assert_false(STATE->danger->dead);
    live(event_of(player_killed, .text = "Rat flattens Bram!", .victim = BRAM));
    assert_string_equal(last_chat(), "Rat flattens Bram!");
}

static void a_recall_ends_with_a_teleport_or_its_reason(void **state) {
    (void)state;
    describe();
    live(command_of(recall, .to = RECALL_MARKETPLACE));
    assert_int_equal(expect_request(EVENT_recall_sent)->recall_sent->to, RECALL_MARKETPLACE);
    expect_refusal(command_of(recall, 0), REFUSAL_BUSY, "already recalling to the marketplace");
    live(event_of(game_error, .code = WEENIE_ERROR_CHARACTER_NOT_AVAILABLE));
    pass_time(15);
    assert_true(STATE->recall->active);
    live(event_of(teleported, .teleport = 1));
    assert_true(!STATE->recall->active && !STATE->recall->error[0]);

    live(command_of(recall, 0));
    live(event_of(game_error, .code = WEENIE_ERROR_EXIT_TRAINING_ACADEMY_TO_USE_COMMAND));
    assert_contains(STATE->recall->error, "Academy");
    live(command_of(recall, 0));
    live(event_of(system_chat, .text = "Your spirit has not been attuned to a sanctuary location."));
    assert_contains(STATE->recall->error, "no lifestone yet");
    live(command_of(recall, 0));
    pass_time(41);
    assert_contains(STATE->recall->error, "did not answer");
}

static void a_lifestones_answer_is_a_toast(void **state) {
    (void)state;
    describe();
    const message *answer = event_of(system_chat, .text = "You will wake here.", .channel = CHAT_TYPE_MAGIC);
    live(event_of(object_created, .id = STONE, .name = "Lifestone",
                  .description = OBJECT_DESCRIPTION_LIFESTONE, .place = {START_CELL, 85, 12, 94}));
    live(answer);
    assert_string_equal(last_toast(), "");
    live(event_of(use_sent, .id = STONE));
    live(answer);
    assert_string_equal(last_toast(), "You will wake here.");
}

static void a_slow_server_has_110_s_to_load_the_character(void **state) {
    (void)state;
    reach_select();
    live(command_of(enter, .id = ARIA));
    pass_time(109);
    assert_int_equal(STATE->connection->phase, PHASE_ENTERING);
    pass_time(2);
    assert_contains(STATE->connection->error, "did not answer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rig_test(frequent_updates_change_little_or_nothing),
        rig_test(values_follow_augmentations_burden_and_stamina),
        rig_test(a_purge_spares_vitae_and_cooldowns),
        rig_test(a_raise_asks_for_exactly_its_cost),
        rig_test(training_asks_first),
        rig_test(the_first_blow_stops_a_walk_and_later_ones_let_the_player_flee),
        rig_test(a_spell_is_an_attack_too),
        rig_test(death_is_told_once_and_lasts_until_the_teleport),
        rig_test(a_recall_ends_with_a_teleport_or_its_reason),
        rig_test(a_lifestones_answer_is_a_toast),
        rig_test(a_slow_server_has_110_s_to_load_the_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
