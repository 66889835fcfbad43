// Which accounts have a password in the desktop's keyring, in $XDG_DATA_HOME/arwic/remembered.json. It holds
// no password. It spares a player who remembers none any dealings with the keyring, and can be read while
// that is locked.
#pragma once

#include "proto/bus/state.h"

// A missing or damaged file gives none; listing the keyring writes it again.
remembered_accounts remembered_load(arena *memory);
bool remembered_save(const remembered_accounts *all, failure *why);

// Whether two logins are to one account, however the address and the name are written.
bool remembered_same_account(const remembered_account *known, const char *address, const char *account);
const remembered_account *remembered_find(const remembered_accounts *all, const char *address,
                                          const char *account); // or NULL

// Whether Arwic could log in to the session's account again without asking for its password.
bool remembered_covers_session(const app_state *s, arena *memory);
