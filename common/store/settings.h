// The settings file, $XDG_CONFIG_HOME/arwic/settings.ini. It never holds a password.
#pragma once

#include "proto/bus/messages.h"

typedef struct {
    const char *dat_dir; // as it is on the disk; empty when not set
    skin_kind skin;
    bool ask_unspent_credits;
    double scale; // of the window's contents; 0 follows the desktop
    struct {
        const server_entry *items; // most recently used first; `name` is the address
        size_t count;
    } servers;
} settings;

// A missing file gives the defaults. A mistake fails with its line, and leaves the defaults in `out`.
bool settings_load(settings *out, arena *memory, failure *why);

// Whether the file can hold this setting, or this saved server. They do no I/O.
bool settings_check(const char *key, const char *value, failure *why);
bool settings_check_server(const char *address, const char *account, failure *why);

// Each of these changes one thing in the file and keeps the rest, comments included. A file of a
// later version is left alone, and is a failure.
bool settings_set(const char *key, const char *value, failure *why); // dat_dir, skin, unspent_credits, scale
bool settings_remember_server(const char *address, const char *account, failure *why);
bool settings_forget_server(const char *address, const char *account, failure *why);
