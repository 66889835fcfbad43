// Finding the player's own game data.
#pragma once

#include "common/base/paths.h"

// The first folder that holds a client_portal.dat: `configured` (may be NULL or empty), then the game's usual
// folders in Wine, Lutris, Bottles and Proton prefixes. Never the sample set. A failure says where it looked.
bool dat_locate(const char *configured, file_path *out, failure *why);

// The entry of `folder` called `name` in any letter case; the exact spelling wins.
bool dat_find_in_folder(const char *folder, const char *name, file_path *out);
