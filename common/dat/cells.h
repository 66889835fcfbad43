// The files of client_cell_1.dat: land, what stands on it, and indoor cells; and the rooms that cells share.
//
// There are far too many to keep, so each dat_read_* function decodes its file anew, into the caller's arena.
// NULL means that the file is missing or damaged, and `why` (which may be NULL) says which.
#pragma once

#include "common/dat/model.h"

// A cell id is `x << 24 | y << 16 | number`, where x and y count landblocks east and north. Numbers 1 to 64
// are the squares of the land, which have no file.
enum { DAT_FIRST_INDOOR_CELL = 0x100, DAT_LANDBLOCK_INFO = 0xFFFE, DAT_LANDBLOCK = 0xFFFF };

enum { DAT_LANDBLOCK_SIDE = 9, DAT_LANDBLOCK_VERTICES = 81 };

// CellLandblock. The vertex i east and j north is at index 9i + j.
typedef struct {
    bool has_info;
    uint16_t terrain[DAT_LANDBLOCK_VERTICES];
    uint8_t height[DAT_LANDBLOCK_VERTICES]; // indices into the Region's heights
} dat_landblock;

static inline unsigned dat_terrain_road(uint16_t terrain) { return terrain & 3; } // 0: none
static inline unsigned dat_terrain_type(uint16_t terrain) { return terrain >> 2 & 31; }
static inline unsigned dat_terrain_scene_slot(uint16_t terrain) { return terrain >> 11; }

// `cell` is any id in the landblock, here and in dat_read_landblock_info.
const dat_landblock *dat_read_landblock(dat_set *set, uint32_t cell, arena *memory, failure *why);

typedef struct {
    dat_id model;    // a GfxObj or a Setup
    dat_frame frame; // in the landblock's coordinates, even for an object in a cell
} dat_placed;

typedef DAT_LIST(dat_placed) dat_placed_list;
typedef DAT_LIST(uint16_t) dat_cell_numbers; // of cells in the same landblock

enum { DAT_NO_PORTAL = 0xFFFF }; // an `other_portal` that leads nowhere

// An opening in a building's shell, and the cell behind it.
typedef struct {
    uint16_t flags, other_cell, other_portal;
    dat_cell_numbers visible;
} dat_entrance;

typedef struct {
    dat_placed shell;
    DAT_LIST(dat_entrance) entrances;
} dat_building;

typedef struct {
    uint32_t cell, house; // the house's barrier stops strangers at the cell
} dat_restriction;

typedef struct {
    uint32_t num_cells; // numbered from DAT_FIRST_INDOOR_CELL on
    dat_placed_list objects;
    DAT_LIST(dat_building) buildings;
    DAT_LIST(dat_restriction) restrictions;
} dat_landblock_info;

// A landblock with no such file has no objects or cells, and reads as an empty one.
const dat_landblock_info *dat_read_landblock_info(dat_set *set, uint32_t cell, arena *memory, failure *why);

enum { DAT_PORTAL_EXACT = 1, DAT_PORTAL_FROM_FRONT = 2, DAT_PORTAL_OUTDOORS = 4 }; // dat_cell_portal.flags
enum { DAT_OUTDOORS = 0xFFFF };                                                    // its `other_cell`

// An opening for sight between two cells. A body need not fit through it.
typedef struct {
    uint16_t flags;
    uint16_t polygon; // the id of one of the shape's drawn polygons
    uint16_t other_cell, other_portal;
} dat_cell_portal;

enum { DAT_CELL_SEES_OUTDOORS = 1 }; // dat_env_cell.flags

// EnvCell: one indoor cell.
typedef struct {
    uint32_t flags;
    dat_ids surfaces; // which the shape's polygons index
    dat_id environment;
    uint32_t shape;
    dat_frame frame; // from the shape's coordinates to the landblock's
    DAT_LIST(dat_cell_portal) portals;
    dat_cell_numbers visible;
    dat_placed_list objects;
    uint32_t restriction; // the house whose barrier is here, or 0
} dat_env_cell;

const dat_env_cell *dat_read_env_cell(dat_set *set, uint32_t cell, arena *memory, failure *why);

// One room (CellStruct), which many cells use with their own frames and surfaces.
typedef struct {
    uint32_t id;
    dat_vertices vertices;
    dat_polygons polygons;         // drawn, by ascending id. Check a surface index against the cell's list
    DAT_LIST(uint16_t) portals;    // the ids of the drawn polygons that are openings
    DAT_LIST(dat_plane) hull;      // the cell is the space in front of all of these
    dat_polygons physics_polygons; // convex, and facing into the room
} dat_shape;

// Environment, from the portal DAT: shapes by ascending id.
typedef DAT_LIST(dat_shape) dat_environment;

const dat_environment *dat_read_environment(dat_set *set, dat_id id, arena *memory, failure *why);

const dat_shape *dat_environment_shape(const dat_environment *environment, uint32_t id); // or NULL
const dat_polygon *dat_shape_polygon(const dat_shape *shape, uint32_t id);               // drawn; or NULL
