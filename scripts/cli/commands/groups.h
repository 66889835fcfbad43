// All the commands of `arwic`, as groups.def lists them.
#pragma once

#include "scripts/cli/command.h"

extern const command_group *const command_groups[]; // ends with NULL
