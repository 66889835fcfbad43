// The notifier's loop. It sleeps until a notification is due, or the ledger, the settings, the wall clock or
// the daemon changes.
#pragma once

#include "common/base/failure.h"

typedef enum {
    SERVICE_BY_HAND,    // ends when the setting is turned off
    SERVICE_FOR_WINDOW, // is silent while the setting is off
    SERVICE_AUTOSTART,  // ends unless the setting is on, or when another like it starts
} service_mode;

// Runs until `stop_signals` is readable, the setting ends it, or the session bus goes.
bool service_run(service_mode mode, int stop_signals, failure *why);
