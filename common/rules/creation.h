// The rules of character creation, as pure functions over the game's tables. An address in a comment is that
// of the routine in the retail client of September 2013 (11.4186) whose behaviour the code follows.
//
// A draft is sound when draft_check passes. Every other function needs a sound draft and leaves one, so check
// a draft that comes from outside, once. An edit that fails changes nothing.
#pragma once

#include "common/base/random.h"
#include "common/dat/chargen.h"
#include "common/dat/skills.h"
#include "common/rules/name.h"
#include "proto/bus/messages.h"

typedef struct {
    dat_set *data; // not owned
    const dat_chargen *chargen;
    const dat_skill_table *skills;
} creation_rules;

// Fails unless the tables are there and every heritage can be made.
bool creation_rules_load(creation_rules *rules, dat_set *data, failure *why);

// The character as a whole: creation.c.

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

const dat_heritage *draft_heritage(const creation_rules *rules, const creation_draft *draft);
const dat_gender *draft_gender(const creation_rules *rules, const creation_draft *draft);
const char *draft_profession_name(const creation_rules *rules, const creation_draft *draft);
const char *draft_town_name(const creation_rules *rules, const creation_draft *draft);

// A whole random character with no name: of `heritage`, or of one from 1 to 4 if there is no such.
creation_draft draft_roll(const creation_rules *rules, uint32_t heritage, rng *dice);

// What Random does on a page. `spin` tells the Appearance page's tab.
void draft_roll_page(const creation_rules *rules, creation_draft *draft, creation_page page,
                     appearance_spin spin, rng *dice);

bool draft_set_heritage(const creation_rules *rules, creation_draft *draft, uint32_t id, rng *dice,
                        failure *why);
bool draft_set_gender(const creation_rules *rules, creation_draft *draft, uint32_t id, failure *why);
bool draft_set_profession(const creation_rules *rules, creation_draft *draft, int32_t index, failure *why);
bool draft_set_town(const creation_rules *rules, creation_draft *draft, uint32_t start_area, failure *why);
bool draft_set_name(creation_draft *draft, const char *typed, failure *why);

bool creation_offers_town(const creation_rules *rules, const dat_heritage *heritage, uint32_t start_area);

// Makes the profession the template that the attributes and skills are most like.
void draft_fit_profession(const creation_rules *rules, creation_draft *draft);

// 0 to about 1. Below 0.75 a template does not count as a fit.
double draft_likeness(const creation_draft *draft, const dat_template *profession);

bool creation_offers_page(uint32_t heritage, creation_page page);

// `wanted`, or if the heritage lacks that page, the nearest one beyond it as seen from `current`.
creation_page creation_page_reached(uint32_t heritage, creation_page current, creation_page wanted);

// Attributes: creation_attributes.c.

enum { ATTRIBUTE_COUNT = 6, ATTRIBUTE_MIN = 10, ATTRIBUTE_MAX = 100 };

typedef struct {
    uint32_t health, stamina, mana;
} vitals;

const char *creation_attribute_name(attribute_slot attribute); // "Strength"
void creation_template_attributes(const dat_template *profession, int32_t values[ATTRIBUTE_COUNT]);
vitals draft_vitals(const creation_draft *draft);
int64_t draft_attribute_credits(const creation_rules *rules, const creation_draft *draft); // those left

static inline bool draft_is_locked(const creation_draft *draft, attribute_slot attribute) {
    return draft->locks >> attribute & 1;
}

void draft_lock_attribute(creation_draft *draft, attribute_slot attribute, bool locked);

// Comes as near to `value` as the limits and the unlocked others allow.
void draft_set_attribute(const creation_rules *rules, creation_draft *draft, attribute_slot attribute,
                         int32_t value);

// Takes points from the unlocked attributes in turn until they are within the credits, or cannot give more.
void draft_shed_attributes(const creation_rules *rules, creation_draft *draft);

// Shares the credits that are left among the unlocked attributes.
void draft_spend_attributes(const creation_rules *rules, creation_draft *draft);

// Skills: creation_skills.c.

enum { SKILL_SLOTS = 55, SKILL_COST_NEVER = 999 }; // a step that costs this much is not on offer

_Static_assert(COUNT_OF((creation_draft){0}.skills) == SKILL_SLOTS &&
                   COUNT_OF((create_sent_event){0}.skills) == SKILL_SLOTS,
               "ACE ends the session on any other count");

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
void draft_roll_skills(const creation_rules *rules, creation_draft *draft, rng *dice);
bool draft_set_skill(const creation_rules *rules, creation_draft *draft, uint32_t id, skill_level level,
                     failure *why);

typedef struct {
    char text[96];
} formula_text;

// "(Quickness + Coordination) / 3"; empty when no attribute counts.
formula_text creation_skill_formula_text(const dat_formula *formula);

// Looks: creation_looks.c.

enum { SPIN_COUNT = SPIN_FOOTWEAR + 1, NO_STYLE = -1 };

static inline bool creation_spin_is_garment(appearance_spin spin) { return spin >= SPIN_HEADGEAR; }

// What a row of the Appearance page offers, and what is chosen.
typedef struct {
    bool offered;
    bool steps; // its arrows work
    int32_t style, styles;
    const char *style_name; // of a garment; otherwise NULL
    int32_t color, colors;  // a position among the swatches
    bool shaded;
    double shade;
} spin_row;

spin_row draft_spin(const creation_rules *rules, const creation_draft *draft, appearance_spin spin);

// The swatch at `position`, and the chosen colour at one shade. Both are 0 when the art is missing.
dat_argb draft_swatch(const creation_rules *rules, const creation_draft *draft, appearance_spin spin,
                      int32_t position);
dat_argb draft_shade_swatch(const creation_rules *rules, const creation_draft *draft, appearance_spin spin,
                            double shade);

// Both take one of the four garment spins. Dyes are the palette templates that its current style comes in.
const dat_gear_list *creation_gender_gear(const dat_gender *gender, appearance_spin spin);
dat_numbers draft_dyes(const creation_rules *rules, const creation_draft *draft, appearance_spin spin,
                       arena *memory);

// A garment keeps the position of its colour.
bool draft_set_style(const creation_rules *rules, creation_draft *draft, appearance_spin spin, int32_t style,
                     failure *why);
bool draft_step_style(const creation_rules *rules, creation_draft *draft, appearance_spin spin, bool back,
                      failure *why);
bool draft_set_color(const creation_rules *rules, creation_draft *draft, appearance_spin spin,
                     uint32_t position, failure *why);
bool draft_set_shade(creation_draft *draft, appearance_spin spin, double shade, failure *why);

// Gives the draft this heritage and gender, which must exist, with each choice as near as their lists allow.
void draft_change_body(const creation_rules *rules, creation_draft *draft, uint32_t heritage,
                       uint32_t gender);

void draft_roll_face(const creation_rules *rules, creation_draft *draft, rng *dice);
void draft_roll_clothes(const creation_rules *rules, creation_draft *draft, rng *dice);

// A position below `count` other than `current`, if there is one; -1 when `count` is 0.
int32_t creation_roll_other(rng *dice, int32_t count, int32_t current);

// Checking and sending: creation_check.c.

// Takes any draft, and names the first field that is wrong.
bool draft_check(const creation_rules *rules, const creation_draft *draft, failure *why);

// The credits that Finish wants spent. The Olthoi, who have no Profession page, never have any.
int64_t draft_unspent_credits(const creation_rules *rules, const creation_draft *draft);

// The request that creates any draft which has a name and which ACE will answer. `slot` is the highlighted
// character's position, or -1. The event's name lives in `memory`.
bool draft_request(const creation_rules *rules, const creation_draft *draft, int32_t slot,
                   create_sent_event *request, arena *memory, failure *why);

// The reverse, for a request that was captured. The draft need not be sound.
creation_draft draft_of_request(const create_sent_event *request);
