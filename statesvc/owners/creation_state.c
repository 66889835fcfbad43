#include "statesvc/owners/creation_state.h"

#include <ctype.h>

#include "statesvc/owners/require.h"

enum { HISTORY_LIMIT = 100 };

bool creation_state_rules(machine *m, creation_rules *rules, failure *why) {
    dat_set *data = entry_game_data(m, why);
    return data && creation_rules_load(rules, data, why);
}

bool creation_state_require_rules(machine *m, creation_rules *rules) {
    failure why;
    return creation_state_rules(m, rules, &why) || entry_refuse(m, REFUSAL_NO_DATA, "%s", why.text);
}

bool creation_state_require_draft(machine *m, creation_rules *rules) {
    if (!require_phase(m, PHASE_CREATE) || !creation_state_require_rules(m, rules)) return false;
    failure why;
    if (draft_check(rules, &m->state->creation->draft, &why)) return true;
    return entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
}

bool creation_state_require_spin(machine *m, const creation_rules *rules, appearance_spin spin) {
    const creation_draft *draft = &m->state->creation->draft;
    return draft_spin(rules, draft, spin).offered ||
           entry_refuse(m, REFUSAL_INVALID, "%s has no choice of %s", draft_heritage(rules, draft)->name,
                        appearance_spin_text(spin));
}

const char *creation_state_account(const machine *m, arena *memory) {
    const connection_state *connection = m->state->connection;
    char *account = arena_format(memory, "%s@%s", connection->account, connection->server);
    for (char *c = account; *c; c++) *c = (char)tolower((unsigned char)*c);
    return account;
}

bool creation_state_has_draft(machine *m, const creation_rules *rules) {
    const creation_state *creation = m->state->creation;
    return creation->unfinished && strcmp(creation->account, creation_state_account(m, &m->scratch)) == 0 &&
           draft_check(rules, &creation->draft, NULL);
}

void creation_state_start_draft(machine *m, const creation_draft *draft) {
    state_clear(m->state, PART_history);
    state_put(m->state, PART_history, &(draft_step){.number = 1, .draft = *draft});
    state_set(m->state, PART_creation,
              &(creation_state){.unfinished = true,
                                .account = creation_state_account(m, &m->scratch),
                                .draft = *draft,
                                .step = 1});
}

// The account stays, to say whose saved draft is now to be removed.
void creation_state_discard_draft(machine *m) {
    state_clear(m->state, PART_history);
    state_set(m->state, PART_creation, &(creation_state){.account = m->state->creation->account});
}

// Changing tab moves the camera, as in retail (0x0047D4B0).
void creation_state_select_spin(machine *m, appearance_spin spin) {
    const creation_state *creation = m->state->creation;
    if (spin == creation->spin) return;
    bool out = creation_spin_is_garment(spin) == creation_spin_is_garment(creation->spin)
                   ? creation->zoomed_out
                   : creation_spin_is_garment(spin);
    STATE_EDIT(m->state, creation, next.spin = spin, next.zoomed_out = out, next.gesture = 0);
}

void creation_state_show_step(machine *m, const creation_rules *rules, const draft_step *step,
                              uint32_t gesture) {
    creation_page page = creation_page_reached(step->draft.appearance.heritage, PAGE_HERITAGE, step->page);
    if (!draft_spin(rules, &step->draft, m->state->creation->spin).offered)
        creation_state_select_spin(m, SPIN_HAIR);
    STATE_EDIT(m->state, creation, next.draft = step->draft, next.page = page, next.step = step->number,
               next.gesture = gesture, next.status = "");
}

void creation_state_commit_draft(machine *m, const creation_rules *rules, const creation_draft *draft,
                                 uint32_t gesture) {
    app_state *s = m->state;
    if (record_equal(creation_draft_schema(), draft, &s->creation->draft)) return;
    draft_step step = {.number = s->creation->step, .page = s->creation->page, .draft = *draft};
    if (gesture == GESTURE_NONE || gesture != s->creation->gesture) step.number++;
    while (s->history.count && s->history.rows[s->history.count - 1]->number > step.number)
        state_remove(s, PART_history, s->history.rows[s->history.count - 1]->number);
    state_put(s, PART_history, &step);
    while (s->history.count > HISTORY_LIMIT + 1) state_remove(s, PART_history, s->history.rows[0]->number);
    creation_state_show_step(m, rules, &step, gesture);
}
