// What the refresh's commands do to its steps.
#pragma once

#include "statesvc/machine.h"

// Has the step wait for the list of accounts.
void refresh_steps_list_accounts(machine *m);

// Drops the visits that are left. The steps go on, to take the player back.
void refresh_steps_cancel(machine *m);

// Drops them too, and ends where it is.
void refresh_steps_abort(machine *m, const char *problem);
