// Small worlds made by tests, for shapes that the fixture lacks.
#pragma once

#include "scripts/sample_data/writer/cells.h"
#include "scripts/sample_data/writer/models.h"
#include "world_fixture.h"

#define MADE_BLOCK 0x40400000u
enum { MADE_GROUND = 10, MADE_ROOM_SIZE = 10 };

// Level land at MADE_GROUND, in MADE_BLOCK. Change `land` and `info`, and add files, before opening it.
typedef struct {
    archive portal, cells;
    landblock_spec land;
    landblock_info_spec info;
    uint32_t barred_square; // a cell id, or 0. With one, `info` is not used
    file_path folder;       // once it has been opened
} made_world;

made_world made_begin(void);
world *made_open(made_world *m); // writes the files and frees the rest

// A solid block, centred on its origin across x and reaching from it along y. Its top slopes from the
// height `near` to the height `far`.
dat_id made_block(made_world *m, float width, float length, float near, float far);

void made_put(made_world *m, dat_id model, float x, float y, float heading); // on the ground

// Adds a dungeon of open square rooms, `side` by `side`, with floors at height 0. The room i east and j north
// has the number 0x100 + side * i + j, and its centre at MADE_ROOM_SIZE times i and j. `object` stands at the
// centre of the first, unless it is 0.
void made_hall(made_world *m, int side, dat_id object);
