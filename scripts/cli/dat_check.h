// The report of `arwic dat check`: whether a set is sound, whether it is the game's own, whether its world
// hangs together, and which screens the retail skin can show.
#pragma once

#include "common/dat/set.h"
#include "scripts/cli/invocation.h"

// Writes the report, and fails if a file is damaged or one that play needs is missing.
bool dat_check_write(FILE *out, dat_set *set, arena *memory, failure *why);

// The same to standard output.
bool dat_check_report(invocation *inv, dat_set *set, failure *why);
