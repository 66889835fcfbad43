// What follows from a change of the setting `notifications`.
#pragma once

#include "common/base/failure.h"

bool notifier_setting_is(const char *key);

// Brings the autostart entry in line with the settings file and, if that says `on`, starts the notifier in
// the background. A notifier ends by itself when the setting no longer wants it.
bool notifier_setting_apply(failure *why);

// Fails if the desktop has no session bus. It does not connect.
bool notifier_setting_check_bus(failure *why);
