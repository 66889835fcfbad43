// Finding the player's own game data.
#pragma once

#include "common/dat/folder.h"

// The first folder that holds a client_portal.dat: `configured` (may be NULL or empty), then the game's usual
// folders in Wine, Lutris, Bottles and Proton prefixes. Never the sample set. A failure says where it looked.
bool dat_locate(const char *configured, file_path *out, failure *why);
