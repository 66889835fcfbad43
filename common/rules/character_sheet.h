// The character's stats and enchantments as the panel and the command list them. Lists live in `memory`, and
// last until the state changes.
#pragma once

#include "common/dat/experience.h"
#include "common/dat/skills.h"
#include "common/dat/spells.h"
#include "proto/bus/state.h"

// The tables that a sheet draws on. Any may be NULL, and what needs it is then left out.
typedef struct {
    const dat_skill_table *skills;
    const dat_xp_table *xp;
    const dat_spell_table *spells;
} sheet_tables;

sheet_tables character_sheet_tables(dat_set *data); // which may be NULL

typedef enum {
    SHEET_GROUP_ATTRIBUTES,
    SHEET_GROUP_VITALS,
    SHEET_GROUP_SPECIALIZED,
    SHEET_GROUP_TRAINED,
    SHEET_GROUP_UNTRAINED,
    SHEET_GROUP_UNUSABLE,
} sheet_group;

const char *character_sheet_group_name(sheet_group group);
sheet_group character_sheet_group_of(const character_stat *stat, const dat_skill_table *skills);

typedef struct {
    const stat_row *row;
    sheet_group group;
    uint32_t raise_cost; // of the next rank; 0 when there is none
    bool trainable;
    uint32_t train_cost; // in skill credits
} sheet_stat;

typedef struct {
    sheet_stat *items;
    size_t count;
} sheet_stats;

sheet_stat character_sheet_stat(const stat_row *row, const sheet_tables *tables);

// By group. Attributes and vitals are in the game's order, and skills by name, less those that are retired.
sheet_stats character_sheet_stats(const app_state *s, const sheet_tables *tables, arena *memory);

typedef struct {
    const enchantment_row *row;
    const char *effect;      // "+10 Strength"; empty when it changes no stat
    const char *description; // the spell's own
    const char *left;        // "1h 29m", "29m" or "42s"; empty when it is endless
    bool harmful, surpassed;
    seconds changes_at; // when `left` next differs, or NEVER
} sheet_enchantment;

typedef struct {
    sheet_enchantment *items;
    size_t count;
} sheet_enchantments;

// Whether it is listed: vitae and items' cooldowns are not.
bool character_sheet_lists(const enchantment_row *row);

// Harmful ones first and surpassed ones last, then by when they end.
sheet_enchantments character_sheet_enchantments(const app_state *s, const sheet_tables *tables, seconds now,
                                                arena *memory);
