#include "common/dat/cells.h"

#include "common/dat/polygons.h"
#include "common/dat/set.h"

enum { INFO_HAS_RESTRICTIONS = 1, CELL_HAS_OBJECTS = 2, CELL_HAS_RESTRICTION = 8 };
enum { SURFACE_BASE = 0x08000000, ENVIRONMENT_BASE = 0x0D000000, LAST_INDOOR_CELL = DAT_LANDBLOCK_INFO - 1 };

_Static_assert(sizeof(dat_placed) == 32 && sizeof(dat_cell_portal) == 8, "these are copied from files whole");

static void decode_landblock(dat_input *in, void *out) {
    dat_landblock *land = out;
    land->has_info = reader_u32(&in->r);
    READ_VALUE(in, land->terrain);
    READ_VALUE(in, land->height);
    reader_align4(&in->r);
}

static void read_entrance(dat_input *in, dat_entrance *entrance) {
    entrance->flags = reader_u16(&in->r);
    entrance->other_cell = reader_u16(&in->r);
    entrance->other_portal = reader_u16(&in->r);
    READ_VALUES(in, entrance->visible, reader_u16(&in->r));
    reader_align4(&in->r);
}

static void read_building(dat_input *in, dat_building *building) {
    READ_VALUE(in, building->shell);
    reader_u32(&in->r); // the leaves of its drawing tree
    READ_LIST(in, building->entrances, reader_u32(&in->r), read_entrance);
}

static void decode_landblock_info(dat_input *in, void *out) {
    dat_landblock_info *info = out;
    info->num_cells = reader_u32(&in->r);
    if (info->num_cells > LAST_INDOOR_CELL - DAT_FIRST_INDOOR_CELL + 1)
        dat_reject(in, "it counts %u cells, more than there are ids for", info->num_cells);
    READ_VALUES(in, info->objects, reader_u32(&in->r));
    size_t buildings = reader_u16(&in->r);
    uint16_t flags = reader_u16(&in->r);
    READ_LIST(in, info->buildings, buildings, read_building);
    if (flags & INFO_HAS_RESTRICTIONS)
        READ_VALUES(in, info->restrictions, dat_read_packed_table_count(in, NULL));
}

static void read_surface(dat_input *in, dat_id *surface) { *surface = SURFACE_BASE | reader_u16(&in->r); }

static void decode_env_cell(dat_input *in, void *out) {
    dat_env_cell *cell = out;
    cell->flags = reader_u32(&in->r);
    reader_u32(&in->r); // its id again
    size_t surfaces = reader_u8(&in->r);
    size_t portals = reader_u8(&in->r);
    size_t visible = reader_u16(&in->r);
    READ_LIST(in, cell->surfaces, surfaces, read_surface);
    cell->environment = ENVIRONMENT_BASE | reader_u16(&in->r);
    cell->shape = reader_u16(&in->r);
    READ_VALUE(in, cell->frame);
    READ_VALUES(in, cell->portals, portals);
    READ_VALUES(in, cell->visible, visible);
    if (cell->flags & CELL_HAS_OBJECTS) READ_VALUES(in, cell->objects, reader_u32(&in->r));
    if (cell->flags & CELL_HAS_RESTRICTION) cell->restriction = reader_u32(&in->r);
}

static void read_shape(dat_input *in, dat_shape *shape) {
    shape->id = reader_u32(&in->r);
    size_t polygons = reader_u32(&in->r);
    size_t physics_polygons = reader_u32(&in->r);
    size_t portals = reader_u32(&in->r);
    dat_read_vertices(in, &shape->vertices);
    dat_read_polygons(in, &shape->polygons, polygons, &shape->vertices, SIZE_MAX);
    SORT_BY_KEY(shape->polygons);
    READ_VALUES(in, shape->portals, portals);
    reader_align4(&in->r);
    shape->hull.items = dat_read_hull(in, &shape->hull.count);
    dat_read_polygons(in, &shape->physics_polygons, physics_polygons, &shape->vertices, 0);
    dat_skip_tree(in, DAT_PHYSICS_TREE);
    if (reader_u32(&in->r)) dat_skip_tree(in, DAT_DRAWING_TREE);
    reader_align4(&in->r);
}

static void decode_environment(dat_input *in, void *out) {
    dat_environment *shapes = out;
    READ_LIST(in, *shapes, reader_u32(&in->r), read_shape);
    SORT_BY_KEY(*shapes);
}

const dat_format dat_landblock_format = {.name = "CellLandblock",
                                         .first = DAT_LANDBLOCK,
                                         .last = DAT_LANDBLOCK,
                                         .size = sizeof(dat_landblock),
                                         .decode = decode_landblock,
                                         .in_cell_dat = true};
const dat_format dat_landblock_info_format = {.name = "LandblockInfo",
                                              .first = DAT_LANDBLOCK_INFO,
                                              .last = DAT_LANDBLOCK_INFO,
                                              .size = sizeof(dat_landblock_info),
                                              .decode = decode_landblock_info,
                                              .in_cell_dat = true};
const dat_format dat_env_cell_format = {.name = "EnvCell",
                                        .first = DAT_FIRST_INDOOR_CELL,
                                        .last = LAST_INDOOR_CELL,
                                        .size = sizeof(dat_env_cell),
                                        .decode = decode_env_cell,
                                        .in_cell_dat = true};
const dat_format dat_environment_format = {"Environment", IDS_WITH_TOP_BYTE(0x0D), sizeof(dat_environment),
                                           decode_environment};

const dat_landblock *dat_read_landblock(dat_set *set, uint32_t cell, arena *memory, failure *why) {
    return dat_set_decode(set, &dat_landblock_format, cell | DAT_LANDBLOCK, memory, why);
}

const dat_landblock_info *dat_read_landblock_info(dat_set *set, uint32_t cell, arena *memory, failure *why) {
    static const dat_landblock_info empty;
    dat_id id = (cell & 0xFFFF0000u) | DAT_LANDBLOCK_INFO;
    return dat_set_lacks_cell_file(set, id)
               ? &empty
               : dat_set_decode(set, &dat_landblock_info_format, id, memory, why);
}

const dat_env_cell *dat_read_env_cell(dat_set *set, uint32_t cell, arena *memory, failure *why) {
    return dat_set_decode(set, &dat_env_cell_format, cell, memory, why);
}

const dat_environment *dat_read_environment(dat_set *set, dat_id id, arena *memory, failure *why) {
    return dat_set_decode(set, &dat_environment_format, id, memory, why);
}

const dat_shape *dat_environment_shape(const dat_environment *environment, uint32_t id) {
    return FIND_BY_KEY(*environment, id);
}

const dat_polygon *dat_shape_polygon(const dat_shape *shape, uint32_t id) {
    return FIND_BY_KEY(shape->polygons, id);
}
