#include "common/rules/plan_text.h"

#include <stdlib.h>

#include "common/base/text.h"
#include "common/rules/character_values.h"

const char *plan_text_step(const creation_rules *rules, const plan_step *step, arena *memory) {
    const char *name = plan_subject_name(rules, step->kind, step->id);
    if (step->kind == STEP_TRAINING)
        return arena_format(memory, "%s %s", step->amount == SKILL_TRAINED ? "Train" : "Specialize", name);
    if (step->kind != STEP_EXTRA) return arena_format(memory, "%s to rank %u", name, step->amount);
    extra_group group = PLAN_EXTRAS[step->id].group;
    if (group == EXTRA_QUEST) return arena_format(memory, "%s's credit", name);
    if (group == EXTRA_AURA) name = arena_format(memory, "%s aura", name);
    return step->amount > 1 ? arena_format(memory, "%s ×%u", name, step->amount) : name;
}

const char *plan_text_cost(const reviewed_step *step, arena *memory) {
    if (step->is_reached) return "already reached";
    if (step->credits) {
        const char *when =
            step->affordable_at ? arena_format(memory, "from level %u", step->affordable_at) : "at no level";
        return arena_format(memory, "%lld credit%s, %s", (long long)step->credits,
                            step->credits == 1 ? "" : "s", when);
    }
    if (step->xp) return arena_format(memory, "%s XP", plan_text_signed(step->xp, memory));
    if (step->luminance)
        return arena_format(memory, "%s luminance", plan_text_signed(step->luminance, memory));
    return step->problem ? "not possible" : "free";
}

const char *plan_text_left(const reviewed_stage *stage, arena *memory) {
    return arena_format(memory, "%s XP and %lld credit%s", plan_text_signed(stage->xp_left, memory),
                        (long long)stage->credits_left, stage->credits_left == 1 ? "" : "s");
}

const char *plan_text_buffs(uint32_t buffs) {
    static const char *const levels[PLAN_BUFFS_MAX + 1] = {"none", "I",  "II",  "III", "IV",
                                                           "V",    "VI", "VII", "VIII"};
    return levels[buffs];
}

const char *plan_text_extra_group(extra_group group) {
    static const char *const names[EXTRA_GROUPS] = {"Quests", "Augmentations", "Luminance auras",
                                                    "Enlightenment"};
    return names[group];
}

const char *plan_text_extra_effect(const creation_rules *rules, uint32_t id, arena *memory) {
    step_kind kind = PLAN_EXTRAS[id].effect == EFFECT_INNATE ? STEP_ATTRIBUTE : STEP_SKILL;
    return plan_extras_effect_text(id, plan_subject_name(rules, kind, PLAN_EXTRAS[id].subject), memory);
}

const char *plan_text_signed(int64_t number, arena *memory) {
    if (number >= 0) return text_grouped(memory, (uint64_t)number);
    return arena_format(memory, "-%s", text_grouped(memory, -(uint64_t)number));
}

static sheet_group group_of(const plan_sheet *sheet, size_t index) {
    return character_sheet_group_of(&sheet->stats[index], sheet->rules->skills);
}

static int compare_lines(const void *left, const void *right) {
    const plan_line *a = left, *b = right;
    if (a->group != b->group) return a->group < b->group ? -1 : 1;
    int by_name = a->group > SHEET_GROUP_VITALS ? text_compare_folded(a->name, b->name) : 0;
    return by_name ? by_name : (int)a->index - (int)b->index;
}

plan_lines plan_text_lines(const plan_sheet *sheet, const plan_sheet *other) {
    plan_lines lines = {0};
    for (size_t i = 0; i < PLAN_STATS; i++) {
        const character_stat *stat = &sheet->stats[i];
        plan_line line = {group_of(sheet, i), i,
                          plan_subject_name(sheet->rules, plan_ranks_kind(stat->kind), stat->id)};
        if (!*line.name) continue;
        if (other && group_of(other, i) < line.group) line.group = group_of(other, i);
        lines.items[lines.count] = line;
        lines.count++;
    }
    qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
    return lines;
}
