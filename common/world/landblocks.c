#include "common/world/landblocks.h"

#include "common/world/scenery.h"

static landblock *read_terrain(geometry_cache *cache, uint32_t block) {
    landblock *b = cache_add(cache, CACHED_BLOCK, block, sizeof *b);
    b->terrain = (world_terrain){.block = block, .region = cache->region};
    b->reach = WORLD_EMPTY_BOX;
    arena scratch = {0};
    failure why;
    const dat_landblock *land = dat_read_landblock(cache->set, block, &scratch, &why);
    if (land) {
        b->terrain.land = cache_copy(cache, land, 1, sizeof *land);
        b->sea = terrain_is_sea(land);
    } else {
        b->problem = cache_problem(cache, &why);
    }
    arena_free(&scratch);
    return b;
}

static landblock *find_or_read(geometry_cache *cache, uint32_t block) {
    block = world_block_of(block);
    if (cache->last_block && cache->last_block->terrain.block == block) return cache->last_block;
    landblock *b = cache_find(cache, CACHED_BLOCK, block);
    cache->last_block = b ? b : read_terrain(cache, block);
    return cache->last_block;
}

const landblock *landblock_terrain(geometry_cache *cache, uint32_t block) {
    return find_or_read(cache, block);
}

static void place_pieces(geometry_cache *cache, landblock *b, const dat_landblock_info *info) {
    piece_vector pieces = {0};
    EACH (const dat_placed, object, info->objects)
        piece_add_model(cache, &pieces, WORLD_FROM_OBJECT, object, 1);
    EACH (const dat_building, building, info->buildings)
        piece_add_model(cache, &pieces, WORLD_FROM_SHELL, &building->shell, 1);
    scenery_vector scenery = {0};
    failure why;
    if (b->terrain.land && !scenery_generate(cache, &b->terrain, info, &scenery, &why))
        b->problem = cache_problem(cache, &why);
    EACH (const world_scenery_item, item, scenery)
        piece_add_model(cache, &pieces, WORLD_FROM_OBJECT, &item->placed, item->scale);
    EACH (const mesh_piece, piece, pieces) b->reach = box_union(b->reach, piece->bounds);
    CACHE_LIST(cache, b->pieces, pieces);
    vector_free(&scenery);
    vector_free(&pieces);
}

// Nothing says where an unreadable cell behind an entrance is, so its whole building is unknown.
static void close_building(geometry_cache *cache, indoor_cell *cell, const dat_building *building) {
    mesh_piece shell = piece_of_mesh(mesh_of_model(cache, building->shell.model), building->shell.frame, 1);
    cell->bounds = box_union(cell->bounds, shell.bounds);
    cell->reach = cell->bounds;
}

static void find_land_cells(geometry_cache *cache, landblock *b, const dat_landblock_info *info) {
    cell_vector cells = {0};
    EACH (const dat_building, building, info->buildings) {
        EACH (const dat_entrance, entrance, building->entrances) {
            if (entrance->other_cell == DAT_OUTDOORS) continue;
            indoor_cell *cell = cell_get(cache, b->terrain.block | entrance->other_cell);
            if (cell->problem && entrance->other_portal != DAT_NO_PORTAL)
                close_building(cache, cell, building);
            if (!cell->on_land) vector_push(&cells, cell);
            cell->on_land = true;
        }
    }
    cells_spread(cache, &cells, NULL);
    for (size_t i = 0; i < cells.count; i++) {
        cells.items[i]->on_land = true;
        b->reach = box_union(b->reach, cells.items[i]->reach);
    }
    CACHE_LIST(cache, b->land_cells, cells);
    vector_free(&cells);
}

static void mark_barriers(landblock *b, const dat_landblock_info *info) {
    EACH (const dat_restriction, restriction, info->restrictions) {
        uint32_t square = (restriction->cell & 0xFFFF) - 1;
        if (world_block_of(restriction->cell) != b->terrain.block || square >= COUNT_OF(b->houses)) continue;
        b->houses[square] = restriction->house;
        b->has_barriers = true;
    }
}

// The server's rule: cells under land that is level at height 0 and has no buildings, but for a few real
// islands in the north-west.
static bool is_all_dungeon(const landblock *b, const dat_landblock_info *info) {
    bool northwest = world_block_x(b->terrain.block) < 8 && world_block_y(b->terrain.block) > 247;
    if (northwest || !info->num_cells || info->buildings.count) return false;
    for (size_t i = 0; b->terrain.land && i < DAT_LANDBLOCK_VERTICES; i++)
        if (b->terrain.land->height[i]) return false;
    return true;
}

const landblock *landblock_furnished(geometry_cache *cache, uint32_t block) {
    landblock *b = find_or_read(cache, block);
    if (b->furnished) return b;
    b->furnished = true;
    arena scratch = {0};
    failure why;
    const dat_landblock_info *info = dat_read_landblock_info(cache->set, block, &scratch, &why);
    if (info) {
        b->cell_count = info->num_cells;
        b->all_dungeon = is_all_dungeon(b, info);
        place_pieces(cache, b, info);
        find_land_cells(cache, b, info);
        mark_barriers(b, info);
    } else {
        b->problem = cache_problem(cache, &why);
    }
    arena_free(&scratch);
    return b;
}

indoor_cell *landblock_cell_at(geometry_cache *cache, uint32_t block, world_vec point) {
    const landblock *b = landblock_furnished(cache, block);
    for (uint32_t i = 0; i < b->cell_count; i++) {
        indoor_cell *cell = cell_get(cache, b->terrain.block | (DAT_FIRST_INDOOR_CELL + i));
        if (cell_holds(cell, point)) return cell;
    }
    return NULL;
}

indoor_cell *landblock_dungeon_cell(geometry_cache *cache, uint32_t cell) {
    if (!world_is_indoors(cell) || (cell & 0xFFFF) >= DAT_LANDBLOCK_INFO) return NULL;
    landblock_furnished(cache, cell);
    indoor_cell *found = cell_get(cache, cell);
    return found->on_land ? NULL : found;
}

uint32_t landblock_house_at(geometry_cache *cache, uint32_t cell) {
    if (world_is_indoors(cell)) return cell_get(cache, cell)->house;
    uint32_t square = (cell & 0xFFFF) - 1;
    return square < WORLD_SQUARES * WORLD_SQUARES ? landblock_furnished(cache, cell)->houses[square] : 0;
}

static int block_along(int origin, double coordinate, int least, int most) {
    double block = origin + floor(coordinate / WORLD_BLOCK_SIZE);
    if (!(block > least)) return least;
    return block < most ? (int)block : most;
}

block_range landblock_range(uint32_t block, const world_box *box) {
    return (block_range){.x0 = block_along(world_block_x(block), box->min.x, 0, WORLD_BLOCKS),
                         .y0 = block_along(world_block_y(block), box->min.y, 0, WORLD_BLOCKS),
                         .x1 = block_along(world_block_x(block), box->max.x, -1, WORLD_BLOCKS - 1),
                         .y1 = block_along(world_block_y(block), box->max.y, -1, WORLD_BLOCKS - 1)};
}
