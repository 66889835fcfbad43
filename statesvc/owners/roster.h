// What other owners ask of the roster.
#pragma once

#include "statesvc/machine.h"

const character *roster_find(const roster_state *roster, uint32_t id); // or NULL

// True, or refuses the command.
bool roster_require_free_slot(machine *m);

void roster_add(machine *m, const character *added); // or updates it; and selects it
void roster_enter(machine *m, uint32_t id);
void roster_log_off(machine *m);

// A restore and a create are answered by the same message, which creation_submission.c tells apart.
void roster_restore_answered(machine *m, const character_answer_event *answer);
