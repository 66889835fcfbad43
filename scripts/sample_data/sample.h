// The sample game data: a set of our own making, in the game's format.
#pragma once

#include "common/base/failure.h"

// Writes client_portal.dat, client_local_English.dat and client_cell_1.dat into `folder`. Every run gives the
// same bytes.
bool sample_write(const char *folder, failure *why);
