#include "scripts/cli/plan_print.h"

#include "common/base/text.h"
#include "common/rules/plan_text.h"
#include "common/rules/planner_names.h"
#include "scripts/cli/print.h"

typedef struct {
    plan_sheet sheet;
    plan_value values[PLAN_STATS];
} valued_sheet;

static valued_sheet sheet_at(const creation_rules *rules, const creation_draft *draft,
                             const build_plan *buffs, uint32_t level) {
    valued_sheet s = {plan_sheet_at(rules, draft, level)};
    plan_sheet_values(&s.sheet, buffs, s.values);
    return s;
}

static void print_buffs(const build_plan *plan) {
    if (plan->buffs) print_line("Buffs: %s", plan_text_buffs(plan->buffs));
    if (plan->cantrips) print_line("Cantrips: %s", PLAN_CANTRIP_NAMES[plan->cantrips]);
}

static void print_extras(const plan_sheet *sheet, arena *memory) {
    bool headed = false;
    for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++) {
        if (!sheet->extras[id]) continue;
        if (!headed) printf("\nExtras\n");
        headed = true;
        const char *name =
            plan_text_step(sheet->rules, &(plan_step){0, STEP_EXTRA, id, sheet->extras[id]}, memory);
        const char *effect = plan_text_extra_effect(sheet->rules, id, memory);
        print_line("  %s%s%s", name, *effect ? ": " : "", effect);
    }
}

void plan_print_sheet(const creation_rules *rules, const creation_draft *draft, uint32_t level,
                      arena *memory) {
    valued_sheet s = sheet_at(rules, draft, &draft->plan, level);
    print_line("Name: %s", name_finish(draft->name).text);
    print_line("Heritage: %s", s.sheet.heritage->name);
    print_line("Level: %u", level);
    print_line("Experience left: %s of %s", plan_text_signed(plan_sheet_xp_left(&s.sheet), memory),
               plan_text_signed(plan_xp_at(rules, level), memory));
    print_line("Skill credits left: %s", plan_text_signed(plan_sheet_credits_left(&s.sheet), memory));
    if (s.sheet.luminance_spent)
        print_line("Luminance spent: %s", plan_text_signed(s.sheet.luminance_spent, memory));
    print_buffs(&draft->plan);
    plan_lines lines = plan_text_lines(&s.sheet, NULL);
    for (const plan_line *line = lines.items; line < lines.items + lines.count; line++) {
        const plan_value *value = &s.values[line->index];
        if (!value->usable) continue;
        if (line == lines.items || line->group != line[-1].group)
            printf("\n%-26s%6s%7s%7s\n", character_sheet_group_name(line->group), "Value", "Base", "Ranks");
        print_line("  %-24s%6u%7u%7u", line->name, value->value, value->base,
                   s.sheet.stats[line->index].ranks);
    }
    print_extras(&s.sheet, memory);
}

void plan_print_stages(const creation_rules *rules, const plan_review *review, arena *memory) {
    EACH (const reviewed_stage, stage, review->stages) {
        printf("\nAt level %u, leaving %s\n", stage->level, plan_text_left(stage, memory));
        EACH (const reviewed_step, step, stage->steps)
            print_line("  %-36s %s", plan_text_step(rules, step->step, memory), plan_text_cost(step, memory));
    }
}

// "240 S": a value, and whether the skill is specialised or trained.
static const char *compared_text(const valued_sheet *s, size_t index, arena *memory) {
    static const char marks[] = {[SKILL_INACTIVE] = ' ', ' ', 'T', 'S'};
    if (!s->values[index].usable) return "-  ";
    return arena_format(memory, "%u %c", s->values[index].value, marks[s->sheet.stats[index].training]);
}

static void print_pair(const char *label, const char *first, const char *second) {
    print_line("%-24s%18s  %18s", label, first, second);
}

void plan_print_comparison(const creation_rules *rules, const creation_draft drafts[2],
                           const char *const titles[2], uint32_t level, arena *memory) {
    valued_sheet a = sheet_at(rules, &drafts[0], &drafts[0].plan, level);
    valued_sheet b = sheet_at(rules, &drafts[1], &drafts[0].plan, level);
    print_pair(arena_format(memory, "Level %u", level), text_clipped(memory, titles[0], 18),
               text_clipped(memory, titles[1], 18));
    print_pair("Heritage", a.sheet.heritage->name, b.sheet.heritage->name);
    print_pair("Experience left", plan_text_signed(plan_sheet_xp_left(&a.sheet), memory),
               plan_text_signed(plan_sheet_xp_left(&b.sheet), memory));
    print_pair("Skill credits left", plan_text_signed(plan_sheet_credits_left(&a.sheet), memory),
               plan_text_signed(plan_sheet_credits_left(&b.sheet), memory));
    print_buffs(&drafts[0].plan);
    plan_lines lines = plan_text_lines(&a.sheet, &b.sheet);
    for (const plan_line *line = lines.items; line < lines.items + lines.count; line++) {
        if (line->group == SHEET_GROUP_UNUSABLE) continue;
        if (line == lines.items || line->group != line[-1].group)
            printf("\n%s\n", character_sheet_group_name(line->group));
        long long difference = (long long)b.values[line->index].value - a.values[line->index].value;
        print_line("  %-22s%20s%20s%s", line->name, compared_text(&a, line->index, memory),
                   compared_text(&b, line->index, memory),
                   difference ? arena_format(memory, "%+7lld", difference) : "");
    }
}

// Attributes and vitals are keyed as `arwic sheet --json` has them.
static void write_values(json_writer *json, const valued_sheet *s, size_t first, size_t end) {
    json_write_object(json, planner_stat_map(first));
    for (size_t i = first; i < end; i++) {
        const character_stat *stat = &s->sheet.stats[i];
        if (!s->values[i].usable) continue;
        bool is_skill = stat->kind == STAT_SKILL;
        json_write_row(json, is_skill ? plan_subject_name(s->sheet.rules, STEP_SKILL, stat->id)
                                      : planner_stat_key(i));
        json_write_integer(json, "value", s->values[i].value);
        json_write_integer(json, "base", s->values[i].base);
        json_write_integer(json, "ranks", stat->ranks);
        if (is_skill) json_write_text(json, "training", skill_level_text(stat->training));
        json_write_object_end(json);
    }
    json_write_object_end(json);
}

static void write_step(json_writer *json, const creation_rules *rules, const reviewed_step *step,
                       arena *memory) {
    json_write_row(json, NULL);
    json_write_integer(json, "level", step->step->level);
    json_write_text(json, "step", plan_text_step(rules, step->step, memory));
    json_write_integer(json, "xp", step->xp);
    json_write_integer(json, "credits", step->credits);
    json_write_integer(json, "luminance", step->luminance);
    if (step->affordable_at)
        json_write_integer(json, "affordable_at", step->affordable_at);
    else if (step->credits)
        json_write_null(json, "affordable_at");
    json_write_object_end(json);
}

void plan_print_json(json_writer *json, const creation_rules *rules, const creation_draft *draft,
                     uint32_t level, arena *memory) {
    valued_sheet s = sheet_at(rules, draft, &draft->plan, level);
    plan_review review = plan_review_of(rules, draft, memory);
    json_write_text(json, "name", name_finish(draft->name).text);
    json_write_integer(json, "level", level);
    json_write_integer(json, "xp", plan_xp_at(rules, level));
    json_write_integer(json, "unspent_xp", plan_sheet_xp_left(&s.sheet));
    json_write_integer(json, "skill_credits", plan_sheet_credits_left(&s.sheet));
    json_write_integer(json, "luminance_spent", s.sheet.luminance_spent);
    write_values(json, &s, 0, ATTRIBUTE_COUNT);
    write_values(json, &s, ATTRIBUTE_COUNT, PLAN_FIRST_SKILL);
    write_values(json, &s, PLAN_FIRST_SKILL, PLAN_STATS);
    json_write_array(json, "steps");
    EACH (const reviewed_stage, stage, review.stages)
        EACH (const reviewed_step, step, stage->steps) write_step(json, rules, step, memory);
    json_write_array_end(json);
    json_write_array(json, "warnings");
    EACH (const char *, warning, review.warnings) json_write_text(json, NULL, *warning);
    json_write_array_end(json);
}
