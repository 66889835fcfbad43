// Templates, attributes and skills, on the sample set, which has retail's numbers.
#include "common/rules/creation_text.h"
#include "data.h"

static creation_draft bow_hunter(void) { return character_of(sample_rules(), ALUVIAN, BOW_HUNTER); }

static skill_row skill_of(const creation_rules *rules, const creation_draft *draft, uint32_t id) {
    return draft_skill(rules, draft, creation_skill(rules, id));
}

static void attributes_balance_in_rotation(void **state) {
    (void)state;
    static const struct {
        const char *name;
        uint32_t locks;
        attribute_slot attribute;
        int32_t values[2]; // set one after the other
        uint32_t result[ATTRIBUTE_COUNT];
        attribute_slot next;
        int64_t left;
    } rows[] = {
        {"self to 90", 0, SELF, {90}, {24, 14, 84, 84, 34, 90}, SELF},
        {"self to 13", 0, SELF, {13}, {39, 29, 99, 100, 50, 13}, QUICKNESS},
        {"and then to 16", 0, SELF, {13, 16}, {38, 29, 99, 99, 49, 16}, ENDURANCE},
        {"two locked", 1 << COORDINATION | 1 << QUICKNESS, SELF, {100}, {10, 10, 100, 100, 10, 100}, SELF},
        {"five locked", 0x1F, SELF, {50}, {40, 30, 100, 100, 50, 10}, STRENGTH},
        {"a decrease", 0, COORDINATION, {60}, {40, 30, 60, 100, 50, 10}, STRENGTH, 40},
        {"a locked one is still set", 1 << FOCUS, FOCUS, {51}, {39, 30, 100, 100, 51, 10}, ENDURANCE},
        {"below the least", 0, FOCUS, {-5}, {40, 30, 100, 100, 10, 10}, STRENGTH, 40},
        {"cut to the headroom", 0x1E, SELF, {500}, {10, 30, 100, 100, 50, 40}, ENDURANCE},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        creation_draft draft = bow_hunter();
        draft.locks = rows[i].locks;
        for (int n = 0; n < 2 && rows[i].values[n]; n++)
            draft_set_attribute(sample_rules(), &draft, rows[i].attribute, rows[i].values[n]);
        if (memcmp(draft.attributes, rows[i].result, sizeof draft.attributes) != 0 ||
            draft.next_giver != rows[i].next || draft.locks != rows[i].locks ||
            draft_attribute_credits(sample_rules(), &draft) != rows[i].left)
            fail_test("row: %s", rows[i].name);
    }
}

static void vitals_follow_endurance_and_self(void **state) {
    (void)state;
    vitals derived = draft_vitals(&(creation_draft){.attributes = {[ENDURANCE] = 31, [SELF] = 77}});
    assert_int_equal(derived.health, 16);
    assert_int_equal(derived.stamina, 31);
    assert_int_equal(derived.mana, 77);
}

static void the_template_follows_the_character(void **state) {
    (void)state;
    static const struct {
        attribute_slot attribute;
        int32_t value;
        double likeness;
        int32_t profession;
    } steps[] = {{STRENGTH, 10, 0.929, BOW_HUNTER},
                 {COORDINATION, 10, 0.774, BOW_HUNTER},
                 {QUICKNESS, 50, 0.721, PROFESSION_CUSTOM}};
    creation_draft draft = bow_hunter();
    const dat_template *profession = &draft_heritage(sample_rules(), &draft)->templates.items[BOW_HUNTER];
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        draft_set_attribute(sample_rules(), &draft, steps[i].attribute, steps[i].value);
        assert_float_equal(draft_similarity(&draft, profession), steps[i].likeness, 0.0005);
        assert_int_equal(draft.profession, steps[i].profession);
    }
}

static void each_profession_spends_everything_and_fits_itself(void **state) {
    (void)state;
    for (int32_t profession = 1; profession <= 6; profession++) {
        creation_draft draft = character_of(sample_rules(), ALUVIAN, profession);
        assert_int_equal(draft_attribute_credits(sample_rules(), &draft), 0);
        assert_int_equal(draft_skill_credits(sample_rules(), &draft), 0);
        draft_fit_profession(sample_rules(), &draft);
        assert_int_equal(draft.profession, profession);
    }
}

static void custom_wipes_the_sheet_and_the_locks(void **state) {
    (void)state;
    creation_draft draft = bow_hunter();
    draft_lock_attribute(&draft, FOCUS, true);
    assert_true(draft_set_profession(sample_rules(), &draft, PROFESSION_CUSTOM, NULL));
    assert_int_equal(draft.locks, 0);
    assert_int_equal(draft_attribute_credits(sample_rules(), &draft), 270);
    assert_int_equal(draft_skill_credits(sample_rules(), &draft), 52);

    size_t counts[SKILL_SPECIALIZED + 1] = {0};
    for (int id = 0; id < SKILL_SLOTS; id++) counts[draft.skills[id]]++;
    assert_memory_equal(counts, ((size_t[]){17, 32, 6, 0}), sizeof counts);
}

static void skill_values_round_half_up_and_add_the_bonus(void **state) {
    (void)state;
    static const uint32_t rows[][2] = {
        {MELEE_DEFENSE, 77}, {RUN, 105}, {JUMP, 75}, {LOYALTY, 5}, {WAR_MAGIC, 0}};
    creation_draft draft = bow_hunter();
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_int_equal(skill_of(sample_rules(), &draft, rows[i][0]).value, rows[i][1]);
}

static void names_and_costs_come_from_the_data(void **state) {
    (void)state;
    const creation_rules *rules = sample_rules();
    creation_draft draft = character_of(rules, ALUVIAN, PROFESSION_CUSTOM);
    assert_string_equal(creation_skill(rules, SHIELD)->name, "Shield");
    assert_int_equal(creation_skill(rules, ARCANE_LORE)->trained_cost, 4);
    skill_row lore = skill_of(rules, &draft, ARCANE_LORE);
    assert_true(lore.level == SKILL_TRAINED && !lore.can_lower && lore.can_raise);
    assert_int_equal(lore.raise_cost, 2);

    // In the fixture the Sho alone get Healing free.
    draft = character_of(fixture_rules(), SHO, PROFESSION_CUSTOM);
    assert_int_equal(skill_of(fixture_rules(), &draft, HEALING).raise_cost, 5);
    draft = character_of(fixture_rules(), ALUVIAN, PROFESSION_CUSTOM);
    assert_int_equal(draft.skills[HEALING], SKILL_UNTRAINED);
}

static void an_override_is_charged_as_ace_charges_it(void **state) {
    (void)state;
    const dat_heritage heritage = {.skills = {&(dat_skill_cost){HEALING, 3, 4}, 1}};
    assert_int_equal(
        creation_skill_cost(&heritage, creation_skill(sample_rules(), HEALING), SKILL_SPECIALIZED), 7);
}

static void changing_a_skill_refunds_and_charges(void **state) {
    (void)state;
    const creation_rules *rules = sample_rules();
    creation_draft draft = bow_hunter();
    failure why;
    assert_false(draft_set_skill(rules, &draft, WAR_MAGIC, SKILL_TRAINED, &why));
    assert_string_equal(why.text, "War Magic costs 16 credits, and you have 0");
    assert_int_equal(skill_of(rules, &draft, MELEE_DEFENSE).refund, 10);
    assert_true(draft_set_skill(rules, &draft, MELEE_DEFENSE, SKILL_UNTRAINED, &why));
    assert_true(draft_set_skill(rules, &draft, WAR_MAGIC, SKILL_TRAINED, &why));
    assert_int_equal(draft_skill_credits(rules, &draft), 4);

    assert_false(draft_set_skill(rules, &draft, RUN, SKILL_UNTRAINED, &why));
    assert_string_equal(why.text, "Run is at least trained");
    assert_false(draft_set_skill(rules, &draft, SALVAGING, SKILL_SPECIALIZED, &why));
    assert_string_equal(why.text, "Salvaging cannot be specialized");
    assert_false(draft_set_skill(rules, &draft, 0, SKILL_TRAINED, &why));
    assert_false(draft_set_skill(rules, &draft, SKILL_SLOTS, SKILL_TRAINED, &why));
}

static void skills_are_listed_by_group_then_name(void **state) {
    (void)state;
    creation_draft draft = bow_hunter();
    skill_rows rows = draft_skills(sample_rules(), &draft, "");
    assert_int_equal(rows.count, 38);
    static const char *const first[] = {"Arcane Lore", "Finesse Weapons", "Melee Defense", "Missile Weapons",
                                        "Item Enchantment"};
    for (size_t i = 0; i < COUNT_OF(first); i++) assert_string_equal(rows.items[i].entry->name, first[i]);
    assert_int_equal(rows.items[37].entry->id, WAR_MAGIC);
    assert_int_equal(rows.items[37].group, GROUP_UNUSABLE);

    assert_int_equal(draft_skills(sample_rules(), &draft, "TINKER").count, 4);
    assert_int_equal(draft_skills(sample_rules(), &draft, "endurance").count, 2);
}

static void a_skill_is_described_with_its_bonus_and_formula(void **state) {
    (void)state;
    arena memory = {0};
    creation_draft draft = bow_hunter();
    skill_row skill = skill_of(sample_rules(), &draft, MELEE_DEFENSE);
    assert_contains(creation_skill_description(&skill, &memory),
                    "\nSpecialization Bonus  +10\nFormula : (Quickness + Coordination) / 3");
    skill = skill_of(sample_rules(), &draft, RUN);
    assert_contains(creation_skill_description(&skill, &memory), "\nTraining Bonus  +5\nFormula : Quickness");
    skill = skill_of(sample_rules(), &draft, LOYALTY);
    assert_null(strstr(creation_skill_description(&skill, &memory), "Formula"));
    assert_string_equal(creation_skill_formula_text(&(dat_formula){5, 2, 0, 3, DAT_FOCUS}).text,
                        "(2 x Focus + 5) / 3");
    arena_free(&memory);
}

static void random_skills_leave_nothing_untrained_that_is_affordable(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        creation_draft draft = bow_hunter();
        draft_roll_skills(sample_rules(), &draft, &(rng){seed});
        assert_true(draft_check(sample_rules(), &draft, NULL));
        skill_rows rows = draft_skills(sample_rules(), &draft, "");
        for (size_t i = 0; i < rows.count; i++)
            assert_false(rows.items[i].level == SKILL_UNTRAINED && rows.items[i].can_raise);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attributes_balance_in_rotation),
        cmocka_unit_test(vitals_follow_endurance_and_self),
        cmocka_unit_test(the_template_follows_the_character),
        cmocka_unit_test(each_profession_spends_everything_and_fits_itself),
        cmocka_unit_test(custom_wipes_the_sheet_and_the_locks),
        cmocka_unit_test(skill_values_round_half_up_and_add_the_bonus),
        cmocka_unit_test(names_and_costs_come_from_the_data),
        cmocka_unit_test(an_override_is_charged_as_ace_charges_it),
        cmocka_unit_test(changing_a_skill_refunds_and_charges),
        cmocka_unit_test(skills_are_listed_by_group_then_name),
        cmocka_unit_test(a_skill_is_described_with_its_bonus_and_formula),
        cmocka_unit_test(random_skills_leave_nothing_untrained_that_is_affordable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
