// Passwords in the desktop's keyring, through the Secret Service. Each call may wait for the player to unlock
// it, and keeps remembered.json in step. A failure is a sentence for the player.
#pragma once

#include "proto/bus/messages.h"

// On failure, `out` is the accounts as they last were.
bool keyring_list(remembered_accounts *out, arena *memory, failure *why);

const char *keyring_look_up(const char *address, const char *account, arena *memory, failure *why); // or NULL
bool keyring_store(const remembered_account *login, const char *password, arena *memory, failure *why);
bool keyring_forget(const char *address, const char *account, arena *memory, failure *why);
