// Owns the creation screen: opening and leaving it, its pages, and what is selected on them.
#include "common/base/text.h"
#include "common/rules/creation_text.h"
#include "statesvc/owners/connection.h"
#include "statesvc/owners/creation_state.h"
#include "statesvc/owners/dialog.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/require.h"
#include "statesvc/owners/roster.h"

static void begin(machine *m, const begin_creation_command *command) {
    creation_rules rules;
    if (!require_phase(m, PHASE_SELECT) || !require_no_pending(m) ||
        !creation_state_require_rules(m, &rules) || !roster_require_free_slot(m))
        return;
    if (!command->fresh && creation_state_has_draft(m, &rules)) {
        STATE_EDIT(m->state, creation, next.status = "Your unfinished character is as you left it.");
    } else {
        creation_draft draft = draft_roll(&rules, 0, &(rng){m->entry->seed});
        creation_state_start_draft(m, &draft);
    }
    connection_clear_error(m);
    phase_advance(m, ON_CREATION_OPENED);
}

static void leave(machine *m, bool confirmed) {
    if (!require_phase(m, PHASE_CREATE) || !require_no_pending(m)) return;
    if (!confirmed) {
        dialog_open(m, DIALOG_EXIT_CREATION,
                    creation_phrase_text(entry_game_data(m, NULL), PHRASE_EXIT_WARNING), 0);
        return;
    }
    creation_state_discard_draft(m);
    connection_clear_error(m);
    phase_advance(m, ON_CREATION_CLOSED);
}

static void offer(machine *m, const offer_draft_command *command) {
    creation_rules rules;
    failure why;
    if (*command->problem)
        dialog_raise_toast(m, true, "%s", command->problem);
    else if (!require_phase(m, PHASE_SELECT) || !creation_state_require_rules(m, &rules))
        return;
    else if (!draft_check(&rules, &command->draft, &why))
        entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
    else if (command->replace || !creation_state_has_draft(m, &rules))
        creation_state_start_draft(m, &command->draft);
}

static void show_page(machine *m, creation_page wanted) {
    const creation_state *creation = m->state->creation;
    creation_page page = creation_page_reached(creation->draft.appearance.heritage, creation->page, wanted);
    STATE_EDIT(m->state, creation, next.page = page, next.gesture = 0, next.turn = TURN_NONE);
}

static void turn_page(machine *m, bool back) {
    creation_page page = m->state->creation->page;
    if (back && page == PAGE_HERITAGE)
        leave(m, false);
    else if (back)
        show_page(m, page - 1);
    else if (page < PAGE_SUMMARY)
        show_page(m, page + 1);
}

static void select_skill(machine *m, const creation_rules *rules, uint32_t id) {
    if (id && !creation_skill(rules, id))
        entry_refuse(m, REFUSAL_NOT_FOUND, "the game data has no skill %u", id);
    else
        STATE_EDIT(m->state, creation, next.skill = id);
}

static void search_skills(machine *m, const char *text) {
    char search[SKILL_SEARCH_LIMIT * 4 + 1];
    text_copy(search, sizeof search, text);
    STATE_EDIT(m->state, creation, next.search = search);
}

// The commands that change what the screen shows, and not the draft.
static void apply_view(machine *m, const message *entry) {
    creation_rules rules;
    switch (entry->type) {
    case COMMAND_show_page:
        if (creation_state_require_draft(m, &rules)) show_page(m, entry->show_page->page);
        break;
    case COMMAND_turn_page:
        if (creation_state_require_draft(m, &rules)) turn_page(m, entry->turn_page->back);
        break;
    case COMMAND_show_help:
        if (creation_state_require_draft(m, &rules))
            dialog_open(m, DIALOG_HELP, creation_page_help(m->state->creation->page), 0);
        break;
    case COMMAND_show_builds:
        if (creation_state_require_draft(m, &rules))
            STATE_EDIT(m->state, creation, next.builds_open = entry->show_builds->open);
        break;
    case COMMAND_select_skill:
        if (creation_state_require_draft(m, &rules)) select_skill(m, &rules, entry->select_skill->id);
        break;
    case COMMAND_search_skills:
        if (creation_state_require_draft(m, &rules)) search_skills(m, entry->search_skills->text);
        break;
    case COMMAND_select_spin:
        if (creation_state_require_draft(m, &rules) &&
            creation_state_require_spin(m, &rules, entry->select_spin->spin))
            creation_state_select_spin(m, entry->select_spin->spin);
        break;
    case COMMAND_turn_figure:
        if (creation_state_require_draft(m, &rules))
            STATE_EDIT(m->state, creation, next.turn = entry->turn_figure->turn);
        break;
    case COMMAND_zoom_figure:
        if (creation_state_require_draft(m, &rules))
            STATE_EDIT(m->state, creation, next.zoomed_out = entry->zoom_figure->out);
        break;
    default: break;
    }
}

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_begin_creation: begin(m, entry->begin_creation); break;
    case COMMAND_leave_creation: leave(m, entry->leave_creation->confirmed); break;
    case COMMAND_offer_draft: offer(m, entry->offer_draft); break;
    case COMMAND_close_dialog:
        if (dialog_accepted(m, DIALOG_EXIT_CREATION)) leave(m, true);
        break;
    default: apply_view(m, entry);
    }
}

// The draft and its history stay, to be offered again.
static void reset(machine *m) {

    STATE_EDIT(m->state, creation, next.status = "", next.builds_open = false, next.gesture = 0,
               next.turn = TURN_NONE);
}

const owner creation_owner = {.apply = apply, .reset = reset};
