// The Plan view around its lists: the tools, the level, what is left to spend, and the buffs.
#include "uiproc/screens/plan.h"

#include <stdlib.h>

#include "common/rules/creation_skills.h"
#include "common/rules/experience.h"
#include "uiproc/screens/controllers.h"
#include "uiproc/screens/creation.h"
#include "uiproc/skin/theme.h"

static void run_tools(frame *f, element *root) {
    creation_run_history(f, frame_find(f, root, PLAN_UNDO), frame_find(f, root, PLAN_REDO));
    if (present_pressed(f, frame_find(f, root, PLAN_SAVE), 'S', MODIFIER_CONTROL))
        frame_send(f, command_of(save_build, 0));
    if (present_pressed(f, frame_find(f, root, PLAN_EXPORT), 'E', MODIFIER_CONTROL))
        frame_send(f, command_of(save_build, .for_planner = true));
    if (present_pressed(f, frame_find(f, root, PLAN_DONE), KEY_ESCAPE, 0) ||
        frame_take_key(f, 'P', MODIFIER_CONTROL))
        frame_send(f, command_of(show_plan, .open = false));
}

// The level.

void plan_go_to_level(const plan_context *c, uint32_t level) {
    uint32_t top = plan_top_level(&c->rules);
    if (level < 1) level = 1;
    if (level > top) level = top;
    if (level != c->screen->level) frame_send(c->f, command_of(set_plan_level, .level = level));
    c->screen->level = level;
}

// From 0 to 1.
static double position_of(uint32_t level, uint32_t top) { return top > 1 ? (level - 1.0) / (top - 1.0) : 0; }

typedef struct {
    const plan_review *review;
    uint32_t level, top;
} stage_marks;

// A dot under the slider for each stage.
static void paint_marks(draw_list *list, rect area, font_library *fonts, const void *data) {
    (void)fonts;
    const stage_marks *marks = data;
    const float inset = SPACE_S, radius = 3; // the knob's centre stops that far short of the ends
    EACH (const reviewed_stage, stage, marks->review->stages) {
        float x = area.x + inset + (area.w - 2 * inset) * (float)position_of(stage->level, marks->top);
        color reached = stage->level <= marks->level ? COLOR_GOLD : COLOR_FAINT;
        draw_circle(list, (point){x, area.y + radius + 1}, radius,
                    (box_style){.fill = stage->sound ? reached : COLOR_BAD});
    }
}

static void run_stage_buttons(const plan_context *c, element *root) {
    uint32_t level = c->screen->level, earlier = 1, later = 0;
    EACH (const reviewed_stage, stage, c->screen->review.stages) {
        if (stage->level < level) earlier = stage->level;
        if (stage->level > level && !later) later = stage->level;
    }
    element *back = frame_find(c->f, root, PLAN_EARLIER), *on = frame_find(c->f, root, PLAN_LATER);
    widget_set_enabled(back, level > 1);
    widget_set_enabled(on, later);
    if (present_pressed(c->f, back, KEY_LEFT, MODIFIER_ALT)) plan_go_to_level(c, earlier);
    if (present_pressed(c->f, on, KEY_RIGHT, MODIFIER_ALT) && later) plan_go_to_level(c, later);
}

// The level is shown as it is typed, and the entry is put right once it loses the focus.
static void run_level(const plan_context *c, element *root) {
    frame *f = c->f;
    element *slider = frame_find(f, root, PLAN_SLIDER), *entry = frame_find(f, root, PLAN_LEVEL);
    uint32_t top = plan_top_level(&c->rules);
    if (f->settled || f->opened) c->screen->level = c->view->level < top ? c->view->level : top;
    if (frame_take_key(f, 'L', MODIFIER_CONTROL)) widget_give_focus(entry);
    widget_set_entry_rules(entry, (entry_rules){.accepts = widget_is_digit, .max_characters = 4});
    if (widget_edited(entry)) plan_go_to_level(c, (uint32_t)strtoul(widget_text(entry), NULL, 10));
    if (widget_submitted(entry))
        widget_give_focus(frame_find(f, root, c->view->extras ? PLAN_EXTRAS_LIST : PLAN_STATS_LIST));
    if (widget_slid(slider)) plan_go_to_level(c, 1 + (uint32_t)lround(widget_value(slider) * (top - 1)));
    run_stage_buttons(c, root);

    uint32_t level = c->screen->level;
    widget_set_step(slider, position_of(2, top));
    widget_set_value(slider, position_of(level, top));
    if (!widget_has_focus(entry)) widget_set_textf(entry, "%u", level);
    stage_marks *marks = arena_take(f->memory, 1, sizeof *marks);
    *marks = (stage_marks){&c->screen->review, level, top};
    widget_set_painter(frame_find(f, root, PLAN_MARKS), paint_marks, marks);
}

static void show_left(const plan_context *c, element *number, int64_t left) {
    widget_set_text(number, plan_text_signed(left, c->f->memory));
    widget_set_state(number, left < 0 ? TONE_BAD : 0);
}

static void show_counters(const plan_context *c, element *root) {
    frame *f = c->f;
    show_left(c, frame_find(f, root, PLAN_XP_LEFT), plan_sheet_xp_left(&c->sheet));
    show_left(c, frame_find(f, root, PLAN_CREDITS_LEFT), plan_sheet_credits_left(&c->sheet));
    widget_set_textf(frame_find(f, root, PLAN_XP_NOTE), "of %s",
                     plan_text_signed(plan_xp_at(&c->rules, c->sheet.level), f->memory));
    uint32_t next = experience_level_progress(c->rules.xp, c->sheet.level, 0).credit_level;
    widget_set_text(frame_find(f, root, PLAN_CREDITS_NOTE),
                    next ? arena_format(f->memory, "next at level %u", next) : "no more by level");
}

// Returns the strength that the player has asked for.
static uint32_t run_strength(frame *f, element *stepper, const char *text, uint32_t strength, uint32_t most) {
    widget_set_text(frame_find(f, stepper, PLAN_AMOUNT), text);
    widget_set_state(frame_find(f, stepper, PLAN_AMOUNT), strength ? 0 : TONE_QUIET);
    if (widget_clicked(frame_find(f, stepper, PLAN_LESS)) && strength > 0) return strength - 1;
    return widget_clicked(frame_find(f, stepper, PLAN_MORE)) && strength < most ? strength + 1 : strength;
}

static void run_buffs(const plan_context *c, element *root) {
    frame *f = c->f;
    const build_plan *plan = &c->draft->plan;
    uint32_t buffs = run_strength(f, frame_find(f, root, PLAN_BUFFS), plan_text_buffs(plan->buffs),
                                  plan->buffs, PLAN_BUFFS_MAX);
    uint32_t cantrips = run_strength(f, frame_find(f, root, PLAN_CANTRIPS),
                                     PLAN_CANTRIP_NAMES[plan->cantrips], plan->cantrips, PLAN_CANTRIPS_MAX);
    if (buffs != plan->buffs || cantrips != plan->cantrips)
        frame_send(f, command_of(set_plan_buffs, .buffs = buffs, .cantrips = cantrips));
}

// Each tab shows a list, and gives it the keyboard once the state has it showing.
static void run_tabs(const plan_context *c, element *root) {
    static const uint32_t tabs[] = {PLAN_SHOW_SHEET, PLAN_SHOW_EXTRAS, PLAN_SHOW_STAGES, PLAN_SHOW_BUILDS};
    static const uint32_t lists[] = {PLAN_STATS_LIST, PLAN_EXTRAS_LIST, PLAN_STAGES, PLAN_BUILDS};
    const bool showing[] = {!c->view->extras, c->view->extras, !c->view->choosing, c->view->choosing};
    for (int i = 0; i < (int)COUNT_OF(tabs); i++) {
        element *tab = frame_find(c->f, root, tabs[i]), *list = frame_find(c->f, root, lists[i]);
        widget_set_selected(tab, showing[i]);
        widget_set_visible(list, showing[i]);
        if (present_pressed(c->f, tab, '1' + i, MODIFIER_ALT)) {
            frame_send(c->f, command_of(view_plan, .extras = i < 2 ? i == 1 : c->view->extras,
                                        .choosing = i < 2 ? c->view->choosing : i == 3));
            c->screen->focus_due = lists[i];
        }
        if (c->screen->focus_due != lists[i] || !showing[i]) continue;
        widget_give_focus(list);
        c->screen->focus_due = 0;
    }
}

static const char *keys_text(frame *f, element *root) {
    if (widget_has_focus(frame_find(f, root, PLAN_STATS_LIST)))
        return "Left, Right: ranks (Shift for 10)   ·   M: as many as are affordable   ·   T: train or "
               "specialize (Shift to take back)   ·   Ctrl+L: level";
    if (widget_has_focus(frame_find(f, root, PLAN_EXTRAS_LIST)))
        return "Left, Right: uses   ·   Ctrl+L: level";
    if (widget_has_focus(frame_find(f, root, PLAN_STAGES)))
        return "Left, Right: move the step by a level (Shift for 10)   ·   Delete: remove it";
    return "Choose a level, then add what the character is to have by then. Alt+1 to Alt+4 go to the lists.";
}

static void update_review(const plan_context *c) {
    plan_screen_data *screen = c->screen;
    uint64_t version = c->f->state->versions[PART_creation];
    if (!c->f->opened && screen->reviewed_version == version) return;
    arena_reset(&screen->review_memory);
    creation_draft draft = *c->draft;
    plan_keep(&draft.plan, &screen->review_memory);
    screen->review = plan_review_of(&c->rules, &draft, &screen->review_memory);
    screen->reviewed_version = version;
}

static void run(frame *f, element *root, void *data) {
    plan_context c = {
        .f = f, .screen = data, .draft = &f->state->creation->draft, .view = f->state->plan_view};
    element *subject = frame_find(f, root, PLAN_SUBJECT);
    failure why;
    run_tools(f, root);
    if (!creation_load_rules(f, &c.rules, &why) || !plan_require_tables(&c.rules, &why)) {
        widget_set_text(subject, why.text);
        return;
    }
    character_name name = name_finish(c.draft->name);
    widget_set_textf(subject, "%s%s%s %s", name.text, *name.text ? "  ·  " : "",
                     draft_heritage(&c.rules, c.draft)->name, draft_profession_name(&c.rules, c.draft));
    if (f->opened) widget_give_focus(frame_find(f, root, PLAN_SLIDER));
    update_review(&c);
    run_tabs(&c, root);
    run_level(&c, root);
    c.sheet = plan_sheet_at(&c.rules, c.draft, c.screen->level);
    show_counters(&c, root);
    run_buffs(&c, root);
    if (c.view->extras)
        plan_run_extras(&c, frame_find(f, root, PLAN_EXTRAS_LIST));
    else
        plan_run_stats(&c, frame_find(f, root, PLAN_STATS_LIST));
    plan_run_side(&c, root);
    widget_set_text(frame_find(f, root, PLAN_KEYS), keys_text(f, root));
}

static void release(void *data) {
    plan_screen_data *screen = data;
    saved_builds_release(&screen->builds);
    arena_free(&screen->review_memory);
}

const controller plan_controller = {.size = sizeof(plan_screen_data), .run = run, .release = release};
