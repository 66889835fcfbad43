#include "common/dat/skills.h"

#include "common/dat/input.h"

static void read_skill(dat_input *in, dat_skill *skill) {
    skill->id = reader_u32(&in->r);
    dat_read_padded_text(in, &skill->description);
    dat_read_padded_text(in, &skill->name);
    skill->icon = reader_u32(&in->r);
    skill->trained_cost = reader_i32(&in->r);
    skill->specialized_cost = reader_i32(&in->r);
    skill->category = reader_u32(&in->r);
    skill->chargen_use = reader_u32(&in->r);
    skill->min_level = reader_u32(&in->r);
    READ_VALUE(in, skill->formula);
    skill->upper_bound = reader_f64(&in->r);
    skill->lower_bound = reader_f64(&in->r);
    skill->learn_mod = reader_f64(&in->r);
}

static void decode_skills(dat_input *in, void *out) {
    dat_skill_table *table = out;
    READ_LIST(in, *table, dat_read_packed_table_count(in, NULL), read_skill);
    SORT_BY_KEY(*table);
}

static void decode_vitals(dat_input *in, void *out) { dat_read_into(in, out, sizeof(dat_vital_table)); }

const dat_format dat_skills_format = {"SkillTable", DAT_SKILL_TABLE_ID, DAT_SKILL_TABLE_ID,
                                      sizeof(dat_skill_table), decode_skills};
const dat_format dat_vitals_format = {"SecondaryAttributeTable", DAT_VITAL_TABLE_ID, DAT_VITAL_TABLE_ID,
                                      sizeof(dat_vital_table), decode_vitals};

const dat_skill_table *dat_get_skills(dat_set *set, failure *why) {
    return dat_set_decoded(set, &dat_skills_format, DAT_SKILL_TABLE_ID, why);
}

const dat_vital_table *dat_get_vitals(dat_set *set, failure *why) {
    return dat_set_decoded(set, &dat_vitals_format, DAT_VITAL_TABLE_ID, why);
}

const dat_skill *dat_skill_find(const dat_skill_table *table, uint32_t id) {
    return table ? FIND_BY_KEY(*table, id) : NULL;
}
