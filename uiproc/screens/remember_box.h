// The login screen's "Remember the password" box.
#pragma once

#include "uiproc/screens/controller/frame.h"

typedef struct {
    arena memory;
    remembered_accounts remembered;
    uint64_t keyring_version; // when they were read
} remember_box;

// Whether the keyring has this account's password. `address` may be NULL.
bool remember_box_knows(const remember_box *box, const char *address, const char *account);

// Shows the box for the account in the form. Clearing it forgets a password that is remembered.
void remember_box_run(frame *f, element *root, remember_box *box, const char *address, const char *account);

void remember_box_forget(frame *f, const remember_box *box, const char *address, const char *account);
