// The command table in words: --help, the manual page and bash completion. All go to standard output.
#pragma once

#include "scripts/cli/command.h"

void print_command_help(const command *c);

// Lists every command, or with `prefix` ("dat") those under it. False if there are none.
bool print_overview(const char *prefix);

// The commands under `prefix` as "cat, check, image"; empty if there are none.
const char *subcommand_names(const char *prefix, arena *memory);

void print_manual_page(void);
void print_bash_completion(void);
