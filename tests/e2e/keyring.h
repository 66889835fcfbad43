// A session bus of the test's own, with GNOME Keyring on it. Each skips the test if its program is missing.
#pragma once

#include "tests/e2e/harness.h"

// Sets DBUS_SESSION_BUS_ADDRESS. The bus starts no service by itself.
void start_empty_session_bus(void);

// That, with an unlocked keyring.
void start_keyring(void);

// Nothing can unlock it again, as there is no program to prompt with.
void lock_keyring(void);
