// What other owners ask of the character's quest flags.
#pragma once

#include "statesvc/machine.h"

// Asks the server for them, unless it is answering already or has the command off.
void flags_ask_again(machine *m);
