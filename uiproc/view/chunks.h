// Inside uiproc/view: a landblock's outdoors, or one indoor cell, ready to draw. A chunk never changes, and
// points into no game data.
#pragma once

#include "uiproc/view/assets.h"
#include "uiproc/view/doorways.h"
#include "uiproc/view/terrain_mesh.h"

typedef struct {
    view_prop shell;
    view_doorways doorways;
    VECTOR(uint16_t) inside; // the numbers of the cells that can be seen through those
} view_building;

typedef struct {
    uint32_t id;             // a cell, or a landblock's with DAT_LANDBLOCK
    VECTOR(view_prop) props; // objects and scenery

    // Of a landblock.
    dat_landblock heights;
    terrain_mesh land;
    world_box squares[LAND_SQUARES];
    VECTOR(view_building) buildings;

    // Of a cell.
    view_prop room;
    VECTOR(uint16_t) visible;
    view_lamps lamps;
    bool sees_outdoors;

    VECTOR(struct chunk_model *) models;
    arena memory;
} view_chunk;

// NULL when it is missing or damaged. Both are for the thread that has `assets`.
view_chunk *chunk_load(view_assets *assets, uint32_t id);
void chunk_free(view_chunk *chunk);
