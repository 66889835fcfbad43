// What the files of the creation owner share.
#pragma once

#include "common/rules/creation.h"
#include "statesvc/machine.h"

// creation.c

// The rules of the connection's game data. The second refuses a command when there are none.
bool machine_rules(machine *m, creation_rules *rules, failure *why);
bool require_rules(machine *m, creation_rules *rules);

// The same, on the creation screen with a sound draft.
bool require_draft(machine *m, creation_rules *rules);

bool require_free_slot(machine *m);

// The connection's account, as the creation state names one.
const char *creation_account(const machine *m, arena *memory);

bool account_has_draft(machine *m, const creation_rules *rules);

// Makes `draft` the account's, with a history of its own.
void start_draft(machine *m, const creation_draft *draft);
void discard_draft(machine *m);

bool require_spin(machine *m, const creation_rules *rules, appearance_spin spin); // that the heritage has
void select_spin(machine *m, appearance_spin spin);

// creation_edits.c: the commands that change the draft, and undo and redo.
void apply_edit(machine *m, const message *entry);

// Makes `draft` the next step of the history; or the same step, if `gesture` is not 0 and was the last one.
void commit_draft(machine *m, const creation_rules *rules, const creation_draft *draft, uint32_t gesture);

// creation_submission.c: Finish, and what the server makes of it.
void apply_submission(machine *m, const message *entry);
