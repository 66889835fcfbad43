// Parses the command line of `arwic`: a command's name, its arguments, and options anywhere among them.
#pragma once

#include "scripts/cli/invocation.h"

// Fills in `inv`. Its command stays NULL when the line names none.
bool command_line_parse(invocation *inv, command_group_list groups, int argc, char **argv, failure *why);
