// Writes the files of the cell DAT. A `block` is the top half of a cell id, such as 0xA9B4.
#pragma once

#include "scripts/sample_data/writer/archive.h"
#include "scripts/sample_data/writer/facets.h"

enum { CELLS_VERTICES = 9, CELLS_FIRST_INDOOR = 0x100, CELLS_OUTDOORS = 0xFFFF };

// Vertices are indexed [east][north].
typedef struct {
    bool has_info;
    uint16_t terrain[CELLS_VERTICES][CELLS_VERTICES];
    uint8_t heights[CELLS_VERTICES][CELLS_VERTICES];
} landblock_spec;

static inline uint16_t cells_terrain_word(bool road, uint32_t type, uint32_t scene_slot) {
    return (uint16_t)(road | type << 2 | scene_slot << 11);
}

void cells_write_landblock(archive *cells, uint32_t block, const landblock_spec *land);

typedef struct {
    uint32_t model; // a GfxObj or a Setup
    placing at;     // in the landblock, even indoors
} object_spec;

typedef VECTOR(object_spec) object_specs;
typedef VECTOR(uint16_t) cell_numbers;

typedef struct {
    uint16_t cell, portal; // the cell behind it, and that cell's portal to the outdoors
    cell_numbers visible;
} entrance_spec;

typedef struct {
    object_spec shell;
    VECTOR(entrance_spec) entrances;
} building_spec;

typedef struct {
    uint32_t cell_count;
    object_specs objects;
    VECTOR(building_spec) buildings;
} landblock_info_spec;

void cells_write_info(archive *cells, uint32_t block, const landblock_info_spec *info);
void cells_free_info(landblock_info_spec *info);

// Its polygon faces into the cell, and the other cell's matches it exactly.
typedef struct {
    uint16_t polygon;      // from models_opening_key
    uint16_t other_cell;   // or CELLS_OUTDOORS
    uint16_t other_portal; // an index into that cell's portals, or into the building's entrances
} portal_spec;

typedef struct {
    uint32_t environment;
    uint16_t shape;
    facet_surfaces surfaces;
    placing at;
    bool sees_outdoors;
    VECTOR(portal_spec) portals; // in the order of the shape's openings
    cell_numbers visible;
    object_specs objects;
} indoor_cell_spec;

void cells_write_indoor(archive *cells, uint32_t id, const indoor_cell_spec *cell);
void cells_free_indoor(indoor_cell_spec *cell);
