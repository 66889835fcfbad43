// The settings file, $XDG_CONFIG_HOME/arwic/settings.ini. It never holds a password.
#pragma once

#include "common/base/paths.h"
#include "proto/bus/messages.h"

// When the player is told that a wait has ended: while a window is open, always, or never.
typedef enum { NOTIFICATIONS_WINDOW, NOTIFICATIONS_ON, NOTIFICATIONS_OFF } notifications_setting;
extern const char *const SETTINGS_NOTIFICATIONS[]; // their names

typedef struct {
    const char *dat_dir; // as it is on the disk; empty when not set
    skin_kind skin;
    bool ask_unspent_credits;
    notifications_setting notifications;
    double scale; // of the window's contents; 0 follows the desktop
    struct {
        const server_entry *items; // most recently used first; `name` is the address
        size_t count;
    } servers;
} settings;

file_path settings_path(void);

// A missing file gives the defaults. A mistake fails with its line, and leaves the defaults in `out`.
bool settings_load(settings *out, arena *memory, failure *why);

// That one setting, whatever mistakes the other lines have.
notifications_setting settings_notifications(void);

// Whether the file can hold this setting, or this saved server. They do no I/O.
bool settings_check(const char *key, const char *value, failure *why);
bool settings_check_server(const char *address, const char *account, failure *why);

// Each of these changes one thing in the file and keeps the rest, comments included. A file of a
// later version is left alone, and is a failure.
bool settings_set(const char *key, const char *value, failure *why); // any but `server`
bool settings_remember_server(const char *address, const char *account, failure *why);
bool settings_forget_server(const char *address, const char *account, failure *why);
