// One run of a command: its options and arguments, and what it holds until the process exits.
#pragma once

#include "common/base/paths.h"
#include "common/bus/client.h"
#include "scripts/cli/command.h"

struct invocation {
    command_group_list groups; // every command that there is
    const command *command;    // NULL when the command line names none
    const char **arguments;    // ends with NULL
    size_t argument_count;
    char **trailing; // the words after `--` of a command that takes them, ending with NULL; or NULL
    option_value *options;
    size_t option_count;
    seconds timeout, deadline; // --timeout, and the clock_now() time at which it expires
    arena memory;
    bus_client *bus;  // NULL until remote_connect
    char *password;   // see password.h; NULL for none
    int stop_signals; // if not 0, from waker_watch_stop_signals: waits fail once it is readable
    bool usage_error;
};

// Like failed(), for a mistake in the command line: the process exits with EXIT_USAGE.
#define usage_failed(inv, why, ...) (invocation_mark_usage_error(inv), failed(why, __VA_ARGS__))
void invocation_mark_usage_error(invocation *inv);

// Allows a whole --timeout from now.
void invocation_restart_timeout(invocation *inv);

// For what is known to take long: allows this much from now, unless --timeout was given.
void invocation_lengthen_timeout(invocation *inv, seconds timeout);

bool invocation_has_option(const invocation *inv, const char *name);
const char *invocation_option(const invocation *inv, const char *name); // NULL when absent

// These leave `out` alone when the option is absent, and make a bad value a usage error.
bool invocation_option_u32(invocation *inv, const char *name, uint32_t *out, failure *why);
bool invocation_option_positive(invocation *inv, const char *name, double *out, failure *why);
bool invocation_option_choice(invocation *inv, const char *name, const choice_schema *choice, unsigned *out,
                              failure *why);

// Puts the command's own options and --dat-dir in `words`, for another program. Returns how many: at most
// COMMAND_MAX_OPTIONS + 1.
size_t invocation_pass_options_on(invocation *inv, const char **words);

// An argument that is one of `words`, in any letter case.
bool invocation_argument_choice(invocation *inv, size_t index, const char *const *words, unsigned *out,
                                failure *why);

// An argument that is a decimal or 0x-prefixed number.
bool invocation_argument_u32(invocation *inv, size_t index, uint32_t *out, failure *why);

// A path from the command line, made absolute for other processes. Fails if there is no such file or folder.
bool invocation_resolve_path(const char *path, file_path *out, failure *why);
