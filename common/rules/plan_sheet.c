#include "common/rules/plan_sheet.h"

#include "common/rules/character_values.h"
#include "common/rules/creation_skills.h"
#include "common/rules/experience.h"

// What ACE's TrainSkill gives at creation alone, what SpecializeSkill gives at any time, and how many credits
// SkillAlterationDevice allows in specialised skills.
enum { CREATION_XP = 526, SPECIALIZED_START = 10, SPECIALIZED_CREDITS_LIMIT = 70 };

size_t plan_sheet_index(step_kind kind, uint32_t id) {
    if (kind == STEP_VITAL) return ATTRIBUTE_COUNT + id / 2;
    if (kind != STEP_ATTRIBUTE) return PLAN_FIRST_SKILL + id;
    attribute_slot slot = STRENGTH;
    while (slot < SELF && plan_attribute_id(slot) != id) slot++;
    return slot;
}

static character_stat new_skill(uint32_t id, skill_level training) {
    character_stat skill = {.kind = STAT_SKILL, .id = id, .training = training};
    if (training == SKILL_SPECIALIZED) skill.start = SPECIALIZED_START;
    if (training != SKILL_TRAINED) return skill;
    skill.ranks = PLAN_CREATION_RANKS;
    skill.spent = CREATION_XP;
    return skill;
}

plan_sheet plan_sheet_start(const creation_rules *rules, const creation_draft *draft) {
    plan_sheet sheet = {.rules = rules,
                        .heritage = draft_heritage(rules, draft),
                        .level = 1,
                        .credits_spent = -draft_skill_credits(rules, draft)};
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        sheet.stats[i] =
            (character_stat){STAT_ATTRIBUTE, plan_attribute_id(i), .start = draft->attributes[i]};
    for (uint32_t id = VITAL_ID_MAX_HEALTH; id <= VITAL_ID_MAX_MANA; id += 2)
        sheet.stats[plan_sheet_index(STEP_VITAL, id)] = (character_stat){STAT_VITAL, id};
    for (uint32_t id = 0; id < SKILL_SLOTS; id++)
        sheet.stats[PLAN_FIRST_SKILL + id] = new_skill(id, draft->skills[id]);
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++)
        sheet.extras[id] = plan_extras_at_start(id, draft->appearance.heritage);
    return sheet;
}

static character_stat *stat_of(plan_sheet *sheet, step_kind kind, uint32_t id) {
    return &sheet->stats[plan_sheet_index(kind, id)];
}

// The experience already spent stays in the skill, and now buys more ranks.
static void make_specialized(const plan_sheet *sheet, character_stat *skill) {
    skill->training = SKILL_SPECIALIZED;
    skill->start = SPECIALIZED_START;
    skill->ranks = experience_rank_at(sheet->rules->xp->specialized, skill->spent);
}

static uint32_t innate_uses(const plan_sheet *sheet) {
    uint32_t uses = 0;
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++)
        if (PLAN_EXTRAS[id].effect == EFFECT_INNATE) uses += sheet->extras[id];
    return uses;
}

static bool raise_innate(plan_sheet *sheet, const plan_extra *extra, failure *why) {
    character_stat *attribute = stat_of(sheet, STEP_ATTRIBUTE, extra->subject);
    if (innate_uses(sheet) >= INNATE_USES)
        return failed(why, "%s is one too many: the attributes take %d augmentations in all", extra->name,
                      INNATE_USES);
    if (attribute->start + INNATE_POINTS > ATTRIBUTE_MAX)
        return failed(why, "%s would take the starting value of %s past %d", extra->name,
                      plan_subject_name(sheet->rules, STEP_ATTRIBUTE, extra->subject), ATTRIBUTE_MAX);
    attribute->start += INNATE_POINTS;
    return true;
}

static bool use_essence(plan_sheet *sheet, const plan_extra *extra, failure *why) {
    character_stat *skill = stat_of(sheet, STEP_SKILL, extra->subject);
    if (skill->training != SKILL_TRAINED)
        return failed(why, "%s needs %s trained, and not yet specialized", extra->name,
                      plan_subject_name(sheet->rules, STEP_SKILL, extra->subject));
    make_specialized(sheet, skill);
    return true;
}

static bool take_extra(plan_sheet *sheet, uint32_t id, uint32_t uses, failure *why) {
    const plan_extra *extra = &PLAN_EXTRAS[id];
    for (uint32_t use = sheet->extras[id]; use < uses; use++) {
        if (extra->effect == EFFECT_INNATE && !raise_innate(sheet, extra, why)) return false;
        if (extra->effect == EFFECT_SPECIALIZE && !use_essence(sheet, extra, why)) return false;
        if (extra->effect == EFFECT_CREDIT) sheet->extra_credits++;
        int64_t *spent = extra->group == EXTRA_AURA ? &sheet->luminance_spent : &sheet->xp_spent;
        *spent += (int64_t)plan_extras_cost(id, use, use + 1);
        sheet->extras[id]++;
    }
    return true;
}

// After creation a heritage's own costs no longer apply.
static int64_t cost_to_specialize(const dat_skill *skill) {
    int64_t cost = (int64_t)skill->specialized_cost - skill->trained_cost;
    return cost > 0 ? cost : 0;
}

uint32_t plan_essence_for(const dat_skill *skill) {
    return skill->specialized_cost >= SKILL_COST_NEVER ? plan_extras_find(EFFECT_SPECIALIZE, skill->id)
                                                       : NO_EXTRA;
}

// What a specialised skill counts for against the limit.
static int64_t specialized_weight(const plan_sheet *sheet, const dat_skill *skill) {
    if (plan_essence_for(skill) != NO_EXTRA) return 0;
    EACH (const dat_skill_cost, own, sheet->heritage->skills)
        if (own->skill == skill->id) return own->specialized_cost;
    return skill->specialized_cost;
}

static int64_t specialized_credits(const plan_sheet *sheet) {
    int64_t total = 0;
    EACH (const dat_skill, skill, *sheet->rules->skills)
        if (skill->id < SKILL_SLOTS &&
            sheet->stats[PLAN_FIRST_SKILL + skill->id].training == SKILL_SPECIALIZED)
            total += specialized_weight(sheet, skill);
    return total;
}

static bool specialize(plan_sheet *sheet, const dat_skill *skill, failure *why) {
    uint32_t essence = plan_essence_for(skill);
    if (essence != NO_EXTRA) return take_extra(sheet, essence, 1, why);
    if (skill->specialized_cost >= SKILL_COST_NEVER)
        return failed(why, "%s cannot be specialized", skill->name);
    long long total = specialized_credits(sheet) + specialized_weight(sheet, skill);
    if (total > SPECIALIZED_CREDITS_LIMIT)
        return failed(why, "specializing %s would put %lld credits in specialized skills, and the most is %d",
                      skill->name, total, SPECIALIZED_CREDITS_LIMIT);
    sheet->credits_spent += cost_to_specialize(skill);
    make_specialized(sheet, stat_of(sheet, STEP_SKILL, skill->id));
    return true;
}

static bool take_training(plan_sheet *sheet, uint32_t id, skill_level training, failure *why) {
    const dat_skill *skill = creation_skill(sheet->rules, id);
    character_stat *stat = stat_of(sheet, STEP_SKILL, id);
    if (stat->training < SKILL_TRAINED) {
        if (skill->trained_cost >= SKILL_COST_NEVER) return failed(why, "%s cannot be trained", skill->name);
        if (skill->trained_cost > 0) sheet->credits_spent += skill->trained_cost;
        stat->training = SKILL_TRAINED;
    }
    return stat->training >= training || specialize(sheet, skill, why);
}

static bool take_ranks(plan_sheet *sheet, const plan_step *step, failure *why) {
    character_stat *stat = stat_of(sheet, step->kind, step->id);
    dat_numbers totals = experience_rank_totals(sheet->rules->xp, stat);
    if (!totals.count)
        return failed(why, "%s is given ranks, but is not trained by then",
                      plan_subject_name(sheet->rules, step->kind, step->id));
    uint32_t ranks = step->amount < totals.count ? step->amount : (uint32_t)totals.count - 1;
    if (ranks > stat->ranks) {
        uint32_t spent = totals.items[ranks] > stat->spent ? totals.items[ranks] : stat->spent;
        sheet->xp_spent += spent - stat->spent;
        stat->spent = spent;
        stat->ranks = ranks;
    }
    if (ranks == step->amount) return true;
    return failed(why, "%s has only %u ranks while it is %s",
                  plan_subject_name(sheet->rules, step->kind, step->id), ranks,
                  skill_level_text(stat->training));
}

bool plan_sheet_take(plan_sheet *sheet, const plan_step *step, failure *why) {
    sheet->level = step->level;
    if (step->kind == STEP_TRAINING) return take_training(sheet, step->id, step->amount, why);
    if (step->kind == STEP_EXTRA) return take_extra(sheet, step->id, step->amount, why);
    return take_ranks(sheet, step, why);
}

plan_sheet plan_sheet_at(const creation_rules *rules, const creation_draft *draft, uint32_t level) {
    plan_sheet sheet = plan_sheet_start(rules, draft);
    EACH (const plan_step, step, draft->plan.steps)
        if (step->level <= level) plan_sheet_take(&sheet, step, NULL);
    sheet.level = level;
    return sheet;
}

uint32_t plan_sheet_amount(const plan_sheet *sheet, step_kind kind, uint32_t id) {
    if (kind == STEP_EXTRA) return sheet->extras[id];
    const character_stat *stat = &sheet->stats[plan_sheet_index(kind, id)];
    return kind == STEP_TRAINING ? stat->training : stat->ranks;
}

int64_t plan_xp_at(const creation_rules *rules, uint32_t level) {
    uint64_t xp = rules->xp->level.items[level];
    return xp < INT64_MAX ? (int64_t)xp : INT64_MAX;
}

int64_t plan_credits_at(const creation_rules *rules, uint32_t level) {
    int64_t credits = 0;
    for (uint32_t reached = 2; reached <= level; reached++) credits += rules->xp->credits.items[reached];
    return credits;
}

int64_t plan_sheet_xp_left(const plan_sheet *sheet) {
    return plan_xp_at(sheet->rules, sheet->level) - sheet->xp_spent;
}

int64_t plan_sheet_credits_left(const plan_sheet *sheet) {
    return plan_credits_at(sheet->rules, sheet->level) + sheet->extra_credits - sheet->credits_spent;
}

// Spells of levels I to VIII give 10 to 45.
static double buff_points(const build_plan *plan) {
    static const double cantrips[PLAN_CANTRIPS_MAX + 1] = {0, 5, 15, 25, 35};
    return (plan->buffs ? 5 + 5 * plan->buffs : 0) + cantrips[plan->cantrips];
}

static bool has_benediction(const plan_sheet *sheet) {
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++)
        if (PLAN_EXTRAS[id].effect == EFFECT_BENEDICTION && sheet->extras[id]) return true;
    return false;
}

void plan_sheet_values(const plan_sheet *sheet, const build_plan *plan, plan_value values[PLAN_STATS]) {
    const uint32_t adds_to_all = ENCHANTMENT_MULTIPLE_STAT | ENCHANTMENT_ADDITIVE;
    const enchantment spells[] = {
        {.category = 1, .type = ENCHANTMENT_ATTRIBUTE | adds_to_all, .value = buff_points(plan)},
        {.category = 2, .type = ENCHANTMENT_SKILL | adds_to_all, .value = buff_points(plan)},
        {.category = 3,
         .type = ENCHANTMENT_SECOND_ATT | ENCHANTMENT_SINGLE_STAT | ENCHANTMENT_MULTIPLICATIVE,
         .key = VITAL_ID_MAX_HEALTH,
         .value = has_benediction(sheet) ? 1.1 : 1}};
    character_basis basis = {.skills = sheet->rules->skills,
                             .vitals = sheet->rules->vitals,
                             .augmentations = plan_extras_augmentations(sheet->extras),
                             .enchantments = {spells, COUNT_OF(spells)}};
    for (attribute_slot i = STRENGTH; i <= SELF; i++)
        basis.attributes[sheet->stats[i].id] = sheet->stats[i].start + sheet->stats[i].ranks;
    for (size_t i = 0; i < PLAN_STATS; i++) {
        const character_stat *stat = &sheet->stats[i];
        values[i] = (plan_value){.usable = stat->kind != STAT_SKILL || character_can_use(basis.skills, stat)};
        if (!values[i].usable) continue;
        values[i].base = character_base_value(&basis, stat);
        values[i].value = character_value(&basis, stat);
    }
}
