#include "scripts/practice_server/sheet.h"

#include "common/rules/character_values.h"
#include "common/rules/experience.h"
#include "scripts/practice_server/effects.h"
#include "scripts/practice_server/ground.h"

enum { ALUVIAN = 1, VIAMONTIAN = 4, LUGIAN = 8 };
enum { MALE = 1 };
enum { TRAINED_RANKS = 5, SPECIALIZED_BONUS = 10 }; // that creation gives

static const option_bits usual_options = {.first = 0x50C4A54A, .second = 0x02948700};

// A character from an older save file is an Aluvian man.
static uint32_t heritage_of(const saved_character *who) {
    return who->appearance.heritage ? who->appearance.heritage : ALUVIAN;
}
static uint32_t gender_of(const saved_character *who) {
    return who->appearance.heritage ? who->appearance.gender : MALE;
}

static augmentations innate_augmentations(const saved_character *who) {
    return (augmentations){.jack_of_all_trades = heritage_of(who) <= VIAMONTIAN,
                           .carrying = heritage_of(who) == LUGIAN};
}

character_stat *sheet_stat_of(saved_character *who, stat_kind kind, uint32_t id) {
    EACH (character_stat, stat, who->sheet.stats)
        if (stat->kind == kind && stat->id == id) return stat;
    return NULL;
}

static character_basis basis_of(const realm *r, const saved_character *who) {
    const saved_sheet *sheet = &who->sheet;
    character_basis basis = {.skills = r->tables.skills,
                             .vitals = dat_get_vitals(r->data, NULL),
                             .augmentations = innate_augmentations(who),
                             .enchantments = {sheet->enchantments.items, sheet->enchantments.count}};
    EACH (const character_stat, stat, sheet->stats)
        if (stat->kind == STAT_ATTRIBUTE && stat->id <= ATTRIBUTE_ID_SELF)
            basis.attributes[stat->id] = stat->start + stat->ranks;
    return basis;
}

static uint32_t value_of(const realm *r, saved_character *who, stat_kind kind, uint32_t id) {
    const character_stat *stat = sheet_stat_of(who, kind, id);
    character_basis basis = basis_of(r, who);
    return stat ? character_value(&basis, stat) : 0;
}

uint32_t sheet_value(const client *c, stat_kind kind, uint32_t id) {
    return value_of(c->realm, c->character, kind, id);
}

uint32_t sheet_base_value(const client *c, const character_stat *stat) {
    character_basis basis = basis_of(c->realm, c->character);
    return character_base_value(&basis, stat);
}

uint32_t sheet_capacity(const client *c) {
    augmentations innate = innate_augmentations(c->character);
    return character_capacity(sheet_value(c, STAT_ATTRIBUTE, ATTRIBUTE_ID_STRENGTH), &innate);
}

double sheet_run_rate(const client *c) {
    double load = character_load(possessions_burden(&c->character->items), sheet_capacity(c));
    if (!c->character->sheet.stamina) load = CHARACTER_MAX_LOAD;
    return character_run_rate_at(sheet_value(c, STAT_SKILL, SKILL_ID_RUN), load);
}

static uint32_t *vital_in(saved_sheet *sheet, uint32_t id) {
    if (id == VITAL_ID_MAX_HEALTH) return &sheet->health;
    return id == VITAL_ID_MAX_STAMINA ? &sheet->stamina : &sheet->mana;
}

uint32_t sheet_vital(const client *c, uint32_t id) { return *vital_in(&c->character->sheet, id); }

void sheet_set_vital(client *c, uint32_t id, uint32_t left) {
    uint32_t most = sheet_value(c, STAT_VITAL, id);
    if (left > most) left = most;
    if (left < most) effects_wake(c);
    if (left == sheet_vital(c, id)) return;
    *vital_in(&c->character->sheet, id) = left;
    client_send_event(c, vital_set, .id = id + 1, .current = left);
}

void sheet_fill_vitals(client *c, double share) {
    EACH_VITAL (id) sheet_set_vital(c, id, (uint32_t)ceil(share * sheet_value(c, STAT_VITAL, id)));
}

static void add_stat(saved_sheet *sheet, character_stat stat) {
    sheet->stats.items[sheet->stats.count] = stat;
    sheet->stats.count++;
}

static character_stat starting_skill(const realm *r, uint32_t id, uint32_t training) {
    character_stat skill = {.kind = STAT_SKILL, .id = id, .training = SKILL_UNTRAINED};
    if (training == SKILL_TRAINED) {
        skill.training = SKILL_TRAINED;
        skill.ranks = TRAINED_RANKS;
        dat_numbers totals = experience_rank_totals(dat_get_xp_table(r->data, NULL), &skill);
        skill.spent = totals.count > TRAINED_RANKS ? totals.items[TRAINED_RANKS] : 0;
    } else if (training == SKILL_SPECIALIZED) {
        skill.training = SKILL_SPECIALIZED;
        skill.start = SPECIALIZED_BONUS;
    }
    return skill;
}

static void add_skills(const realm *r, saved_sheet *sheet, const create_sent_event *request) {
    const dat_heritage *heritage = dat_heritage_find(r->tables.chargen, request->appearance.heritage);
    int64_t credits = heritage ? heritage->skill_credits : 0;
    EACH (const dat_skill, skill, *r->tables.skills) {
        if (skill->id >= COUNT_OF(request->skills)) continue;
        add_stat(sheet, starting_skill(r, skill->id, request->skills[skill->id]));
        if (heritage) credits -= creation_skill_cost(heritage, skill, request->skills[skill->id]);
    }
    sheet->skill_credits = credits > 0 ? (uint32_t)credits : 0;
}

void sheet_create(realm *r, saved_character *who, const create_sent_event *request) {
    static const uint32_t attribute_ids[] = {ATTRIBUTE_ID_STRENGTH,     ATTRIBUTE_ID_ENDURANCE,
                                             ATTRIBUTE_ID_COORDINATION, ATTRIBUTE_ID_QUICKNESS,
                                             ATTRIBUTE_ID_FOCUS,        ATTRIBUTE_ID_SELF};
    saved_sheet *sheet = &who->sheet;
    *sheet = (saved_sheet){.level = 1,
                           .options = usual_options,
                           .sanctuary = ground_place_of(r, village_green),
                           .born = realm_unix_second(r)};
    for (size_t i = 0; i < COUNT_OF(attribute_ids); i++)
        add_stat(sheet, (character_stat){
                            .kind = STAT_ATTRIBUTE, .id = attribute_ids[i], .start = request->attributes[i]});
    EACH_VITAL (id) add_stat(sheet, (character_stat){.kind = STAT_VITAL, .id = id});
    add_skills(r, sheet, request);
    EACH_VITAL (id) *vital_in(sheet, id) = value_of(r, who, STAT_VITAL, id);
}

void sheet_complete(realm *r, saved_character *who) {
    if (who->sheet.stats.count) return;
    create_sent_event plain = {.appearance.heritage = heritage_of(who),
                               .attributes = {55, 55, 55, 55, 55, 55}};
    EACH (const dat_skill, skill, *r->tables.skills)
        if (skill->id < COUNT_OF(plain.skills) && skill->trained_cost == 0)
            plain.skills[skill->id] = SKILL_TRAINED;
    sheet_create(r, who, &plain);
}

static object_property int_property(uint32_t key, uint32_t value) {
    return (object_property){.type = PROPERTY_INT, .key = key, .integer = (int32_t)value};
}

static object_property int64_property(uint32_t key, uint64_t value) {
    return (object_property){.type = PROPERTY_INT64, .key = key, .integer64 = value};
}

void sheet_send_int(client *c, uint32_t key, uint32_t value) {
    client_send_event(c, property_set, .property = int_property(key, value));
}

void sheet_send_int64(client *c, uint32_t key, uint64_t value) {
    client_send_event(c, property_set, .property = int64_property(key, value));
}

void sheet_describe(client *c) {
    const saved_character *who = c->character;
    const saved_sheet *sheet = &who->sheet;
    augmentations innate = innate_augmentations(who);
    const object_property properties[] = {
        int_property(PROPERTY_INT_ENCUMBRANCE_VAL, possessions_burden(&who->items)),
        int_property(PROPERTY_INT_COIN_VALUE, possessions_count(&who->items, ITEM_PYREAL)),
        int_property(PROPERTY_INT_AVAILABLE_SKILL_CREDITS, sheet->skill_credits),
        int_property(PROPERTY_INT_LEVEL, sheet->level),
        int_property(PROPERTY_INT_NUM_DEATHS, sheet->deaths),
        int_property(PROPERTY_INT_GENDER, gender_of(who)),
        int_property(PROPERTY_INT_AGE, sheet->age),
        int_property(PROPERTY_INT_VITAE_CP_POOL, sheet->vitae_xp),
        int_property(PROPERTY_INT_DEATH_LEVEL, sheet->death_level),
        int_property(PROPERTY_INT_HERITAGE_GROUP, heritage_of(who)),
        int_property(PROPERTY_INT_AUGMENTATION_INCREASED_CARRYING_CAPACITY, (uint32_t)innate.carrying),
        int_property(PROPERTY_INT_AUGMENTATION_JACK_OF_ALL_TRADES, (uint32_t)innate.jack_of_all_trades),
        int64_property(PROPERTY_INT64_TOTAL_EXPERIENCE, sheet->xp),
        int64_property(PROPERTY_INT64_AVAILABLE_EXPERIENCE, sheet->unspent_xp),
        {.type = PROPERTY_STRING, .key = PROPERTY_STRING_NAME, .text = client_display_name(c->realm, who)},
        {.type = PROPERTY_POSITION, .key = PROPERTY_POSITION_LAST_OUTSIDE_DEATH, .place = sheet->corpse},
    };
    client_send_event(
        c, player_described, .properties = {properties, COUNT_OF(properties) - !sheet->corpse.cell},
        .stats = {sheet->stats.items, sheet->stats.count}, .health = sheet->health, .stamina = sheet->stamina,
        .mana = sheet->mana, .enchantments = {sheet->enchantments.items, sheet->enchantments.count},
        .options = sheet->options);
}
