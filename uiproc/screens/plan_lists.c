// The Plan view's two main lists: the sheet and the extras, each edited at the level shown.
#include "common/rules/creation_check.h"
#include "common/rules/creation_skills.h"
#include "common/rules/experience.h"
#include "uiproc/screens/plan.h"

enum { MANY = 10 };

plan_rows plan_rows_new(frame *f, size_t most) {
    return (plan_rows){arena_take(f->memory, most + 1, 1), arena_take(f->memory, most + 1, sizeof(size_t))};
}

void plan_rows_add(plan_rows *rows, uint8_t template, size_t subject) {
    rows->templates[rows->count] = template;
    rows->subjects[rows->count] = subject;
    rows->count++;
}

bool plan_rows_run(element *list, const plan_rows *rows, size_t *selected) {
    size_t row;
    widget_set_heading_template(list, PLAN_HEADING_TEMPLATE);
    widget_set_rows(list, rows->count, rows->templates);
    bool picked = widget_picked_row(list, &row) && rows->templates[row] == PLAN_ITEM_TEMPLATE;
    if (picked) *selected = rows->subjects[row];
    for (row = 0; row < rows->count; row++)
        if (rows->templates[row] == PLAN_ITEM_TEMPLATE && rows->subjects[row] == *selected) break;
    widget_set_selected_row(list, row < rows->count ? row : NO_ROW);
    return picked;
}

int32_t plan_take_arrows(frame *f) {
    if (frame_take_key(f, KEY_RIGHT, 0)) return 1;
    if (frame_take_key(f, KEY_LEFT, 0)) return -1;
    if (frame_take_key(f, KEY_RIGHT, MODIFIER_SHIFT)) return MANY;
    return frame_take_key(f, KEY_LEFT, MODIFIER_SHIFT) ? -MANY : 0;
}

static plan_step subject_of(const plan_context *c, step_kind kind, uint32_t id) {
    return (plan_step){.level = c->sheet.level, .kind = kind, .id = id};
}

static bool is_planned_here(const plan_context *c, plan_step subject) {
    return plan_find(&c->draft->plan, &subject);
}

// A key that is held at either end would otherwise be refused again and again.
static void adjust(const plan_context *c, plan_step subject, int32_t by, bool can_rise) {
    if ((by > 0 && can_rise) || (by < 0 && is_planned_here(c, subject)))
        frame_send(c->f, command_of(adjust_plan, .step = subject, .by = by));
}

// The amount is gold where this level's stage sets it.
static void run_stepper(const plan_context *c, element *row, plan_step subject, bool shown, bool can_rise) {
    element *less = frame_find(c->f, row, PLAN_LESS), *more = frame_find(c->f, row, PLAN_MORE);
    element *amount = frame_find(c->f, row, PLAN_AMOUNT);
    uint32_t held = plan_sheet_amount(&c->sheet, subject.kind, subject.id);
    bool here = is_planned_here(c, subject);
    widget_set_text(amount, shown ? arena_format(c->f->memory, "%u", held) : "");
    widget_set_state(amount, here ? TONE_BUSY : held ? 0 : TONE_QUIET);
    widget_set_visible(less, here);
    widget_set_visible(more, can_rise);
    adjust(c, subject, widget_clicked(more) - widget_clicked(less), can_rise);
}

// The sheet.

typedef struct {
    plan_sheet sheet;
    plan_value values[PLAN_STATS];
} compared_sheet;

// What the next level of training would cost, or NULL if there is none.
static const char *training_offer(const plan_context *c, const character_stat *stat) {
    if (stat->kind != STAT_SKILL || stat->training == SKILL_SPECIALIZED) return NULL;
    const dat_skill *skill = creation_skill(&c->rules, stat->id);
    if (stat->training < SKILL_TRAINED)
        return skill->trained_cost < SKILL_COST_NEVER
                   ? arena_format(c->f->memory, "Train · %d", skill->trained_cost)
                   : NULL;
    if (plan_essence_for(skill) != NO_EXTRA) return "Augment";
    if (skill->specialized_cost >= SKILL_COST_NEVER) return NULL;
    return arena_format(c->f->memory, "Specialize · %lld",
                        (long long)skill->specialized_cost - skill->trained_cost);
}

// When the next level of training could be afforded, after all that is planned so far.
static const char *training_outlook(const plan_context *c, const character_stat *stat) {
    plan_sheet after = c->sheet;
    plan_step step = {after.level, STEP_TRAINING, stat->id,
                      stat->training < SKILL_TRAINED ? SKILL_TRAINED : SKILL_SPECIALIZED};
    failure why;
    if (!plan_sheet_take(&after, &step, &why)) return present_sentence(c->f, why.text);
    if (after.xp_spent > c->sheet.xp_spent)
        return arena_format(c->f->memory, "Specialize it for %s XP",
                            plan_text_signed(after.xp_spent - c->sheet.xp_spent, c->f->memory));
    uint32_t level = plan_level_with_credits(&c->rules, &c->draft->plan, after.credits_spent);
    return level ? arena_format(c->f->memory, "The credits are there from level %u", level)
                 : "No level has the credits for it";
}

static void fill(const plan_context *c, plan_step subject) {
    frame_send(c->f, command_of(adjust_plan, .step = subject, .fill = true));
}

static void run_stat_controls(const plan_context *c, element *row, const character_stat *stat,
                              bool selected) {
    element *train = frame_find(c->f, row, PLAN_TRAIN), *most = frame_find(c->f, row, PLAN_FILL);
    plan_step ranks = subject_of(c, plan_ranks_kind(stat->kind), stat->id);
    bool can_rise = experience_ranks_left(c->rules.xp, stat) > 0;
    const char *offer = training_offer(c, stat);
    widget_set_visible(train, offer);
    widget_set_text(train, offer ? offer : "");
    if (offer && widget_is_hovered(train)) widget_set_tooltip(train, training_outlook(c, stat));
    if (widget_clicked(train)) adjust(c, subject_of(c, STEP_TRAINING, stat->id), 1, offer);
    run_stepper(c, row, ranks, experience_rank_totals(c->rules.xp, stat).count, can_rise);
    widget_set_visible(most, can_rise && selected);
    if (widget_clicked(most)) fill(c, ranks);
}

static void take_stat_keys(const plan_context *c, const character_stat *stat) {
    plan_step ranks = subject_of(c, plan_ranks_kind(stat->kind), stat->id);
    bool can_rise = experience_ranks_left(c->rules.xp, stat) > 0;
    adjust(c, ranks, plan_take_arrows(c->f), can_rise);
    if (can_rise && frame_take_key(c->f, 'M', 0)) fill(c, ranks);
    if (stat->kind != STAT_SKILL) return;
    plan_step training = subject_of(c, STEP_TRAINING, stat->id);
    if (frame_take_key(c->f, 'T', 0)) adjust(c, training, 1, training_offer(c, stat));
    if (frame_take_key(c->f, 'T', MODIFIER_SHIFT)) adjust(c, training, -1, false);
}

static void show_number(element *label, bool usable, uint32_t number) {
    if (usable)
        widget_set_textf(label, "%u", number);
    else
        widget_set_text(label, "–");
}

// The difference is the draft's lead over the other.
static void show_values(frame *f, element *row, const plan_value *ours, const plan_value *theirs) {
    element *base = frame_find(f, row, PLAN_BASE), *value = frame_find(f, row, PLAN_VALUE);
    element *other = frame_find(f, row, PLAN_OTHER), *difference = frame_find(f, row, PLAN_DIFFERENCE);
    show_number(base, ours->usable, ours->base);
    show_number(value, ours->usable, ours->value);
    widget_set_state(value, ours->usable ? 0 : TONE_QUIET);
    widget_set_visible(base, !theirs);
    widget_set_visible(other, theirs);
    widget_set_visible(difference, theirs);
    if (!theirs) return;
    long long lead = (long long)ours->value - theirs->value;
    show_number(other, theirs->usable, theirs->value);
    widget_set_state(other, theirs->usable ? TONE_WAITING : TONE_QUIET);
    widget_set_text(difference, lead ? arena_format(f->memory, "%+lld", lead) : "");
    widget_set_state(difference, lead > 0 ? TONE_GOOD : TONE_BAD);
}

static void show_stat_heading(const plan_context *c, element *row, sheet_group group, bool comparing) {
    widget_set_text(frame_find(c->f, row, ITEM_NAME), character_sheet_group_name(group));
    widget_set_visible(frame_find(c->f, row, PLAN_BASE), !comparing);
    widget_set_visible(frame_find(c->f, row, PLAN_DIFFERENCE), comparing);
    present_text_or_hide(frame_find(c->f, row, PLAN_OTHER), comparing ? c->view->compared : "");
}

// NULL when there is none.
static const compared_sheet *other_sheet(const plan_context *c) {
    if (!*c->view->compared || !draft_check(&c->rules, &c->view->other, NULL)) return NULL;
    compared_sheet *other = arena_take(c->f->memory, 1, sizeof *other);
    other->sheet = plan_sheet_at(&c->rules, &c->view->other, c->sheet.level);
    plan_sheet_values(&other->sheet, &c->draft->plan, other->values);
    return other;
}

void plan_run_stats(const plan_context *c, element *list) {
    const compared_sheet *other = other_sheet(c);
    plan_value values[PLAN_STATS];
    plan_sheet_values(&c->sheet, &c->draft->plan, values);
    plan_lines lines = plan_text_lines(&c->sheet, NULL);
    plan_rows rows = plan_rows_new(c->f, 2 * lines.count);
    for (const plan_line *line = lines.items; line < lines.items + lines.count; line++) {
        if (line == lines.items || line->group != line[-1].group)
            plan_rows_add(&rows, PLAN_HEADING_TEMPLATE, line->group);
        plan_rows_add(&rows, PLAN_ITEM_TEMPLATE, line->index);
    }
    plan_rows_run(list, &rows, &c->screen->stat);
    EACH_ROW(row, list) {
        size_t subject = rows.subjects[widget_row_index(row)];
        if (rows.templates[widget_row_index(row)] == PLAN_HEADING_TEMPLATE) {
            show_stat_heading(c, row, subject, other);
            continue;
        }
        const character_stat *stat = &c->sheet.stats[subject];
        widget_set_text(frame_find(c->f, row, ITEM_NAME),
                        plan_subject_name(&c->rules, plan_ranks_kind(stat->kind), stat->id));
        show_values(c->f, row, &values[subject], other ? &other->values[subject] : NULL);
        run_stat_controls(c, row, stat, subject == c->screen->stat);
    }
    if (widget_has_focus(list)) take_stat_keys(c, &c->sheet.stats[c->screen->stat]);
}

// The extras.

static bool has_uses_left(const plan_context *c, uint32_t id) {
    return c->sheet.extras[id] < PLAN_EXTRAS[id].most;
}

static const char *price_text(const plan_context *c, uint32_t id) {
    uint32_t uses = c->sheet.extras[id];
    uint64_t cost = has_uses_left(c, id) ? plan_extras_cost(id, uses, uses + 1) : 0;
    if (!cost) return plan_extras_at_start(id, c->sheet.heritage->id) ? "By heritage" : "";
    return arena_format(c->f->memory, "%s %s", plan_text_signed((int64_t)cost, c->f->memory),
                        PLAN_EXTRAS[id].group == EXTRA_AURA ? "lum." : "XP");
}

static void show_extra_heading(const plan_context *c, element *row, extra_group group) {
    bool has_total = group == EXTRA_AURA && c->sheet.luminance_spent;
    widget_set_text(frame_find(c->f, row, ITEM_NAME), plan_text_extra_group(group));
    widget_set_text(frame_find(c->f, row, ITEM_NOTE),
                    has_total ? arena_format(c->f->memory, "%s luminance spent",
                                             plan_text_signed(c->sheet.luminance_spent, c->f->memory))
                              : "");
}

void plan_run_extras(const plan_context *c, element *list) {
    plan_rows rows = plan_rows_new(c->f, PLAN_EXTRA_COUNT + EXTRA_GROUPS);
    for (extra_group group = 0; group < EXTRA_GROUPS; group++) {
        plan_rows_add(&rows, PLAN_HEADING_TEMPLATE, group);
        for (uint32_t id = 0; id < PLAN_EXTRA_COUNT; id++)
            if (PLAN_EXTRAS[id].group == group) plan_rows_add(&rows, PLAN_ITEM_TEMPLATE, id);
    }
    plan_rows_run(list, &rows, &c->screen->extra);
    EACH_ROW(row, list) {
        uint32_t id = (uint32_t)rows.subjects[widget_row_index(row)];
        if (rows.templates[widget_row_index(row)] == PLAN_HEADING_TEMPLATE) {
            show_extra_heading(c, row, id);
            continue;
        }
        widget_set_text(frame_find(c->f, row, ITEM_NAME), PLAN_EXTRAS[id].name);
        widget_set_text(frame_find(c->f, row, ITEM_NOTE),
                        plan_text_extra_effect(&c->rules, id, c->f->memory));
        widget_set_text(frame_find(c->f, row, PLAN_PRICE), price_text(c, id));
        run_stepper(c, row, subject_of(c, STEP_EXTRA, id), true, has_uses_left(c, id));
    }
    uint32_t selected = (uint32_t)c->screen->extra;
    if (widget_has_focus(list))
        adjust(c, subject_of(c, STEP_EXTRA, selected), plan_take_arrows(c->f), has_uses_left(c, selected));
}
