// The password: from ARWIC_PASSWORD, the keyring or a prompt, and kept from every other process.
#pragma once

#include "scripts/cli/invocation.h"

// Moves ARWIC_PASSWORD into inv->password, out of both the children's environment and this process's /proc.
void password_take_from_environment(invocation *inv);

// Sets inv->password to the account's remembered one, if it is not set and there is one.
void password_take_from_keyring(invocation *inv, const char *address, const char *account);

// Whether there is a keyring to use. If not, it says why.
bool password_can_be_remembered(invocation *inv);

// Prompts on the terminal, unless inv->password is already set.
bool password_require(invocation *inv, const char *account, failure *why);

void password_forget(invocation *inv);
