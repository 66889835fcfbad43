// Prints the character's sheet.
#pragma once

#include "common/rules/character_sheet.h"
#include "scripts/cli/invocation.h"

void sheet_print(invocation *inv, const sheet_tables *tables); // as text, or as --json asks

// After remote_connect: fails unless the server has described the character.
bool sheet_require(invocation *inv, failure *why);
