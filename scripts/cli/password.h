// The password: from ARWIC_PASSWORD or a prompt, and kept from every other process.
#pragma once

#include "scripts/cli/command.h"

// Moves ARWIC_PASSWORD into c->password, out of both the children's environment and this process's /proc.
void password_take_from_environment(call *c);

// Makes sure of c->password, asking on the terminal if need be.
bool password_require(call *c, const char *account, failure *why);

void password_forget(call *c);
