#include "common/rules/creation_skills.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "common/rules/creation_attributes.h"
#include "common/rules/creation_fit.h"

enum { TRAINED_BONUS = 5, SPECIALIZED_BONUS = 10, RANDOM_TRIES = 100 };

const dat_skill *creation_skill(const creation_rules *rules, uint32_t id) {
    return id < SKILL_SLOTS ? dat_skill_find(rules->skills, id) : NULL;
}

// A heritage's own costs replace the skill table's (retail 0x005C26D0, 0x005C27D0). Retail reads its
// specialized cost as the total, and ACE as the step up from trained. They agree on retail's data, where the
// trained cost is 0; on other data we follow ACE, which checks the request.
int64_t creation_skill_cost(const dat_heritage *heritage, const dat_skill *skill, skill_level level) {
    if (level <= SKILL_UNTRAINED) return 0;
    int64_t trained = skill->trained_cost, step = skill->specialized_cost - trained;
    EACH (const dat_skill_cost, own, heritage->skills) {
        if (own->skill != skill->id) continue;
        trained = own->trained_cost;
        step = own->specialized_cost;
        break;
    }
    return (trained > 0 ? trained : 0) + (level == SKILL_SPECIALIZED && step > 0 ? step : 0);
}

skill_level creation_skill_free_level(const dat_heritage *heritage, const dat_skill *skill) {
    if (creation_skill_cost(heritage, skill, SKILL_TRAINED)) return SKILL_UNTRAINED;
    return creation_skill_cost(heritage, skill, SKILL_SPECIALIZED) ? SKILL_TRAINED : SKILL_SPECIALIZED;
}

int64_t draft_skill_credits(const creation_rules *rules, const creation_draft *draft) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    int64_t left = heritage->skill_credits;
    EACH (const dat_skill, skill, *rules->skills)
        if (skill->id < SKILL_SLOTS) left -= creation_skill_cost(heritage, skill, draft->skills[skill->id]);
    return left;
}

// Formulas number quickness before coordination. False for a number that is no attribute.
static bool formula_attribute(uint32_t number, attribute_slot *slot) {
    static const attribute_slot slots[] = {STRENGTH, ENDURANCE, QUICKNESS, COORDINATION, FOCUS, SELF};
    if (number < DAT_STRENGTH || number > DAT_SELF) return false;
    *slot = slots[number - DAT_STRENGTH];
    return true;
}

// The formula's value for the draft's attributes, rounded (retail SkillFormula::Calculate, 0x00591960).
static uint32_t formula_value(const dat_formula *formula, const creation_draft *draft) {
    double sum = formula->w;
    attribute_slot slot;
    if (formula_attribute(formula->attr1, &slot)) sum += (double)formula->x * draft->attributes[slot];
    if (formula_attribute(formula->attr2, &slot)) sum += (double)formula->y * draft->attributes[slot];
    return formula->z ? (uint32_t)fmin(sum / formula->z + 0.5, INT32_MAX) : 0;
}

// The formula's value plus the training bonus, or 0 for a skill that cannot be used (retail 0x005C4B50).
static uint32_t skill_value(const dat_skill *skill, const creation_draft *draft, skill_level level) {
    if (level < skill->min_level) return 0;
    uint32_t value = formula_value(&skill->formula, draft);
    if (level == SKILL_SPECIALIZED) return value + SPECIALIZED_BONUS;
    return level == SKILL_TRAINED ? value + TRAINED_BONUS : value;
}

static skill_group group_of(const dat_skill *skill, skill_level level) {
    if (level == SKILL_SPECIALIZED) return GROUP_SPECIALIZED;
    if (level == SKILL_TRAINED) return GROUP_TRAINED;
    return skill->min_level <= SKILL_UNTRAINED ? GROUP_USABLE : GROUP_UNUSABLE;
}

// A skill's row on the Skills page, with `credits` left to spend (retail 0x00480600).
static skill_row row_of(const dat_heritage *heritage, const creation_draft *draft, const dat_skill *skill,
                        int64_t credits) {
    skill_level level = draft->skills[skill->id];
    int64_t paid = creation_skill_cost(heritage, skill, level);
    skill_row row = {
        .entry = skill,
        .level = level,
        .group = group_of(skill, level),
        .value = skill_value(skill, draft, level),
        .raise_cost = level < SKILL_SPECIALIZED ? creation_skill_cost(heritage, skill, level + 1) - paid : 0,
        .refund = paid - creation_skill_cost(heritage, skill, level - 1),
        .can_lower = level > creation_skill_free_level(heritage, skill),
    };
    row.can_raise = level < SKILL_SPECIALIZED && row.raise_cost <= credits;
    return row;
}

skill_row draft_skill(const creation_rules *rules, const creation_draft *draft, const dat_skill *skill) {
    return row_of(draft_heritage(rules, draft), draft, skill, draft_skill_credits(rules, draft));
}

static int compare_rows(const void *left, const void *right) {
    const skill_row *a = left, *b = right;
    if (a->group != b->group) return a->group < b->group ? -1 : 1;
    int by_name = text_compare_folded(a->entry->name, b->entry->name);
    return by_name ? by_name : (int)a->entry->id - (int)b->entry->id;
}

static bool matches_search(const dat_skill *skill, const char *search) {
    return text_contains_folded(skill->name, search) ||
           text_contains_folded(creation_skill_formula_text(&skill->formula).text, search);
}

skill_rows draft_skills(const creation_rules *rules, const creation_draft *draft, const char *search) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    int64_t credits = draft_skill_credits(rules, draft);
    skill_rows rows = {0};
    for (uint32_t id = 0; id < SKILL_SLOTS; id++) {
        const dat_skill *skill = creation_skill(rules, id);
        if (!skill || !matches_search(skill, search)) continue;
        rows.items[rows.count] = row_of(heritage, draft, skill, credits);
        rows.count++;
    }
    qsort(rows.items, rows.count, sizeof *rows.items, compare_rows);
    return rows;
}

// Puts every skill at its free level (retail 0x005C43B0).
void draft_reset_skills(const creation_rules *rules, creation_draft *draft) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    for (uint32_t id = 0; id < SKILL_SLOTS; id++) {
        const dat_skill *skill = creation_skill(rules, id);
        draft->skills[id] = skill ? creation_skill_free_level(heritage, skill) : SKILL_INACTIVE;
    }
}

// Refuses a level below the free one, or one that costs more than the credits left (retail 0x005C3C20).
bool draft_set_skill(const creation_rules *rules, creation_draft *draft, uint32_t id, skill_level level,
                     failure *why) {
    const dat_heritage *heritage = draft_heritage(rules, draft);
    const dat_skill *skill = creation_skill(rules, id);
    if (!skill) return failed(why, "the game data has no skill %u", id);
    skill_level lowest = creation_skill_free_level(heritage, skill);
    if (level < lowest) return failed(why, "%s is at least %s", skill->name, skill_level_text(lowest));

    int64_t cost =
        creation_skill_cost(heritage, skill, level) - creation_skill_cost(heritage, skill, draft->skills[id]);
    int64_t credits = draft_skill_credits(rules, draft);
    if (cost > credits && cost >= SKILL_COST_NEVER)
        return failed(why, "%s cannot be %s", skill->name, skill_level_text(level));
    if (cost > credits)
        return failed(why, "%s costs %lld credits, and you have %lld", skill->name, (long long)cost,
                      (long long)credits);
    draft->skills[id] = level;
    draft_fit_profession(rules, draft);
    return true;
}

static void raise_if_affordable(const creation_rules *rules, creation_draft *draft, uint32_t id) {
    skill_level level = draft->skills[id];
    if (level == SKILL_UNTRAINED || level == SKILL_TRAINED)
        draft_set_skill(rules, draft, id, level + 1, NULL);
}

// Raises random skills, then spends what is left in order of id (retail 0x005C57E0).
void draft_roll_skills(const creation_rules *rules, creation_draft *draft, rng *random) {
    draft_reset_skills(rules, draft);
    for (int attempt = 0; attempt < RANDOM_TRIES && draft_skill_credits(rules, draft); attempt++) {
        uint32_t id = rng_below(random, SKILL_SLOTS);
        if (draft->skills[id] == SKILL_TRAINED || attempt % 2) raise_if_affordable(rules, draft, id);
    }
    for (uint32_t id = 0; id < SKILL_SLOTS; id++) raise_if_affordable(rules, draft, id);
    draft_fit_profession(rules, draft);
}

static void add_term(formula_text *sum, int *terms, uint32_t factor, uint32_t attribute) {
    attribute_slot slot;
    if (!factor || !formula_attribute(attribute, &slot)) return;
    char times[16] = "";
    if (factor > 1) snprintf(times, sizeof times, "%u x ", factor);
    size_t at = strlen(sum->text);
    snprintf(sum->text + at, sizeof sum->text - at, "%s%s%s", *terms ? " + " : "", times,
             creation_attribute_name(slot));
    *terms += 1;
}

// Writes the formula as the Skills page shows it (retail 0x00480E10).
formula_text creation_skill_formula_text(const dat_formula *formula) {
    formula_text sum = {0}, whole = {0};
    int terms = 0;
    add_term(&sum, &terms, formula->x, formula->attr1);
    add_term(&sum, &terms, formula->y, formula->attr2);
    if (!terms || !formula->z) return whole;
    if (formula->w) {
        size_t at = strlen(sum.text);
        snprintf(sum.text + at, sizeof sum.text - at, " + %u", formula->w);
        terms++;
    }
    if (formula->z == 1) return sum;
    snprintf(whole.text, sizeof whole.text, terms > 1 ? "(%s) / %u" : "%s / %u", sum.text, formula->z);
    return whole;
}
