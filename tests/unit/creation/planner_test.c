// The files of AC Character Planner, read and written.
#include "common/rules/planner.h"

#include <stdlib.h>

#include "common/rules/plan_review.h"
#include "common/rules/planner_names.h"
#include "common/store/builds.h"
#include "data.h"

static loaded_build load_mage(void) {
    loaded_build build;
    failure why;
    require_ok(build_load(sample_rules(), test_data("builds/planner-mage.json").text, &build,
                          lasting_memory(), &why),
               why);
    return build;
}

static const char *notes_of(const loaded_build *build) {
    return build_notes_join(&build->notes, "\n", lasting_memory());
}

static void a_high_level_becomes_a_start_and_a_plan(void **state) {
    (void)state;
    loaded_build mage = load_mage();
    assert_string_equal(mage.draft.name, "Ren Tamura");
    assert_int_equal(mage.draft.appearance.heritage, SHO);
    assert_int_equal(mage.draft.appearance.gender, GENDER_MALE);
    assert_memory_equal(mage.draft.attributes, ((uint32_t[]){50, 60, 10, 10, 100, 100}),
                        sizeof mage.draft.attributes);
    assert_int_equal(mage.draft.skills[WAR_MAGIC], SKILL_SPECIALIZED);
    assert_int_equal(draft_skill_credits(sample_rules(), &mage.draft), 0);
    assert_contains(
        notes_of(&mage),
        "Left for later: Creature Enchantment (trained at level 9), Item Enchantment (trained at level 45).");
    assert_contains(notes_of(&mage), "Not carried over: the item 'focusing_stone'.");
    assert_int_equal(plan_review_of(sample_rules(), &mage.draft, lasting_memory()).warnings.count, 0);
}

// What the planner's formulas give for that file without its item: Base, Buffed, and Buffed with level VII
// spells.
static void the_sheet_has_the_planners_numbers(void **state) {
    (void)state;
    static const struct {
        const char *key;
        uint32_t base, value, buffed;
    } rows[] = {{"endurance", 111, 111, 151},
                {"focus", 200, 200, 240},
                {"health", 116, 116, 136},
                {"mana", 190, 190, 230},
                {"war_magic", 228, 233, 293},
                {"life_magic", 198, 203, 263},
                {"healing", 90, 95, 162},
                {"mana_conversion", 145, 150, 203},
                {"item_enchantment", 138, 143, 203},
                {"run", 40, 45, 125},
                {"shield", 30, 35, 115},
                {"armor_tinkering", 156, 161, 241}};
    creation_draft draft = load_mage().draft;
    plan_sheet sheet = plan_sheet_at(sample_rules(), &draft, 100);
    plan_value plain[PLAN_STATS], buffed[PLAN_STATS];
    plan_sheet_values(&sheet, &draft.plan, plain);
    plan_sheet_values(&sheet, &(build_plan){.buffs = 7}, buffed);
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        size_t i = 0;
        while (!planner_stat_key(i) || strcmp(planner_stat_key(i), rows[row].key) != 0) i++;
        if (plain[i].base != rows[row].base || plain[i].value != rows[row].value ||
            buffed[i].value != rows[row].buffed)
            fail_test("%s is %u, %u and %u", rows[row].key, plain[i].base, plain[i].value, buffed[i].value);
    }
}

static void assert_same_keys(const json_t *ours, const json_t *theirs) {
    const char *key;
    json_t *value;
    assert_int_equal(json_object_size(ours), json_object_size(theirs));
    json_object_foreach((json_t *)theirs, key, value) {
        if (!json_object_get(ours, key)) fail_test("%s is missing", key);
        assert_same_keys(json_object_get(ours, key), value);
    }
}

static void what_is_written_back_has_every_key_and_reads_the_same(void **state) {
    (void)state;
    creation_draft draft = load_mage().draft;
    draft.plan.buffs = 6;
    char *text = planner_write(sample_rules(), &draft, &(build_notes){0}, lasting_memory());
    json_t *ours = json_loads(text, 0, NULL),
           *theirs = json_load_file(test_data("builds/planner-mage.json").text, 0, NULL);
    assert_same_keys(ours, theirs);
    loaded_build again = build_of_text(sample_rules(), text);
    assert_same_draft(&again.draft, &draft);
    assert_int_equal(again.notes.count, 1); // that it has no appearance
    json_decref(ours);
    json_decref(theirs);
    free(text);
}

static void augmented_attributes_start_lower(void **state) {
    (void)state;
    // One of the two uses went to Strength, and the other's points were moved to Self.
    creation_draft draft =
        typed_build(
            "{'character': {'level': 275, 'race': 'Umbraen', 'gender': 'Fale', 'attributes': {'strength': "
            "{'creation': 15}, 'focus': {'creation': 95}, 'self': {'creation': 100}, 'quickness': "
            "{'creation': 60}, "
            "'endurance': {'creation': 60}}, 'augmentations': {'reinforcement_of_the_lugians': {'invested': "
            "2}}}}")
            .draft;
    assert_int_equal(draft.appearance.heritage, 5);
    assert_int_equal(draft.appearance.gender, GENDER_MALE);
    assert_memory_equal(draft.attributes, ((uint32_t[]){10, 60, 10, 60, 95, 95}), sizeof draft.attributes);
    plan_sheet sheet = plan_sheet_at(sample_rules(), &draft, 275);
    assert_int_equal(sheet.stats[STRENGTH].start, 15);
    assert_int_equal(sheet.stats[SELF].start, 100);
}

static void whatever_is_not_carried_over_is_named(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"{'name': 'Mage 275!'}", "does not allow the name 'Mage 275!', which became 'Mage'"},
        {"{'name': 'Zoë Ängström'}", "which became 'Zoe Angstrom'"},
        {"{}", "attributes were 270 under the limit"},
        {"{'level': 500}", "The level was 500, and is lowered to the game's limit of 275"},
        {"{'armor_sets': {'wise': {'equipped': 2}}}", "the armor set 'wise'"},
        {"{'skills': {'sword': {'training': 'trained'}}}", "the skill 'sword'"},
        {"{'augmentations': {'wings': {'invested': 1}}}", "the augmentation 'wings'"},
        {"{'mount': 1}", "the field 'mount'"},
        {"{'attributes': {'focus': {'buff': 8}}}",
         "each stat's own buff. All have the commonest, which is none"},
        {"{'level': 9}, 'stages': [{'level': 9, 'timesEnlightened': 1}]",
         "an earlier stage that is also at level 9"},
        {"{'level': 9}, 'stages': [{'level': 5, 'skills': {'shield': {'training': 'trained'}}}]",
         "level 9 lowers Shield"},
        {"{'level': 9, 'attributes': {'self': {'creation': 11}}}, 'stages': [{}]",
         "level 9 has other starting attributes"},
        {"{'skills': {'war_magic': {'training': 'specialized'}, 'void_magic': {'training': 'specialized'}}}",
         "Level 1 has too few skill credits, so its ranks are planned for level 5"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        loaded_build build = typed_build(arena_format(lasting_memory(), "{'character': %s}", rows[i][0]));
        assert_contains(notes_of(&build), rows[i][1]);
    }
}

static void a_mistake_is_named_with_its_field(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"7", "character: expected fields"},
        {"{'race': 'Elf'}", "character: race: no heritage 'Elf'; there are Aluvian,"},
        {"{'level': 'high'}", "character: level: expected a whole number from 1 to 275"},
        {"{'skills': {'run': {'training': 'expert'}}}",
         "skills: run: training: no training 'expert'; there are unusable,"},
        {"{}, 'stages': [{'vitals': {'mana': {'invested': -1}}}]",
         "stage 1: vitals: mana: invested: expected a whole number from 0 to 196"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        failure why;
        const char *text = arena_format(lasting_memory(), "{'character': %s}", rows[i][0]);
        if (read_typed_build(sample_rules(), text, &(loaded_build){0}, &why)) fail_test("accepted: %s", text);
        assert_contains(why.text, rows[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_high_level_becomes_a_start_and_a_plan),
        cmocka_unit_test(the_sheet_has_the_planners_numbers),
        cmocka_unit_test(what_is_written_back_has_every_key_and_reads_the_same),
        cmocka_unit_test(augmented_attributes_start_lower),
        cmocka_unit_test(whatever_is_not_carried_over_is_named),
        cmocka_unit_test(a_mistake_is_named_with_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
