// The password: from ARWIC_PASSWORD or a prompt, and kept from every other process.
#pragma once

#include "scripts/cli/invocation.h"

// Moves ARWIC_PASSWORD into inv->password, out of both the children's environment and this process's /proc.
void password_take_from_environment(invocation *inv);

// Prompts on the terminal, unless inv->password is already set.
bool password_require(invocation *inv, const char *account, failure *why);

void password_forget(invocation *inv);
