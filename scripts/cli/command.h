// How a command is declared. The declarations drive parsing, --help, the manual page and shell completion.
#pragma once

#include "common/base/options.h"

enum { COMMAND_MAX_OPTIONS = 10 };

// clang-format off
#define FORCE_OPTION {"--force", NULL, "Replace the file if there is one."}
#define JSON_OPTION {"--json", NULL, "Print it as JSON."}
#define SKIN_OPTION {"--skin", "modern|retail", "Arwic's own look, or the layouts in the game data."}
#define SPEED_OPTION {"--speed", "X", "Keep the original pace, times X, instead of sending it all at once."}
// clang-format on

typedef struct invocation invocation;

typedef struct {
    const char *name;      // "enter", or two words: "dat cat"
    const char *arguments; // "ITEM NAME"; "[JSON]" may be left out, and "TEXT..." takes the rest as one
    const char *summary;   // one sentence
    const char *details;   // more for --help and the manual; may be NULL
    option_spec options[COMMAND_MAX_OPTIONS + 1];
    const char *trailing;    // what may follow `--`, for --help; it arrives in inv->trailing. May be NULL
    bool forwards_arguments; // what follows its name is for another program, and arrives unparsed
    bool separate_arguments; // those of a "FILE..." are not joined
    // Returning false prints `why`, unless that is empty, and exits with 1.
    bool (*run)(invocation *inv, failure *why);
} command;

// The commands of one file in commands/.
typedef struct {
    const char *heading; // in --help; groups that follow one another may share it
    const command *items;
    size_t count;
} command_group;

typedef const command_group *const *command_group_list; // ends with NULL

// The options that every command takes.
extern const option_spec command_common_options[];

// Walks the commands of all groups: NULL gives the first, and the last gives NULL.
const command *command_next(command_group_list groups, const command *previous);

const command *command_find(command_group_list groups, const char *name); // NULL if there is none
