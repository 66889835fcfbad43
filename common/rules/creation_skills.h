// Skills: what they cost, what they come to, and how the Skills page lists them.
#pragma once

#include "common/rules/creation_rules.h"

enum { SKILL_COST_NEVER = 999 }; // a step that costs this much is not on offer

enum { SKILL_SEARCH_LIMIT = 32 }; // characters

typedef enum { GROUP_SPECIALIZED, GROUP_TRAINED, GROUP_USABLE, GROUP_UNUSABLE, SKILL_GROUPS } skill_group;

// A skill as the draft has it.
typedef struct {
    const dat_skill *entry;
    skill_level level;
    skill_group group;
    uint32_t value;
    int64_t raise_cost, refund; // of one level up, and one down
    bool can_raise, can_lower;
} skill_row;

typedef struct {
    skill_row items[SKILL_SLOTS];
    size_t count;
} skill_rows;

// NULL for an id that the table lacks, or that has no slot.
const dat_skill *creation_skill(const creation_rules *rules, uint32_t id);

// What reaching `level` from untrained costs.
int64_t creation_skill_cost(const dat_heritage *heritage, const dat_skill *skill, skill_level level);

// The highest level that costs nothing, below which the skill cannot go.
skill_level creation_skill_free_level(const dat_heritage *heritage, const dat_skill *skill);

int64_t draft_skill_credits(const creation_rules *rules, const creation_draft *draft); // those left
skill_row draft_skill(const creation_rules *rules, const creation_draft *draft, const dat_skill *skill);

// By group, then by name. `search` is looked for in names and formulas, and may be empty.
skill_rows draft_skills(const creation_rules *rules, const creation_draft *draft, const char *search);

void draft_reset_skills(const creation_rules *rules, creation_draft *draft);
void draft_roll_skills(const creation_rules *rules, creation_draft *draft, rng *random);
bool draft_set_skill(const creation_rules *rules, creation_draft *draft, uint32_t id, skill_level level,
                     failure *why);

typedef struct {
    char text[96];
} formula_text;

// "(Quickness + Coordination) / 3"; empty when no attribute counts.
formula_text creation_skill_formula_text(const dat_formula *formula);
