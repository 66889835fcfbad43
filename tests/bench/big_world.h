// A generated world of retail's size: all 65,025 landblocks, and dungeons that bring it to 805,000 files.
#pragma once

#include "common/base/paths.h"

// The largest dungeon has four levels of tiles, going east and south from the landblock's corner and down
// from 0.
enum { BIG_WORLD_DUNGEON = 0x0280, BIG_WORLD_SIDE = 32, BIG_WORLD_LEVELS = 4 };
enum { BIG_WORLD_TILE = 10, BIG_WORLD_STOREY = 6 }; // metres

enum { BIG_WORLD_FIRST_LAND = 24 }; // the columns of landblocks to the west of this one are sea and dungeons

// The folder of its DATs, in the build tree. They are written, 250 MB of them, if they are not there.
file_path big_world_folder(void);
