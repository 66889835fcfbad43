// Skills, and the formulas that derive skills and vitals from attributes.
#pragma once

#include "common/dat/types.h"

enum { DAT_VITAL_TABLE_ID = 0x0E000003, DAT_SKILL_TABLE_ID = 0x0E000004 };

// As formulas number them. Templates and the create message put coordination before quickness.
enum { DAT_NO_ATTRIBUTE, DAT_STRENGTH, DAT_ENDURANCE, DAT_QUICKNESS, DAT_COORDINATION, DAT_FOCUS, DAT_SELF };

// floor((w + x * attr1 + y * attr2) / z + 0.5), or no value when z is 0.
typedef struct {
    uint32_t w, x, y, z, attr1, attr2;
} dat_formula;

typedef struct {
    uint32_t id;
    const char *description, *name;
    dat_id icon;
    int32_t trained_cost, specialized_cost; // the second includes the first
    uint32_t category;                      // 1 combat, 2 other, 3 magic
    uint32_t chargen_use;
    uint32_t min_level; // 1 usable untrained, 2 must be trained
    dat_formula formula;
    double upper_bound, lower_bound, learn_mod;
} dat_skill;

typedef DAT_LIST(dat_skill) dat_skill_table; // by ascending id; ids are sparse

typedef struct {
    dat_formula health, stamina, mana;
} dat_vital_table;

const dat_skill_table *dat_get_skills(dat_set *set, failure *why);
const dat_vital_table *dat_get_vitals(dat_set *set, failure *why);

// NULL for an unknown id, or a NULL table.
const dat_skill *dat_skill_find(const dat_skill_table *table, uint32_t id);
