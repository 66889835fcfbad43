// The skills and vitals, with retail's costs and formulas.
#include "common/dat/skills.h"
#include "scripts/sample_data/tables/tables.h"
#include "scripts/sample_data/writer/encode.h"

enum {
    STR = DAT_STRENGTH,
    END = DAT_ENDURANCE,
    QUI = DAT_QUICKNESS,
    COO = DAT_COORDINATION,
    FOC = DAT_FOCUS,
    SELF = DAT_SELF
};
enum { COMBAT = 1, OTHER, MAGIC };
enum { ANYONE = 1, TRAINED_ONLY };

typedef struct {
    uint32_t first, second, divisor; // (first + second) / divisor
} formula;

static const struct {
    uint32_t id;
    const char *name;
    uint32_t to_train, to_specialize, category, usable_by;
    formula formula;
    const char *description;
} skills[] = {
    // clang-format off
    { 6, "Melee Defense",        10,   20, COMBAT, ANYONE,       {QUI,  COO,  3}, "Step aside from swords, claws and fists."},
    { 7, "Missile Defense",       6,   10, COMBAT, ANYONE,       {QUI,  COO,  5}, "Be somewhere else when the arrow arrives."},
    {14, "Arcane Lore",           4,    6, MAGIC,  ANYONE,       {FOC,  0,    3}, "Wake the spells that sleep in enchanted things."},
    {15, "Magic Defense",         0,   12, MAGIC,  ANYONE,       {SELF, FOC,  7}, "Shrug off the spells that others aim at you."},
    {16, "Mana Conversion",       6,   12, MAGIC,  TRAINED_ONLY, {FOC,  SELF, 6}, "Get the same spell out of less mana."},
    {18, "Item Tinkering",        2, 1001, OTHER,  ANYONE,       {FOC,  COO,  2}, "Work salvage into jewelry and everyday gear."},
    {19, "Assess Person",         2,    4, OTHER,  ANYONE,       {0,    0,    1}, "Take a stranger's measure at a glance."},
    {20, "Deception",             4,    6, OTHER,  ANYONE,       {0,    0,    1}, "Keep your strengths, and your next move, to yourself."},
    {21, "Healing",               6,   10, OTHER,  TRAINED_ONLY, {FOC,  COO,  3}, "Close wounds with a kit and steady hands."},
    {22, "Jump",                  0,    4, OTHER,  ANYONE,       {STR,  COO,  2}, "Clear wider gaps, and land from higher ledges."},
    {23, "Lockpick",              6,   10, OTHER,  TRAINED_ONLY, {COO,  FOC,  3}, "Open doors and chests whose keys are elsewhere."},
    {24, "Run",                   0,    4, OTHER,  ANYONE,       {QUI,  0,    1}, "Cover ground faster, toward trouble or away from it."},
    {27, "Assess Creature",       4,    6, OTHER,  ANYONE,       {0,    0,    1}, "Learn what a beast can do before it shows you."},
    {28, "Weapon Tinkering",      4, 1003, OTHER,  ANYONE,       {FOC,  STR,  2}, "Work salvage into a keener, better balanced weapon."},
    {29, "Armor Tinkering",       4, 1003, OTHER,  ANYONE,       {FOC,  END,  2}, "Work salvage into sturdier armor and shields."},
    {30, "Magic Item Tinkering",  4, 1003, OTHER,  ANYONE,       {FOC,  0,    1}, "Work salvage into wands, orbs and other magical tools."},
    {31, "Creature Enchantment",  8,   16, MAGIC,  TRAINED_ONLY, {FOC,  SELF, 4}, "Lend friends strength and skill, and take them from foes."},
    {32, "Item Enchantment",      8,   16, MAGIC,  TRAINED_ONLY, {FOC,  SELF, 4}, "Charm weapons and armor, and travel by portal."},
    {33, "Life Magic",           12,   20, MAGIC,  TRAINED_ONLY, {FOC,  SELF, 4}, "Mend, ward and drain the living."},
    {34, "War Magic",            16,   28, MAGIC,  TRAINED_ONLY, {FOC,  SELF, 4}, "Throw fire, frost, acid and lightning."},
    {35, "Leadership",            4,    6, OTHER,  ANYONE,       {0,    0,    1}, "Gain more from the deeds of those sworn to you."},
    {36, "Loyalty",               0,    2, OTHER,  ANYONE,       {0,    0,    1}, "Make your deeds count for more with your patron."},
    {37, "Fletching",             4,    8, OTHER,  TRAINED_ONLY, {COO,  FOC,  3}, "Turn shafts and heads into arrows, bolts and darts."},
    {38, "Alchemy",               6,   12, OTHER,  TRAINED_ONLY, {COO,  FOC,  3}, "Brew potions, oils and things best thrown far."},
    {39, "Cooking",               4,    8, OTHER,  TRAINED_ONLY, {COO,  FOC,  3}, "Make meals that put a tired party back on its feet."},
    {40, "Salvaging",             0,  999, OTHER,  ANYONE,       {0,    0,    1}, "Break down loot into materials for tinkering."},
    {41, "Two Handed Combat",     8,   16, COMBAT, ANYONE,       {STR,  COO,  3}, "Swing great swords and pikes, with no hand left for a shield."},
    {43, "Void Magic",           16,   28, MAGIC,  TRAINED_ONLY, {FOC,  SELF, 4}, "Wither foes with curses drawn from the dark."},
    {44, "Heavy Weapons",         6,   12, COMBAT, ANYONE,       {STR,  COO,  3}, "Fight with the weightiest one-handed arms."},
    {45, "Light Weapons",         4,    8, COMBAT, ANYONE,       {STR,  COO,  3}, "Fight with plain, handy arms that are quick to learn."},
    {46, "Finesse Weapons",       4,    8, COMBAT, ANYONE,       {QUI,  COO,  3}, "Fight with slender arms that reward speed over muscle."},
    {47, "Missile Weapons",       6,   12, COMBAT, ANYONE,       {COO,  0,    2}, "Hit what you aim at with bow, crossbow or thrown blade."},
    {48, "Shield",                2,    4, COMBAT, ANYONE,       {STR,  COO,  2}, "Get the full worth of the board on your arm."},
    {49, "Dual Wield",            2,    4, COMBAT, ANYONE,       {COO,  COO,  3}, "Fight with a weapon in each hand."},
    {50, "Recklessness",          4,    6, COMBAT, TRAINED_ONLY, {STR,  QUI,  3}, "Hit harder by leaving yourself open."},
    {51, "Sneak Attack",          4,    6, COMBAT, TRAINED_ONLY, {COO,  QUI,  3}, "Do more harm to a foe who is looking the other way."},
    {52, "Dirty Fighting",        2,    4, COMBAT, TRAINED_ONLY, {STR,  COO,  3}, "Trip, blind and bleed an opponent who expected better."},
    {54, "Summoning",             8,   12, COMBAT, TRAINED_ONLY, {END,  SELF, 3}, "Call up a creature to fight beside you."},
    // clang-format on
};

static const formula vitals[] = {{END, 0, 2}, {END, 0, 1}, {SELF, 0, 1}}; // health, stamina, mana

static void put_formula(buffer *b, formula f) {
    ENCODE_U32S(b, 0, f.first != 0, f.second != 0, f.divisor, f.first, f.second);
}

void tables_add_skills(archive *portal) {
    buffer file = archive_begin_file(DAT_SKILL_TABLE_ID);
    encode_packed_table_header(&file, COUNT_OF(skills), 32);
    for (size_t i = 0; i < COUNT_OF(skills); i++) {
        buffer_add_u32(&file, skills[i].id);
        encode_padded_text(&file, skills[i].description);
        encode_padded_text(&file, skills[i].name);
        buffer_add_u32(&file, 0); // no icon
        ENCODE_U32S(&file, skills[i].to_train, skills[i].to_specialize, skills[i].category, true,
                    skills[i].usable_by);
        put_formula(&file, skills[i].formula);
        buffer_add_f64(&file, 900); // the bounds and rate of learning by use
        buffer_add_f64(&file, 120);
        buffer_add_f64(&file, 1);
    }
    archive_end_file(portal, &file);

    file = archive_begin_file(DAT_VITAL_TABLE_ID);
    for (size_t i = 0; i < COUNT_OF(vitals); i++) put_formula(&file, vitals[i]);
    archive_end_file(portal, &file);
}
