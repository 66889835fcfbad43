#include "common/rules/character_sheet.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "common/rules/character_values.h"
#include "common/rules/creation_skills.h"
#include "common/rules/experience.h"

sheet_tables character_sheet_tables(dat_set *data) {
    if (!data) return (sheet_tables){0};
    return (sheet_tables){.skills = dat_get_skills(data, NULL),
                          .xp = dat_get_xp_table(data, NULL),
                          .spells = dat_get_spells(data, NULL)};
}

const char *character_sheet_group_name(sheet_group group) {
    static const char *const names[] = {"Attributes", "Vitals",    "Specialized",
                                        "Trained",    "Untrained", "Unusable until trained"};
    return names[group];
}

sheet_group character_sheet_group_of(const character_stat *stat, const dat_skill_table *skills) {
    if (stat->kind == STAT_ATTRIBUTE) return SHEET_GROUP_ATTRIBUTES;
    if (stat->kind == STAT_VITAL) return SHEET_GROUP_VITALS;
    if (stat->training == SKILL_SPECIALIZED) return SHEET_GROUP_SPECIALIZED;
    if (stat->training == SKILL_TRAINED) return SHEET_GROUP_TRAINED;
    return character_can_use(skills, stat) ? SHEET_GROUP_UNTRAINED : SHEET_GROUP_UNUSABLE;
}

sheet_stat character_sheet_stat(const stat_row *row, const sheet_tables *tables) {
    const character_stat *stat = &row->stat;
    sheet_stat listed = {.row = row,
                         .group = character_sheet_group_of(stat, tables->skills),
                         .raise_cost = experience_cost(tables->xp, stat, 1)};
    const dat_skill *skill = stat->kind == STAT_SKILL ? dat_skill_find(tables->skills, stat->id) : NULL;
    listed.trainable = skill && stat->training == SKILL_UNTRAINED && skill->trained_cost >= 0 &&
                       skill->trained_cost < SKILL_COST_NEVER;
    if (listed.trainable) listed.train_cost = (uint32_t)skill->trained_cost;
    return listed;
}

// The game shows coordination before quickness, though it numbers them the other way.
static int position_of(const character_stat *stat) {
    bool quickness = stat->kind == STAT_ATTRIBUTE && stat->id == ATTRIBUTE_ID_QUICKNESS;
    return quickness ? 2 * ATTRIBUTE_ID_COORDINATION + 1 : 2 * (int)(stat->id & UINT16_MAX);
}

static int compare_stats(const void *left, const void *right) {
    const sheet_stat *a = left, *b = right;
    if (a->group != b->group) return (int)a->group - (int)b->group;
    int by_name = a->row->stat.kind == STAT_SKILL ? text_compare_folded(a->row->name, b->row->name) : 0;
    return by_name ? by_name : position_of(&a->row->stat) - position_of(&b->row->stat);
}

sheet_stats character_sheet_stats(const app_state *s, const sheet_tables *tables, arena *memory) {
    sheet_stats all = {arena_take(memory, s->stats.count + 1, sizeof *all.items), 0};
    for (size_t i = 0; i < s->stats.count; i++) {
        const stat_row *row = s->stats.rows[i];
        if (!row->name[0] || (row->stat.kind == STAT_SKILL && row->stat.training == SKILL_INACTIVE)) continue;
        all.items[all.count] = character_sheet_stat(row, tables);
        all.count++;
    }
    qsort(all.items, all.count, sizeof *all.items, compare_stats);
    return all;
}

// What an enchantment changes, or NULL if that is no stat.
static const char *subject_of(const app_state *s, const enchantment *e) {
    static const char *const all[] = {
        [STAT_ATTRIBUTE] = "all attributes", [STAT_VITAL] = "all vitals", [STAT_SKILL] = "all skills"};
    for (stat_kind kind = STAT_ATTRIBUTE; kind <= STAT_SKILL; kind++) {
        if (!(e->type & enchantments_type_of(kind))) continue;
        if (e->type & ENCHANTMENT_ATTACK_SKILLS) return "attack skills";
        if (e->type & ENCHANTMENT_DEFENSE_SKILLS) return "defense skills";
        if (e->key == 0) return all[kind];
        const stat_row *row = character_find_stat(s, kind, e->key);
        return row && row->name[0] ? row->name : NULL;
    }
    return NULL;
}

static const char *effect_of(const app_state *s, const enchantment *e, arena *memory) {
    const char *subject = subject_of(s, e);
    if (!subject) return "";
    if (e->type & ENCHANTMENT_MULTIPLICATIVE)
        return arena_format(memory, "%+.0f%% %s", (e->value - 1) * 100, subject);
    return arena_format(memory, "%+.0f %s", e->value, subject);
}

// In whole minutes until the last, so that it seldom changes.
static void describe_time_left(sheet_enchantment *listed, seconds now, arena *memory) {
    enum { MINUTE = 60, LONGEST = 100 * 86400 };
    seconds end = enchantments_end_of(listed->row);
    if (!(end - now < LONGEST)) return;
    unsigned left = (unsigned)fmax(end - now, 0), minutes = left / MINUTE;
    if (minutes >= 60)
        listed->left = arena_format(memory, "%uh %um", minutes / 60, minutes % 60);
    else if (minutes)
        listed->left = arena_format(memory, "%um", minutes);
    else
        listed->left = arena_format(memory, "%us", left);
    if (left) listed->changes_at = end - (minutes ? minutes * MINUTE : left);
}

static int compare_enchantments(const void *left, const void *right) {
    const sheet_enchantment *a = left, *b = right;
    if (a->surpassed != b->surpassed) return a->surpassed - b->surpassed;
    if (a->harmful != b->harmful) return b->harmful - a->harmful;
    seconds end_a = enchantments_end_of(a->row), end_b = enchantments_end_of(b->row);
    if (end_a < end_b) return -1;
    if (end_a > end_b) return 1;
    int by_name = text_compare_folded(a->row->name, b->row->name);
    return by_name ? by_name : (a->row->key > b->row->key) - (a->row->key < b->row->key);
}

bool character_sheet_lists(const enchantment_row *row) {
    return !(row->enchantment.type & ENCHANTMENT_VITAE) && row->enchantment.spell < SPELL_COOLDOWN;
}

sheet_enchantments character_sheet_enchantments(const app_state *s, const sheet_tables *tables, seconds now,
                                                arena *memory) {
    enchantment_list in_force = enchantments_in_force(s, memory);
    sheet_enchantments all = {arena_take(memory, in_force.count + 1, sizeof *all.items), 0};
    for (size_t i = 0; i < in_force.count; i++) {
        const enchantment *e = &in_force.items[i];
        if (!character_sheet_lists(s->enchantments.rows[i])) continue;
        const dat_spell *spell = dat_spell_find(tables->spells, e->spell);
        sheet_enchantment *listed = &all.items[all.count];
        all.count++;
        *listed = (sheet_enchantment){.row = s->enchantments.rows[i],
                                      .effect = effect_of(s, e, memory),
                                      .description = spell ? spell->description : "",
                                      .left = "",
                                      .harmful = !(e->type & ENCHANTMENT_BENEFICIAL),
                                      .surpassed = enchantments_is_surpassed(in_force, e),
                                      .changes_at = NEVER};
        describe_time_left(listed, now, memory);
    }
    qsort(all.items, all.count, sizeof *all.items, compare_enchantments);
    return all;
}
