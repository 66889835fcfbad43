// Command-line options, declared in a table that drives both parsing and --help.
//
// An option is written in full, as "--name", "--name VALUE" or "--name=VALUE". "-h" means "--help".
#pragma once

#include <stddef.h>
#include <stdio.h>

#include "common/base/failure.h"

enum { EXIT_USAGE = 2 }; // the exit status after a mistake in the command line

typedef struct option_spec option_spec;

// Converts an option's text and stores it in `member`.
typedef bool option_parser(const option_spec *option, const char *text, void *member, failure *why);

// A table of these ends with a zeroed one.
struct option_spec {
    const char *name;  // "--out"
    const char *value; // for --help: "FILE.png", or the choices as "modern|retail"; NULL for a flag
    const char *help;
    bool required;

    // For options_parse.
    option_parser *parse;
    size_t offset;   // of the member in the program's struct
    double min, max; // of a number
};

option_parser options_parse_flag;  // bool
option_parser options_parse_text;  // const char *, pointing into the command line
option_parser options_parse_u32;   // uint32_t, up to max
option_parser options_parse_float; // float, from min to max

// Fills the struct `out` from a command line that holds only options. `words` lacks the program's name and
// ends with NULL. After --help, required options may be missing.
bool options_parse(const option_spec *table, const char *const *words, void *out, failure *why);

// Prints the usage text, then a line for each option.
void options_print_help(const char *usage, const option_spec *table, FILE *out);

// The rest is for a command line that mixes options with other arguments.

typedef struct {
    const option_spec *option;
    const char *text; // empty for a flag
} option_value;

bool options_is_option(const char *word);

// The table's entry for "--name" or "--name=VALUE", or NULL.
const option_spec *options_find(const option_spec *table, const char *word);

// Reads one option and its value, and moves *words past them.
bool options_read(const option_spec *table, const char *const **words, option_value *out, failure *why);
