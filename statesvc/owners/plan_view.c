// Owns what the Plan view shows. The edits that it makes to the draft are creation_edits.c's.
#include "common/rules/plan.h"
#include "statesvc/owners/creation_state.h"

// It opens on the last stage, or where it was left.
static void show(machine *m, const creation_rules *rules, bool open) {
    const creation_draft *draft = &m->state->creation->draft;
    failure why;
    if (open && !plan_require_tables(rules, &why)) {
        entry_refuse(m, REFUSAL_NO_DATA, "%s", why.text);
        return;
    }
    uint32_t level = m->state->plan_view->level ? m->state->plan_view->level : plan_last_level(&draft->plan);
    STATE_EDIT(m->state, plan_view, next.open = open, next.level = level);
}

static void set_level(machine *m, const creation_rules *rules, uint32_t level) {
    if (level < 1 || level > plan_top_level(rules))
        entry_refuse(m, REFUSAL_INVALID, "levels go from 1 to %u", plan_top_level(rules));
    else
        STATE_EDIT(m->state, plan_view, next.level = level);
}

static void compare(machine *m, const creation_rules *rules, const compare_build_command *given) {
    failure why;
    if (!*given->title)
        STATE_EDIT(m->state, plan_view, next.compared = "", next.other = (creation_draft){0});
    else if (draft_check(rules, &given->draft, &why))
        STATE_EDIT(m->state, plan_view, next.compared = given->title, next.other = given->draft,
                   next.extras = false);
    else
        entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
}

static void apply(machine *m, const message *entry) {
    creation_rules rules;
    switch (entry->type) {
    case COMMAND_show_plan:
        if (creation_state_require_draft(m, &rules)) show(m, &rules, entry->show_plan->open);
        break;
    case COMMAND_view_plan:
        if (creation_state_require_draft(m, &rules))
            STATE_EDIT(m->state, plan_view, next.extras = entry->view_plan->extras,
                       next.choosing = entry->view_plan->choosing);
        break;
    case COMMAND_set_plan_level:
        if (creation_state_require_draft(m, &rules)) set_level(m, &rules, entry->set_plan_level->level);
        break;
    case COMMAND_compare_build:
        if (creation_state_require_draft(m, &rules)) compare(m, &rules, entry->compare_build);
        break;
    case COMMAND_load_draft:
    case COMMAND_begin_creation: state_clear(m->state, PART_plan_view); break;
    default: break;
    }
}

static void reset(machine *m) { state_clear(m->state, PART_plan_view); }

const owner plan_view_owner = {.apply = apply, .reset = reset};
