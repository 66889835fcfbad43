// Chooses the game data that a command reads.
#pragma once

#include "common/dat/set.h"
#include "common/store/settings.h"
#include "scripts/cli/invocation.h"

// The game data to read: --dat-dir, else the running instance's, else the settings', else the sample set.
// The path is absolute. Fails rather than name a relayed game's contracts from the sample set.
bool game_data_choose(invocation *inv, file_path *out, failure *why);

// Whether the session on inv->bus is a relayed game's for which nothing names any game data.
bool game_data_is_missing(invocation *inv);

// Opens what game_data_choose chose. Release it with dat_set_close.
dat_set *game_data_open(invocation *inv, failure *why);

// The folder's absolute path if it holds game data that opens, or else NULL.
const char *game_data_check(invocation *inv, const char *folder, failure *why);

// The same for the game's own data: that of the settings, or in the usual Wine and Lutris places.
const char *game_data_find_players(invocation *inv, const settings *saved, failure *why);
