// The desktop's notification daemon, org.freedesktop.Notifications on the session bus.
#pragma once

#include "common/base/failure.h"

typedef struct {
    struct DBusConnection *connection;
    int fd;           // call desktop_pump when it is readable, and after any other call
    int stop_signals; // a call gives up waiting once this is readable

    // What desktop_pump has learned.
    bool daemon_started; // the caller clears it
    bool replaced;       // by another background notifier
    bool disconnected;
} desktop;

// It never starts a bus. `d` must stay where it is.
bool desktop_open(desktop *d, int stop_signals, failure *why);
void desktop_close(desktop *d);
void desktop_pump(desktop *d);

// Becomes this bus's one background notifier, in place of any other.
void desktop_take_over(desktop *d);

// Fails unless a daemon is running, or the bus can start one.
bool desktop_check_daemon(desktop *d, failure *why);

// Both texts are plain UTF-8. True once the daemon has taken the notification.
bool desktop_notify(desktop *d, const char *title, const char *body, failure *why);
