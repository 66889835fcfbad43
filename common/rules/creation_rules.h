// What the game's tables offer a new character, and a draft's entries in them.
#pragma once

#include "common/base/random.h"
#include "common/dat/chargen.h"
#include "common/dat/experience.h"
#include "common/dat/skills.h"
#include "common/rules/name.h"
#include "proto/bus/messages.h"

typedef struct {
    dat_set *data; // not owned
    const dat_chargen *chargen;
    const dat_skill_table *skills;
    const dat_vital_table *vitals; // these two may be NULL: only plans need them
    const dat_xp_table *xp;
} creation_rules;

// Fails unless the tables are there and every heritage can be made.
bool creation_rules_load(creation_rules *rules, dat_set *data, failure *why);

enum { GENDER_MALE = 1, GENDER_FEMALE = 2, PROFESSION_CUSTOM = 0 };
enum { MAP_TOWNS = 4 }; // the start areas that the Town page shows

// The heritages that retail's code treats apart.
enum { HERITAGE_GEAR_KNIGHT = 6, HERITAGE_OLTHOI = 12, HERITAGE_OLTHOI_ACID = 13 };

static inline bool creation_is_olthoi(uint32_t id) {
    return id == HERITAGE_OLTHOI || id == HERITAGE_OLTHOI_ACID;
}

static inline bool creation_wears_clothes(uint32_t id) {
    return id != HERITAGE_GEAR_KNIGHT && !creation_is_olthoi(id);
}

enum { ATTRIBUTE_COUNT = 6, ATTRIBUTE_MIN = 10, ATTRIBUTE_MAX = 100 };
enum { SKILL_SLOTS = 55 };

_Static_assert(COUNT_OF((creation_draft){0}.skills) == SKILL_SLOTS &&
                   COUNT_OF((create_sent_event){0}.skills) == SKILL_SLOTS,
               "ACE ends the session on any other count");

int32_t creation_clamp_attribute(int64_t value);
void creation_template_attributes(const dat_template *profession, int32_t values[ATTRIBUTE_COUNT]);

const dat_heritage *draft_heritage(const creation_rules *rules, const creation_draft *draft);
const dat_gender *draft_gender(const creation_rules *rules, const creation_draft *draft);
const char *draft_profession_name(const creation_rules *rules, const creation_draft *draft);
const char *draft_town_name(const creation_rules *rules, const creation_draft *draft);

bool creation_offers_town(const creation_rules *rules, const dat_heritage *heritage, uint32_t start_area);

bool creation_offers_page(uint32_t heritage, creation_page page);

// `wanted`, or if the heritage lacks that page, the nearest one beyond it as seen from `current`.
creation_page creation_page_reached(uint32_t heritage, creation_page current, creation_page wanted);
