// The command table. It drives parsing, --help, the manual page and shell completion.
#pragma once

#include "common/base/options.h"
#include "common/base/paths.h"
#include "common/bus/client.h"

enum { MOST_OPTIONS = 10 };

#define JSON_OPTION                                                                                          \
    { "--json", NULL, "Print it as JSON." }

typedef struct call call;

typedef struct {
    const char *name;      // "enter", or two words: "dat cat"
    const char *arguments; // "ITEM NAME"; "[JSON]" may be left out, and "TEXT..." takes the rest as one
    const char *summary;   // one sentence
    const char *details;   // more for --help and the manual; may be NULL
    option_spec options[MOST_OPTIONS + 1];
    bool forwards; // what follows its name belongs to another program, and arrives unparsed
    // False exits with 1 and prints `why`, unless that is empty.
    bool (*run)(call *c, failure *why);
} command;

typedef struct {
    const char *title;
    const command *items;
    size_t count;
} command_group;

extern const command_group running_commands, playing_commands, build_commands, testing_commands, dat_commands;
extern const command_group *const command_groups[]; // ends with NULL

// Walks every group's commands: NULL gives the first, and the last gives NULL.
const command *next_command(const command *previous);

// --instance, --timeout and --dat-dir, which every command takes. Ends with an empty option.
extern const option_spec common_options[];

// One run of a command. Whatever it holds lasts until the process exits.
struct call {
    const command *command;
    const char **arguments; // ends with NULL
    size_t argument_count;
    option_value *given;
    size_t given_count;
    seconds timeout, deadline; // --timeout, and the clock_now() time at which it is up
    arena memory;
    bus_client *bus; // once attached (session.h)
    char *password;  // from ARWIC_PASSWORD (password.h), or NULL
    int interrupt;   // if not 0, from waker_watch_stop_signals: waits fail once it is readable
    bool wrong;
};

// Fills `c` from a command line. c->command stays NULL when the line names none.
bool call_parse(call *c, int argc, char **argv, failure *why);

// `return wrong_call(c, why, "...");` is failed() for a mistake in the command line, and exits with 2.
#define wrong_call(c, why, ...) ((c)->wrong = true, failed(why, __VA_ARGS__))

bool option_given(const call *c, const char *name);
const char *option_text(const call *c, const char *name); // NULL when absent

// These leave `out` alone when the option is absent, and make a bad value a wrong call.
bool option_u32(call *c, const char *name, uint32_t *out, failure *why);
bool option_positive(call *c, const char *name, double *out, failure *why);
bool option_choice(call *c, const char *name, const choice_schema *choice, unsigned *out, failure *why);

// An argument that is one of `words`, in any letter case.
bool argument_choice(call *c, size_t index, const char *const *words, unsigned *out, failure *why);

// An argument that is a decimal or 0x-prefixed number.
bool argument_u32(call *c, size_t index, uint32_t *out, failure *why);

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Becomes one of Arwic's other programs. `arguments` ends with NULL. Returns only on failure.
bool become_program(const char *name, const char *const *arguments, failure *why);
