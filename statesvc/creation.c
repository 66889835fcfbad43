// The creation owner: coming and going, pages, and what is selected on them.
#include "statesvc/creation.h"

#include <ctype.h>

#include "common/base/text.h"
#include "common/rules/creation_text.h"

bool machine_rules(machine *m, creation_rules *rules, failure *why) {
    dat_set *data = machine_data(m, why);
    return data && creation_rules_load(rules, data, why);
}

bool require_rules(machine *m, creation_rules *rules) {
    failure why;
    return machine_rules(m, rules, &why) || refuse(m, REFUSAL_NO_DATA, "%s", why.text);
}

bool require_draft(machine *m, creation_rules *rules) {
    failure why;
    return require_phase(m, PHASE_CREATE) && require_rules(m, rules) &&
           (draft_check(rules, &m->state->creation->draft, &why) ||
            refuse(m, REFUSAL_INVALID, "%s", why.text));
}

// ACE never checks this (0x004EC240). Offline there may be no list at all.
bool require_free_slot(machine *m) {
    const roster_state *roster = m->state->roster;
    return roster->characters.count < roster->slots || (!roster->slots && !m->state->connection->live) ||
           refuse(m, REFUSAL_INVALID, "all %u character slots are in use; delete a character first",
                  roster->slots);
}

const char *creation_account(const machine *m, arena *memory) {
    const connection_state *connection = m->state->connection;
    char *account = arena_format(memory, "%s@%s", connection->account, connection->server);
    for (char *c = account; *c; c++) *c = (char)tolower((unsigned char)*c);
    return account;
}

bool account_has_draft(machine *m, const creation_rules *rules) {
    const creation_state *creation = m->state->creation;
    return creation->unfinished && strcmp(creation->account, creation_account(m, &m->scratch)) == 0 &&
           draft_check(rules, &creation->draft, NULL);
}

void start_draft(machine *m, const creation_draft *draft) {
    state_clear(m->state, PART_history);
    state_put(m->state, PART_history, &(draft_step){.number = 1, .draft = *draft});
    state_set(
        m->state, PART_creation,
        &(creation_state){
            .unfinished = true, .account = creation_account(m, &m->scratch), .draft = *draft, .step = 1});
}

// The account stays, to say whose saved draft is now to be removed.
void discard_draft(machine *m) {
    state_clear(m->state, PART_history);
    state_set(m->state, PART_creation, &(creation_state){.account = m->state->creation->account});
}

static void begin(machine *m, const begin_creation_command *command) {
    creation_rules rules;
    if (!require_phase(m, PHASE_SELECT) || !require_no_pending(m) || !require_rules(m, &rules) ||
        !require_free_slot(m))
        return;
    if (!command->fresh && account_has_draft(m, &rules)) {
        STATE_EDIT(m->state, creation, next.status = "Your unfinished character is as you left it.");
    } else {
        creation_draft draft = draft_roll(&rules, 0, &(rng){m->entry->seed});
        start_draft(m, &draft);
    }
    STATE_EDIT(m->state, connection, next.phase = PHASE_CREATE, next.error = "");
}

static void leave(machine *m, bool confirmed) {
    if (!require_phase(m, PHASE_CREATE) || !require_no_pending(m)) return;
    if (!confirmed) {
        open_dialog(m, DIALOG_EXIT_CREATION, creation_phrase_text(machine_data(m, NULL), SAY_EXIT_WARNING),
                    0);
        return;
    }
    discard_draft(m);
    STATE_EDIT(m->state, connection, next.phase = PHASE_SELECT, next.error = "");
}

static void offer(machine *m, const offer_draft_command *command) {
    creation_rules rules;
    failure why;
    if (*command->problem)
        raise_toast(m, true, "%s", command->problem);
    else if (!require_phase(m, PHASE_SELECT) || !require_rules(m, &rules))
        return;
    else if (!draft_check(&rules, &command->draft, &why))
        refuse(m, REFUSAL_INVALID, "%s", why.text);
    else if (!account_has_draft(m, &rules))
        start_draft(m, &command->draft);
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
        refuse(m, REFUSAL_NOT_FOUND, "the game data has no skill %u", id);
    else
        STATE_EDIT(m->state, creation, next.skill = id);
}

static void search_skills(machine *m, const char *text) {
    char search[SKILL_SEARCH_LIMIT * 4 + 1];
    text_copy(search, sizeof search, text);
    STATE_EDIT(m->state, creation, next.search = search);
}

// Changing tab moves the camera (0x0047D4B0).
void select_spin(machine *m, appearance_spin spin) {
    const creation_state *creation = m->state->creation;
    if (spin == creation->spin) return;
    bool out = creation_spin_is_garment(spin) == creation_spin_is_garment(creation->spin)
                   ? creation->zoomed_out
                   : creation_spin_is_garment(spin);
    STATE_EDIT(m->state, creation, next.spin = spin, next.zoomed_out = out, next.gesture = 0);
}

bool require_spin(machine *m, const creation_rules *rules, appearance_spin spin) {
    const creation_draft *draft = &m->state->creation->draft;
    return draft_spin(rules, draft, spin).offered ||
           refuse(m, REFUSAL_INVALID, "%s has no choice of %s", draft_heritage(rules, draft)->name,
                  appearance_spin_text(spin));
}

// The commands that change what the screen shows, and not the draft.
static void apply_view(machine *m, const message *entry) {
    creation_rules rules;
    switch (entry->type) {
    case COMMAND_show_page:
        if (require_draft(m, &rules)) show_page(m, entry->show_page->page);
        break;
    case COMMAND_turn_page:
        if (require_draft(m, &rules)) turn_page(m, entry->turn_page->back);
        break;
    case COMMAND_show_help:
        if (require_draft(m, &rules))
            open_dialog(m, DIALOG_HELP, creation_page_help(m->state->creation->page), 0);
        break;
    case COMMAND_show_builds:
        if (require_draft(m, &rules))
            STATE_EDIT(m->state, creation, next.builds_open = entry->show_builds->open);
        break;
    case COMMAND_select_skill:
        if (require_draft(m, &rules)) select_skill(m, &rules, entry->select_skill->id);
        break;
    case COMMAND_search_skills:
        if (require_draft(m, &rules)) search_skills(m, entry->search_skills->text);
        break;
    case COMMAND_select_spin:
        if (require_draft(m, &rules) && require_spin(m, &rules, entry->select_spin->spin))
            select_spin(m, entry->select_spin->spin);
        break;
    case COMMAND_turn_figure:
        if (require_draft(m, &rules)) STATE_EDIT(m->state, creation, next.turn = entry->turn_figure->turn);
        break;
    case COMMAND_zoom_figure:
        if (require_draft(m, &rules))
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
    default: break;
    }
    apply_view(m, entry);
    apply_edit(m, entry);
    apply_submission(m, entry);
}

// The draft and its history stay, to be offered again.
static void reset(machine *m) {
    state_clear(m->state, PART_submission);
    STATE_EDIT(m->state, creation, next.status = "", next.builds_open = false, next.gesture = 0,
               next.turn = TURN_NONE);
}

static seconds deadline(const app_state *s) {
    return s->submission->doubt_ends ? s->submission->doubt_ends : NEVER;
}

const owner creation_owner = {.apply = apply, .reset = reset, .deadline = deadline};
