// Owns the commands that change the draft, and the history that takes them back.
#include "common/rules/creation_text.h"
#include "common/rules/plan_edit.h"
#include "statesvc/owners/creation_state.h"
#include "statesvc/owners/dialog.h"

// Goes to the page where the edit in question was made, so that the player sees what changed.
static void undo_or_redo(machine *m, bool back) {
    creation_rules rules;
    if (!creation_state_require_draft(m, &rules)) return;
    uint32_t at = m->state->creation->step;
    const draft_step *target = state_find(m->state, PART_history, back ? at - 1 : at + 1);
    const draft_step *edit = back ? state_find(m->state, PART_history, at) : target;
    if (!target || !edit || !draft_check(&rules, &target->draft, NULL))
        entry_refuse(m, REFUSAL_NOT_FOUND, "there is nothing to %s", back ? "undo" : "redo");
    else
        creation_state_show_step(
            m, &rules, &(draft_step){.number = target->number, .page = edit->page, .draft = target->draft},
            GESTURE_NONE);
}

// One command's work on a copy of the draft.
typedef struct {
    machine *m;
    creation_rules rules;
    creation_draft draft;
    rng random;
    uint32_t gesture;
    failure why;
} edit;

typedef bool editor(edit *e, const message *entry);

static bool set_heritage(edit *e, const message *entry) {
    return draft_set_heritage(&e->rules, &e->draft, entry->set_heritage->heritage, &e->random, &e->why);
}

static bool set_gender(edit *e, const message *entry) {
    return draft_set_gender(&e->rules, &e->draft, entry->set_gender->gender, &e->why);
}

static bool set_profession(edit *e, const message *entry) {
    return draft_set_profession(&e->rules, &e->draft, entry->set_profession->profession, &e->why);
}

static bool set_attribute(edit *e, const message *entry) {
    const set_attribute_command *command = entry->set_attribute;
    draft_set_attribute(&e->rules, &e->draft, command->attribute, command->value);
    e->gesture = GESTURE_ATTRIBUTE + command->attribute;
    return true;
}

static bool lock_attribute(edit *e, const message *entry) {
    draft_lock_attribute(&e->draft, entry->lock_attribute->attribute, entry->lock_attribute->locked);
    return true;
}

static bool set_skill(edit *e, const message *entry) {
    const set_skill_command *command = entry->set_skill;
    if (!draft_set_skill(&e->rules, &e->draft, command->id, command->level, &e->why)) return false;
    STATE_EDIT(e->m->state, creation, next.skill = command->id);
    return true;
}

static bool step_spin(edit *e, const message *entry) {
    const step_spin_command *command = entry->step_spin;
    if (!creation_state_require_spin(e->m, &e->rules, command->spin) ||
        !draft_step_style(&e->rules, &e->draft, command->spin, command->back, &e->why))
        return false;
    creation_state_select_spin(e->m, command->spin);
    return true;
}

static bool pick_color(edit *e, const message *entry) {
    return creation_state_require_spin(e->m, &e->rules, entry->pick_color->spin) &&
           draft_set_color(&e->rules, &e->draft, entry->pick_color->spin, entry->pick_color->position,
                           &e->why);
}

static bool set_shade(edit *e, const message *entry) {
    e->gesture = GESTURE_SHADE + entry->set_shade->spin;
    return creation_state_require_spin(e->m, &e->rules, entry->set_shade->spin) &&
           draft_set_shade(&e->draft, entry->set_shade->spin, entry->set_shade->shade, &e->why);
}

static bool set_town(edit *e, const message *entry) {
    return draft_set_town(&e->rules, &e->draft, entry->set_town->start_area, &e->why);
}

static bool set_name(edit *e, const message *entry) {
    if (!draft_set_name(&e->draft, entry->set_name->name, &e->why)) return false;
    if (entry->set_name->overflowed)
        dialog_open(e->m, DIALOG_MESSAGE, creation_phrase_text(e->rules.data, PHRASE_NAME_TOO_LONG), 0);
    e->gesture = GESTURE_NAME;
    return true;
}

static bool adjust_plan(edit *e, const message *entry) {
    const adjust_plan_command *command = entry->adjust_plan;
    const plan_step *step = &command->step;
    if (command->fill) return plan_edit_fill(&e->rules, &e->draft, *step, &e->m->scratch, &e->why);
    if (plan_step_is_ranks(step))
        e->gesture = GESTURE_PLAN + (step->level << 16 | step->kind << 8 | step->id);
    return plan_edit_adjust(&e->rules, &e->draft, *step, command->by, &e->m->scratch, &e->why);
}

static bool move_plan_step(edit *e, const message *entry) {
    const move_plan_step_command *command = entry->move_plan_step;
    return plan_edit_move(&e->rules, &e->draft, command->step, command->level, &e->m->scratch, &e->why);
}

static bool set_plan_buffs(edit *e, const message *entry) {
    e->draft.plan.buffs = entry->set_plan_buffs->buffs;
    e->draft.plan.cantrips = entry->set_plan_buffs->cantrips;
    e->gesture = GESTURE_PLAN;
    return plan_check(&e->rules, &e->draft.plan, &e->why);
}

static bool load_draft(edit *e, const message *entry) {
    e->draft = entry->load_draft->draft;
    if (!draft_check(&e->rules, &e->draft, &e->why)) return false;
    STATE_EDIT(e->m->state, creation, next.builds_open = false, next.page = PAGE_SUMMARY);
    if (*entry->load_draft->notes) dialog_open(e->m, DIALOG_MESSAGE, entry->load_draft->notes, 0);
    return true;
}

static bool randomize(edit *e, const message *entry) {
    const creation_state *creation = e->m->state->creation;
    if (creation->page == PAGE_SUMMARY && !entry->randomize->confirmed)
        dialog_open(e->m, DIALOG_RANDOMIZE, creation_phrase_text(e->rules.data, PHRASE_RANDOMIZE_WARNING), 0);
    else
        draft_roll_page(&e->rules, &e->draft, creation->page, creation->spin, &e->random);
    return true;
}

static bool randomize_whole(edit *e, const message *entry) {
    (void)entry;
    e->draft = draft_roll(&e->rules, 0, &e->random);
    return true;
}

static editor *editor_for(const machine *m, message_type type) {
    switch (type) {
    case COMMAND_set_heritage: return set_heritage;
    case COMMAND_set_gender: return set_gender;
    case COMMAND_set_profession: return set_profession;
    case COMMAND_set_attribute: return set_attribute;
    case COMMAND_lock_attribute: return lock_attribute;
    case COMMAND_set_skill: return set_skill;
    case COMMAND_step_spin: return step_spin;
    case COMMAND_pick_color: return pick_color;
    case COMMAND_set_shade: return set_shade;
    case COMMAND_set_town: return set_town;
    case COMMAND_set_name: return set_name;
    case COMMAND_adjust_plan: return adjust_plan;
    case COMMAND_move_plan_step: return move_plan_step;
    case COMMAND_set_plan_buffs: return set_plan_buffs;
    case COMMAND_load_draft: return load_draft;
    case COMMAND_randomize: return randomize;
    case COMMAND_close_dialog: return dialog_accepted(m, DIALOG_RANDOMIZE) ? randomize_whole : NULL;
    default: return NULL;
    }
}

static void apply(machine *m, const message *entry) {
    if (entry->type == COMMAND_undo || entry->type == COMMAND_redo)
        undo_or_redo(m, entry->type == COMMAND_undo);
    editor *change = editor_for(m, entry->type);
    if (!change) return;
    edit e = {.m = m, .draft = m->state->creation->draft, .random = {entry->seed}};
    if (!creation_state_require_draft(m, &e.rules)) return;
    if (change(&e, entry))
        creation_state_commit_draft(m, &e.rules, &e.draft, e.gesture);
    else if (!m->refused)
        entry_refuse(m, REFUSAL_INVALID, "%s", e.why.text);
}

const owner creation_edits_owner = {.apply = apply};
