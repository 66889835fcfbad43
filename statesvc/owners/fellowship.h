// The fellowship, as typed commands use it. Each function may refuse the command being applied.
#pragma once

#include "statesvc/machine.h"

bool fellowship_require(machine *m);

void fellowship_form(machine *m, const char *name);
void fellowship_recruit(machine *m, const char *player);
void fellowship_dismiss(machine *m, const char *member);
void fellowship_hand_over(machine *m, const char *member);
void fellowship_set_open(machine *m, bool open);
void fellowship_leave(machine *m, bool disband);
void fellowship_list(machine *m);
