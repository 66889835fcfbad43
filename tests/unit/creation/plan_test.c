// Plans: their place in a build, the sheet at a level, the warnings, and editing. The numbers are the sample
// data's.
#include <stdlib.h>

#include "common/rules/plan_edit.h"
#include "common/rules/plan_text.h"
#include "common/store/drafts.h"
#include "data.h"
#include "proto/bus/codes.h"

// It leaves no skill credit over. Levels 2 to 10 give one each, and then every fifth up to 100.
#define MAGE                                                                                                 \
    "'name': 'Ren', 'heritage': 'Sho', 'skills': {'specialized': 'War Magic', 'trained': ['Life Magic', "    \
    "'Mana Conversion', 'Lockpick']}, 'attributes': {'str': 50, 'end': 60, 'coord': 10, 'quick': 10, "       \
    "'focus': 100, 'self': 100}"

static creation_draft mage_with(const char *plan) {
    return typed_build(arena_format(lasting_memory(), "{" MAGE ", 'plan': %s}", plan)).draft;
}

static plan_value value_at(const creation_draft *draft, uint32_t level, step_kind kind, uint32_t id) {
    plan_value values[PLAN_STATS];
    plan_sheet sheet = plan_sheet_at(sample_rules(), draft, level);
    plan_sheet_values(&sheet, &draft->plan, values);
    return values[plan_sheet_index(kind, id)];
}

static const char EVERY_FIELD[] =
    "{'buffs': 'VII', 'cantrips': 'major', 'stages': ["
    " {'level': 200, 'specialise': 'Salvaging', 'quests': ['Oswald'], 'augmentations': {'Oswald`s "
    "Enhancement': 2},"
    "  'auras': {'World': 3, 'Specialization': 2}, 'enlightenment': 1},"
    " {'level': 10, 'train': ['Healing'], 'ranks': {'focus': 20, 'Health': 10, 'war_magic': 30}}]}";

static void a_plan_is_written_as_version_2_and_reads_back(void **state) {
    (void)state;
    creation_draft draft = mage_with(EVERY_FIELD);
    assert_int_equal(draft.plan.steps.count, 10);
    char *text = build_write(sample_rules(), &draft);
    assert_contains(text, "\"version\": 2,");
    loaded_build again = build_of_text(sample_rules(), text);
    assert_same_draft(&again.draft, &draft);
    free(text);
}

static void an_unfinished_character_keeps_its_plan(void **state) {
    (void)state;
    scratch_home();
    creation_draft draft = mage_with(EVERY_FIELD), loaded;
    failure why;
    require_ok(drafts_save(sample_rules(), "ann@home", &draft, &why), why);
    require_ok(drafts_load(sample_rules(), "ann@home", &loaded, lasting_memory(), &why), why);
    assert_same_draft(&loaded, &draft);
}

static void a_mistake_in_a_plan_is_named(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"7", "plan: expected fields between { and }"},
        {"{'stage': []}", "plan: no field 'stage'; there are buffs, cantrips, stages"},
        {"{'stages': {}}", "plan: expected stages, as in"},
        {"{'buffs': 9}", "plan: buffs: no spell level '9'; there are none, I, II,"},
        {"{'cantrips': 'huge'}",
         "cantrips: no strength 'huge'; there are none, minor, major, epic, legendary"},
        {"[{'train': 'Run'}]", "plan: stage 1: level: expected a whole number from 1 to 275"},
        {"[{'level': 2}, {'level': 276}]", "stage 2: level: expected a whole number from 1 to 275"},
        {"[{'level': 2, 'learn': 'Run'}]", "stage 1: no field 'learn'; there are level, train, specialize,"},
        {"[{'level': 2, 'train': 'Sword'}]", "level 2: train: no skill 'Sword'; there are Melee Defense,"},
        {"[{'level': 2, 'ranks': {'luck': 1}}]",
         "ranks: no attribute, vital or skill 'luck'; there are Strength,"},
        {"[{'level': 2, 'ranks': {'focus': 191}}]", "ranks: focus: expected a whole number from 0 to 190"},
        {"[{'level': 2, 'ranks': {'str': 1, 'strength': 2}}]", "Strength is given twice at this level"},
        {"[{'level': 2, 'auras': {'World': 11}}]", "auras: World: expected a whole number from 0 to 10"},
        {"[{'level': 2, 'quests': 'Bob'}]", "quests: no quest 'Bob'; there are Aun Ralirea, Oswald"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        failure why;
        const char *text = arena_format(lasting_memory(), "{'plan': %s}", rows[i][0]);
        if (read_typed_build(sample_rules(), text, &(loaded_build){0}, &why)) fail_test("accepted: %s", text);
        assert_contains(why.text, rows[i][1]);
    }
}

static void the_sheet_follows_the_stages(void **state) {
    (void)state;
    const dat_xp_table *xp = sample_rules()->xp;
    creation_draft draft =
        mage_with("[{'level': 10, 'train': 'Healing', 'ranks': {'focus': 20, 'Life Magic': 12}}]");
    assert_int_equal(value_at(&draft, 9, STEP_SKILL, WAR_MAGIC).value, 50 + 10 + 5);
    assert_int_equal(value_at(&draft, 10, STEP_SKILL, WAR_MAGIC).value, 55 + 10 + 5);
    assert_false(value_at(&draft, 9, STEP_SKILL, HEALING).usable);
    assert_int_equal(value_at(&draft, 10, STEP_SKILL, HEALING).base, 43); // no free ranks after creation
    plan_sheet sheet = plan_sheet_at(sample_rules(), &draft, 15);
    assert_int_equal(plan_sheet_credits_left(&sheet), 10 - 6);
    assert_int_equal(plan_sheet_xp_left(&sheet),
                     xp->level.items[15] - xp->attribute.items[20] - (xp->trained.items[12] - 526));
}

static void extras_and_buffs_change_the_values(void **state) {
    (void)state;
    creation_draft draft = mage_with(EVERY_FIELD);
    const uint32_t buff = 40 + 15;
    assert_int_equal(value_at(&draft, 200, STEP_ATTRIBUTE, ATTRIBUTE_ID_COORDINATION).value, 10 + 10 + buff);
    assert_int_equal(value_at(&draft, 200, STEP_VITAL, VITAL_ID_MAX_HEALTH).value,
                     (60 + buff + 1) / 2 + 10 + 2);
    plan_value war = value_at(&draft, 200, STEP_SKILL, WAR_MAGIC);
    assert_int_equal(war.base, 55 + 10 + 30 + 3 + 1);
    assert_int_equal(war.value, 83 + 10 + 30 + 3 + 1 + 5 + 2 * 2 + buff);
    plan_sheet sheet = plan_sheet_at(sample_rules(), &draft, 200);
    assert_int_equal(plan_sheet_amount(&sheet, STEP_TRAINING, SALVAGING), SKILL_SPECIALIZED);
    assert_int_equal(plan_sheet_credits_left(&sheet), 27 + 1 - 6);
    assert_int_equal(sheet.luminance_spent, 600000 + 750000);
    assert_int_equal(sheet.xp_spent - plan_sheet_at(sample_rules(), &draft, 10).xp_spent, 2000000000);
}

static void specializing_later_keeps_the_experience_spent(void **state) {
    (void)state;
    creation_draft draft =
        mage_with("[{'level': 10, 'ranks': {'Run': 30}}, {'level': 20, 'specialize': 'Run'}]");
    plan_sheet before = plan_sheet_at(sample_rules(), &draft, 19),
               after = plan_sheet_at(sample_rules(), &draft, 20);
    const uint32_t *totals = sample_rules()->xp->specialized.items,
                   spent = sample_rules()->xp->trained.items[30];
    uint32_t ranks = plan_sheet_amount(&after, STEP_SKILL, RUN);
    assert_true(ranks > 30 && totals[ranks] <= spent && totals[ranks + 1] > spent);
    assert_int_equal(after.xp_spent, before.xp_spent);
}

static void each_later_skill_has_its_first_affordable_level(void **state) {
    (void)state;
    creation_draft draft =
        mage_with("[{'level': 50, 'train': 'Healing'}, {'level': 12, 'quests': 'Oswald'},"
                  " {'level': 60, 'train': 'Shield'}, {'level': 70, 'specialize': 'Shield'}]");
    plan_review review = plan_review_of(sample_rules(), &draft, lasting_memory());
    assert_int_equal(review.warnings.count, 0);
    assert_int_equal(review.stages.items[1].steps.items->affordable_at, 7);
    assert_int_equal(review.stages.items[2].steps.items->affordable_at, 9);
    assert_int_equal(review.stages.items[3].steps.items->affordable_at, 12); // 15 without the quest
}

static void a_step_that_an_earlier_one_has_passed_says_so(void **state) {
    (void)state;
    creation_draft draft =
        mage_with("[{'level': 50, 'ranks': {'focus': 9}}, {'level': 60, 'ranks': {'focus': 8}}]");
    plan_review review = plan_review_of(sample_rules(), &draft, lasting_memory());
    assert_string_equal(plan_text_cost(review.stages.items[0].steps.items, lasting_memory()), "1,148 XP");
    assert_string_equal(plan_text_cost(review.stages.items[1].steps.items, lasting_memory()),
                        "already reached");
}

static void what_cannot_be_followed_is_warned_of(void **state) {
    (void)state;
    static const struct {
        const char *plan, *warning;
        bool impossible;
    } rows[] = {
        {"[{'level': 5, 'train': 'Healing'}]",
         "Level 5: there are not enough skill credits to have Healing trained until level 7."},
        {"[{'level': 2, 'ranks': {'focus': 9}}]",
         "Level 2: the plan is 148 XP short; there is enough at level 3."},
        {"[{'level': 275, 'specialize': 'Void Magic'}]",
         "To have Void Magic specialized takes more skill credits than level 275 gives. Plan those of "
         "quests"},
        {"[{'level': 275, 'train': 'Healing', 'specialize': 'Void Magic'}]",
         "Void Magic can never be specialized from this start: level 275, with every extra credit, is 3 "
         "short.",
         true},
        {"[{'level': 9, 'ranks': {'Healing': 1}}]",
         "Level 9: Healing is given ranks, but is not trained by then.", true},
        {"[{'level': 275, 'ranks': {'Run': 209}}]", "Run has only 208 ranks while it is trained", true},
        {"[{'level': 275, 'augmentations': 'Enduring Calm'}]",
         "Enduring Calm would take the starting value of Focus past 100", true},
        {"[{'level': 275, 'augmentations': {'Oswald`s Enhancement': 6, 'Siraluun`s Blessing': 5}}]",
         "one too many", true},
        {"[{'level': 275, 'augmentations': 'Koga`s Essence'}]",
         "Koga's Essence needs Weapon Tinkering trained", true},
        {"[{'level': 275, 'specialize': ['Life Magic', 'Mana Conversion', 'Magic Defense']}]",
         "would put 72 credits in specialized skills, and the most is 70", true},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        creation_draft draft = mage_with(rows[i].plan);
        plan_review review = plan_review_of(sample_rules(), &draft, lasting_memory());
        assert_contains(build_notes_join(&review.warnings, "\n", lasting_memory()), rows[i].warning);
        assert_int_equal(review.impossible != NULL, rows[i].impossible);
    }
}

static bool adjust(creation_draft *draft, plan_step subject, int32_t by) {
    return plan_edit_adjust(sample_rules(), draft, subject, by, lasting_memory(), NULL);
}

static void an_edit_stays_between_the_earlier_stages_and_the_limit(void **state) {
    (void)state;
    creation_draft draft = mage_with("[{'level': 10, 'ranks': {'Run': 20}}]");
    const creation_draft original = draft;
    const plan_step run = {50, STEP_SKILL, RUN}, healing = {50, STEP_TRAINING, HEALING};
    assert_false(adjust(&draft, run, -1));
    assert_true(adjust(&draft, run, 1));
    assert_int_equal(plan_find(&draft.plan, &run)->amount, 21);
    assert_true(adjust(&draft, run, INT32_MAX));
    assert_int_equal(plan_find(&draft.plan, &run)->amount, 208);
    assert_false(adjust(&draft, run, 1));
    assert_true(adjust(&draft, run, INT32_MIN));
    assert_false(adjust(&draft, (plan_step){50, STEP_SKILL, HEALING}, 1));
    assert_false(adjust(&draft, (plan_step){276, STEP_SKILL, RUN}, 1));
    assert_false(adjust(&draft, (plan_step){50, STEP_EXTRA, PLAN_EXTRA_COUNT}, 1));
    assert_true(adjust(&draft, healing, 1) && adjust(&draft, healing, 1));
    assert_int_equal(plan_find(&draft.plan, &healing)->amount, SKILL_SPECIALIZED);
    assert_true(adjust(&draft, healing, -2));
    assert_same_draft(&draft, &original);

    assert_true(plan_edit_fill(sample_rules(), &draft, run, lasting_memory(), NULL));
    assert_int_equal(plan_review_of(sample_rules(), &draft, lasting_memory()).warnings.count, 0);
    assert_true(adjust(&draft, run, 1));
    assert_int_equal(plan_review_of(sample_rules(), &draft, lasting_memory()).warnings.count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_is_written_as_version_2_and_reads_back),
        cmocka_unit_test(an_unfinished_character_keeps_its_plan),
        cmocka_unit_test(a_mistake_in_a_plan_is_named),
        cmocka_unit_test(the_sheet_follows_the_stages),
        cmocka_unit_test(extras_and_buffs_change_the_values),
        cmocka_unit_test(specializing_later_keeps_the_experience_spent),
        cmocka_unit_test(each_later_skill_has_its_first_affordable_level),
        cmocka_unit_test(a_step_that_an_earlier_one_has_passed_says_so),
        cmocka_unit_test(what_cannot_be_followed_is_warned_of),
        cmocka_unit_test(an_edit_stays_between_the_earlier_stages_and_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
