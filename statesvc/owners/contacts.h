// Friends and squelches, as typed commands use them. Each function may refuse the command being applied.
#pragma once

#include "statesvc/machine.h"

// The id of the player of that name, who is in sight or a friend; or 0, and the command is refused.
uint32_t contacts_require_player(machine *m, const char *name);

void contacts_list_friends(machine *m, bool online_only);
void contacts_remove_friend(machine *m, const char *name);
void contacts_list_squelches(machine *m);
