// Edits the accounts and characters that a refresh covers.
#pragma once

#include "statesvc/machine.h"

enum { REFRESH_HOME = 0 }; // the position of the account that the player was logged in to

void refresh_plan_add_home(machine *m);
void refresh_plan_add_listed(machine *m, const account_job_done_event *list);
void refresh_plan_add_roster(machine *m); // to the account in hand

// The account in hand. One that is given up takes its waiting characters with it.
const refresh_account *refresh_plan_account(const machine *m);
void refresh_plan_mark_account(machine *m, visit_outcome outcome, const char *reason);

// Of the account in hand.
void refresh_plan_mark_character(machine *m, uint32_t id, visit_outcome outcome, const char *reason);
const refresh_character *refresh_plan_next_character(const machine *m); // or NULL

// The position of the first account that has visits left; or the number of accounts.
uint32_t refresh_plan_next_account(const machine *m);

void refresh_plan_cancel(machine *m); // all that is not over
