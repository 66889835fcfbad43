// The draft and its history in the state, as the three owners of character creation read and change them.
#pragma once

#include "common/rules/creation.h"
#include "statesvc/owners/entry.h"

// Edits that follow one another with the same gesture are one step of the history.
enum { GESTURE_NONE, GESTURE_NAME, GESTURE_ATTRIBUTE, GESTURE_SHADE = GESTURE_ATTRIBUTE + ATTRIBUTE_COUNT };
enum { GESTURE_PLAN = GESTURE_SHADE + SPIN_COUNT }; // and every number above it

// The rules of the session's game data.
bool creation_state_rules(machine *m, creation_rules *rules, failure *why);

// Each of these is true, or refuses the command. A draft is there on the creation screen alone.
bool creation_state_require_rules(machine *m, creation_rules *rules);
bool creation_state_require_draft(machine *m, creation_rules *rules);
bool creation_state_require_spin(machine *m, const creation_rules *rules, appearance_spin spin);

// The connection's account, as the creation state names one.
const char *creation_state_account(const machine *m, arena *memory);

bool creation_state_has_draft(machine *m, const creation_rules *rules); // for that account

// Makes `draft` the account's, with a history of its own.
void creation_state_start_draft(machine *m, const creation_draft *draft);
void creation_state_discard_draft(machine *m);

// Makes `draft` the next step of the history; or the same step, if `gesture` goes on from the last edit.
void creation_state_commit_draft(machine *m, const creation_rules *rules, const creation_draft *draft,
                                 uint32_t gesture);

// Shows a step of the history, on its page or the nearest that its heritage has.
void creation_state_show_step(machine *m, const creation_rules *rules, const draft_step *step,
                              uint32_t gesture);

void creation_state_select_spin(machine *m, appearance_spin spin);
