// Prints the command declarations to standard output: as --help, the manual page or bash completion.
#pragma once

#include "common/base/memory.h"
#include "scripts/cli/command.h"

void help_print_command(const command *c);

// Lists every command, or with `prefix` ("dat") its subcommands. False if there are none.
bool help_print_overview(command_group_list groups, const char *prefix);

// The subcommands of `prefix` as "cat, check, image"; empty if there are none.
const char *help_subcommand_names(command_group_list groups, const char *prefix, arena *memory);

void help_print_manual_page(command_group_list groups);
void help_print_bash_completion(command_group_list groups);
