// Server commands, which @acecommands lists.
#pragma once

#include "scripts/practice_server/client.h"

// `line` is what follows the @.
void commands_run(client *c, const char *line);
