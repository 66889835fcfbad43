// The rules of a character's values and costs, at their corners.
#include "common/base/text.h"
#include "common/dat/check.h"
#include "common/dat/set.h"
#include "common/dat/spells.h"
#include "common/rules/character_options.h"
#include "common/rules/character_text.h"
#include "common/rules/character_values.h"
#include "common/rules/experience.h"
#include "tests/support/support.h"

enum { MELEE_DEFENSE = 6, LOCKPICK = 23, WAR_MAGIC = 34, HEAVY_WEAPONS = 44, MISSILE_WEAPONS = 47 };
enum {
    ADDS = ENCHANTMENT_ADDITIVE | ENCHANTMENT_SINGLE_STAT,
    MULTIPLIES = ENCHANTMENT_MULTIPLICATIVE | ENCHANTMENT_SINGLE_STAT,
};

#define FORMULA(first, second, divisor) .formula = {.x = 1, .z = divisor, .attr1 = first, .attr2 = second}

static const dat_skill SKILLS[] = {
    {.id = MELEE_DEFENSE, .min_level = 1, FORMULA(DAT_QUICKNESS, DAT_COORDINATION, 3)},
    {.id = LOCKPICK, .min_level = 2, FORMULA(DAT_COORDINATION, DAT_FOCUS, 3)},
    {.id = SKILL_ID_RUN, .min_level = 1, FORMULA(DAT_QUICKNESS, 0, 1)},
    {.id = WAR_MAGIC, .min_level = 2, FORMULA(DAT_FOCUS, DAT_SELF, 4)},
    {.id = HEAVY_WEAPONS, .min_level = 1, FORMULA(DAT_STRENGTH, DAT_COORDINATION, 3)},
    {.id = MISSILE_WEAPONS, .min_level = 1, .formula = {.x = 0, .z = 2, .attr1 = DAT_COORDINATION}},
};
static const dat_skill_table SKILL_TABLE = {SKILLS, COUNT_OF(SKILLS)};
static const dat_vital_table VITAL_TABLE = {.health = {.x = 1, .z = 2, .attr1 = DAT_ENDURANCE},
                                            .stamina = {.x = 1, .z = 1, .attr1 = DAT_ENDURANCE}};

static const character_stat BRAWN = {
    .kind = STAT_ATTRIBUTE, .id = ATTRIBUTE_ID_STRENGTH, .start = 90, .ranks = 10};
static const character_stat HEALTH = {.kind = STAT_VITAL, .id = VITAL_ID_MAX_HEALTH, .ranks = 9};
static const enchantment VITAE = {.spell = SPELL_VITAE,
                                  .category = 204,
                                  .type = ENCHANTMENT_VITAE | ENCHANTMENT_MULTIPLICATIVE |
                                          ENCHANTMENT_MULTIPLE_STAT | ENCHANTMENT_SKILL |
                                          ENCHANTMENT_SECOND_ATT,
                                  .value = 0.9};

static character_basis basis_with(const enchantment *enchantments, size_t count) {
    return (character_basis){.skills = &SKILL_TABLE,
                             .vitals = &VITAL_TABLE,
                             .attributes = {0, 100, 61, 40, 50, 70, 60},
                             .enchantments = {enchantments, count}};
}

#define UNDER(...)                                                                                           \
    basis_with((const enchantment[]){__VA_ARGS__}, COUNT_OF(((const enchantment[]){__VA_ARGS__})))
#define ON_STRENGTH(how, ...)                                                                                \
    { .type = ENCHANTMENT_ATTRIBUTE | (how), .key = ATTRIBUTE_ID_STRENGTH, __VA_ARGS__ }

static uint32_t value(character_basis basis, character_stat stat) { return character_value(&basis, &stat); }

static character_stat skill(uint32_t id, skill_level training) {
    return (character_stat){.kind = STAT_SKILL, .id = id, .training = training};
}

static void only_the_best_of_a_category_counts(void **state) {
    (void)state;
    const enchantment weak = ON_STRENGTH(ADDS, .category = 1, .power = 50, .value = 15, .start = -1),
                      strong = ON_STRENGTH(ADDS, .category = 1, .power = 100, .value = 20, .start = -90),
                      newer = ON_STRENGTH(ADDS, .category = 1, .power = 100, .value = 21, .start = -5),
                      from_set = ON_STRENGTH(ADDS, .spell = 9, .set = 1, .category = 1, .power = 100,
                                             .value = 22, .start = -99),
                      curse = ON_STRENGTH(ADDS, .category = 2, .value = -7.9);
    assert_int_equal(value(UNDER(weak, strong), BRAWN), 120);
    assert_int_equal(value(UNDER(strong, strong), BRAWN), 120);
    assert_int_equal(value(UNDER(strong, newer, weak), BRAWN), 121);
    assert_int_equal(value(UNDER(newer, from_set), BRAWN), 122);
    assert_int_equal(value(UNDER(strong, curse), BRAWN), 113);
}

static void factors_come_before_addends_and_values_have_floors(void **state) {
    (void)state;
    const enchantment half = ON_STRENGTH(MULTIPLIES, .category = 1, .value = 0.625),
                      plus = ON_STRENGTH(ADDS, .category = 2, .value = 10),
                      ruin = {.type = ENCHANTMENT_ATTRIBUTE | ENCHANTMENT_SECOND_ATT | ENCHANTMENT_SKILL |
                                      ENCHANTMENT_ADDITIVE | ENCHANTMENT_MULTIPLE_STAT,
                              .value = -500},
                      nonsense = ON_STRENGTH(MULTIPLIES, .value = NAN);
    assert_int_equal(value(UNDER(plus, half), BRAWN), 73); // 72.5
    assert_int_equal(value(UNDER(ruin), BRAWN), 10);
    assert_int_equal(value(UNDER(ruin), (character_stat){.kind = STAT_ATTRIBUTE, .id = 1, .start = 9}), 1);
    assert_int_equal(value(UNDER(ruin), HEALTH), 5);
    assert_int_equal(value(UNDER(ruin), skill(SKILL_ID_RUN, SKILL_TRAINED)), 0);
    assert_int_equal(value(UNDER(nonsense), BRAWN), 10);
}

static void formulas_use_enchanted_attributes_and_need_a_usable_skill(void **state) {
    (void)state;
    character_basis plain = basis_with(NULL, 0);
    const enchantment stronger = ON_STRENGTH(ADDS, .value = 30);
    character_stat heavy = skill(HEAVY_WEAPONS, SKILL_UNTRAINED);
    assert_int_equal(value(plain, HEALTH), 40); // 30.5 + 9
    assert_int_equal(value(plain, heavy), 50);
    character_basis enchanted = basis_with(&stronger, 1);
    assert_int_equal(character_value(&enchanted, &heavy), 60);
    assert_int_equal(character_base_value(&enchanted, &heavy), 50);
    assert_int_equal(value(plain, skill(LOCKPICK, SKILL_UNTRAINED)), 0);
    assert_int_equal(value(plain, skill(LOCKPICK, SKILL_TRAINED)), 40);
    assert_int_equal(value(plain, skill(SKILL_ID_RUN, SKILL_INACTIVE)), 0);
    assert_int_equal(value(plain, skill(MISSILE_WEAPONS, SKILL_TRAINED)), 0);
}

static void vitae_reduces_some_augmentations_and_not_others(void **state) {
    (void)state;
    character_basis basis = basis_with(&VITAE, 1);
    basis.augmentations = (augmentations){.all_skills = 3,
                                          .melee = 1,
                                          .enlightenment = 2,
                                          .gear_health = 6,
                                          .jack_of_all_trades = 1,
                                          .specialized_skills = 4};
    assert_int_equal(value(basis, BRAWN), 100);
    assert_int_equal(value(basis, HEALTH), 45);                                // (40 + 4 + 6) * 0.9
    assert_int_equal(value(basis, skill(HEAVY_WEAPONS, SKILL_UNTRAINED)), 62); // (50 + 3 + 10) * 0.9 + 5
    assert_int_equal(value(basis, skill(WAR_MAGIC, SKILL_TRAINED)), 39);       // (33 + 3 + 2) * 0.9 + 5
    assert_int_equal(value(basis, skill(WAR_MAGIC, SKILL_SPECIALIZED)), 47);   // and 8 more
}

static void a_dirty_blow_lowers_a_whole_group_of_skills(void **state) {
    (void)state;
    const enchantment blinded = {.type = ENCHANTMENT_SKILL | ENCHANTMENT_ADDITIVE | ENCHANTMENT_ATTACK_SKILLS,
                                 .value = -10},
                      exposed = {.type =
                                     ENCHANTMENT_SKILL | ENCHANTMENT_ADDITIVE | ENCHANTMENT_DEFENSE_SKILLS,
                                 .value = -20};
    assert_int_equal(value(UNDER(blinded, exposed), skill(HEAVY_WEAPONS, SKILL_TRAINED)), 40);
    assert_int_equal(value(UNDER(blinded, exposed), skill(MELEE_DEFENSE, SKILL_TRAINED)), 10);
    assert_int_equal(value(UNDER(blinded, exposed), skill(SKILL_ID_RUN, SKILL_TRAINED)), 40);
}

static void load_slows_a_run(void **state) {
    (void)state;
    assert_int_equal(character_capacity(100, &(augmentations){0}), 15000);
    assert_int_equal(character_capacity(100, &(augmentations){.carrying = 9}), 30000);
    assert_true(character_load(1, 0) == CHARACTER_MAX_LOAD);
    assert_true(character_run_rate_at(200, 1) == 2.375);
    assert_true(character_run_rate_at(200, 1.5) == 1.6875);
    assert_true(character_run_rate_at(200, 2.5) == 1);
    assert_true(character_run_rate_at(800, 3) == 4.5);
    app_state *nobody = state_new();
    assert_true(character_run_rate(nobody) == 1);
    state_free(nobody);
}

static const dat_xp_table XP = {
    .attribute = {(const uint32_t[]){0, 100, 250, 4000000000}, 4},
    .trained = {(const uint32_t[]){0, 50, 120}, 3},
    .specialized = {(const uint32_t[]){0, 20, 45, 80, 130}, 5},
    .level = {(const uint64_t[]){0, 0, 1000, 3000, 10000000000}, 5},
    .credits = {(const uint32_t[]){0, 0, 0, 1, 0}, 5},
};

static void a_rank_costs_what_is_missing_from_its_total(void **state) {
    (void)state;
    character_stat stat = {.kind = STAT_ATTRIBUTE, .ranks = 1, .spent = 130};
    assert_int_equal(experience_cost(&XP, &stat, 1), 120);
    assert_int_equal(experience_cost(&XP, &stat, 2), 3999999870);
    assert_int_equal(experience_cost(&XP, &stat, 3), 0);
    assert_int_equal(experience_cost(&XP, &stat, UINT32_MAX), 0);
    assert_int_equal(experience_cost(NULL, &stat, 1), 0);
    assert_int_equal(experience_ranks_affordable(&XP, &stat, 119), 0);
    assert_int_equal(experience_ranks_affordable(&XP, &stat, 120), 1);
    assert_int_equal(experience_ranks_affordable(&XP, &stat, UINT64_MAX), 2);

    stat = (character_stat){.kind = STAT_SKILL, .training = SKILL_UNTRAINED};
    assert_int_equal(experience_cost(&XP, &stat, 1), 0);
    stat = (character_stat){.kind = STAT_SKILL, .training = SKILL_SPECIALIZED, .ranks = 2, .spent = 120};
    assert_int_equal(experience_cost(&XP, &stat, 1), 10); // it was specialised after those ranks were bought
    stat.ranks = 99;
    assert_int_equal(experience_ranks_left(&XP, &stat), 0);
}

static void a_level_is_a_fraction_of_the_way_to_the_next(void **state) {
    (void)state;
    level_progress progress = experience_level_progress(&XP, 2, 1500);
    assert_true(progress.has_next && progress.missing == 1500 && progress.fraction == 0.25);
    assert_int_equal(progress.credit_level, 3);
    progress = experience_level_progress(&XP, 3, 20000000000); // the new level has yet to be sent
    assert_true(progress.missing == 0 && progress.fraction == 1 && progress.credit_level == 0);
    assert_false(experience_level_progress(&XP, 4, 0).has_next);
    assert_false(experience_level_progress(&XP, UINT32_MAX, 0).has_next);

    assert_int_equal(experience_to_clear_vitae(0.99f, 4, 0), 95); // (2.5 * 32 + 20) * 0.99^5
    assert_int_equal(experience_to_clear_vitae(0.98f, 4, 10), 90 + 95 - 10);
    assert_int_equal(experience_to_clear_vitae(1, 4, 10), 0);
}

static void options_are_bits_of_two_words(void **state) {
    (void)state;
    option_bits options = {.first = 1355064650, .second = 9733888}; // a new character's
    assert_true(character_option_is_on(options, CHARACTER_OPTION_IGNORE_FELLOWSHIP_REQUESTS));
    assert_true(character_option_is_on(options, CHARACTER_OPTION_LISTEN_TO_LFG_CHAT));
    assert_false(character_option_is_on(options, CHARACTER_OPTION_LISTEN_TO_ROLEPLAY_CHAT));
    character_option_set(&options, CHARACTER_OPTION_LISTEN_TO_ROLEPLAY_CHAT, true);
    character_option_set(&options, CHARACTER_OPTION_IGNORE_FELLOWSHIP_REQUESTS, false);
    character_option_set(&options, 999, true);
    assert_true(options.first == 1355064650 - 0x8 && options.second == 9733888 + 0x800);
}

static void harmful_spells_are_told_from_other_magic(void **state) {
    (void)state;
    assert_true(
        character_text_is_spell_attack("Critical hit! Shaman sears you for 12 points with Flame Bolt."));
    assert_true(character_text_is_spell_attack("Shaman casts Harm and drains 9 points of your health."));
    assert_true(character_text_is_spell_attack("You resist the spell cast by Shaman"));
    assert_false(character_text_is_spell_attack("Ann casts Heal and restores 9 points of your health."));
    assert_false(character_text_is_spell_attack("You sear Shaman for 12 points with Flame Bolt."));
    assert_false(character_text_is_spell_attack("You cast Harm Self and drain 9 points of your health."));
}

static void the_tables_that_ace_ran_on_are_read(void **state) {
    (void)state;
    failure why;
    dat_set *data = dat_set_open(test_data("ace-quests").text, &why);
    require_ok(data, why);
    const dat_xp_table *xp = dat_get_xp_table(data, &why);
    require_ok(xp, why);
    // The ranks and levels that ACE gave in 11_kill_task and 12_death_recall.
    assert_int_equal(experience_rank_at(xp->attribute, 190), 3);
    assert_int_equal(experience_rank_at(xp->vital, 100), 2);
    assert_true(xp->level.items[21] <= 9000000 && xp->level.items[22] > 9000928);
    assert_false(
        dat_check_file(data, DAT_XP_TABLE_ID, (span){(const uint8_t[24]){0x18, 0, 0, 0x0E}, 24}, &why));
    dat_set_close(data);
}

static void the_sample_spells_have_names(void **state) {
    (void)state;
    failure why;
    dat_set *data = dat_set_open(path_of_sample_data().text, &why);
    require_ok(data, why);
    const dat_spell_table *spells = dat_get_spells(data, &why);
    require_ok(spells, why);
    assert_string_equal(dat_spell_find(spells, SPELL_VITAE)->name, "Vitae");
    assert_null(dat_spell_find(spells, 65000));
    dat_set_close(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_best_of_a_category_counts),
        cmocka_unit_test(factors_come_before_addends_and_values_have_floors),
        cmocka_unit_test(formulas_use_enchanted_attributes_and_need_a_usable_skill),
        cmocka_unit_test(vitae_reduces_some_augmentations_and_not_others),
        cmocka_unit_test(a_dirty_blow_lowers_a_whole_group_of_skills),
        cmocka_unit_test(load_slows_a_run),
        cmocka_unit_test(a_rank_costs_what_is_missing_from_its_total),
        cmocka_unit_test(a_level_is_a_fraction_of_the_way_to_the_next),
        cmocka_unit_test(options_are_bits_of_two_words),
        cmocka_unit_test(harmful_spells_are_told_from_other_magic),
        cmocka_unit_test(the_tables_that_ace_ran_on_are_read),
        cmocka_unit_test(the_sample_spells_have_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
