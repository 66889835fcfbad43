#include "common/world/world.h"

#include "common/dat/set.h"
#include "common/world/scenery.h"
#include "common/world/state.h"

world *world_open(const char *folder, failure *why) {
    dat_set *set = dat_set_inspect(folder, why);
    const dat_region *region = set && dat_set_require(set, DAT_CELL, why) ? dat_get_region(set, why) : NULL;
    if (!region) {
        dat_set_close(set);
        return NULL;
    }
    world *w = memory_allocate(1, sizeof *w);
    w->cache = (geometry_cache){.set = set, .region = region};
    w->cache_limit = WORLD_DEFAULT_CACHE_LIMIT;
    return w;
}

void world_close(world *w) {
    if (!w) return;
    cache_empty(&w->cache);
    dat_set_close(w->cache.set);
    contents_free(&w->near.fixed);
    contents_free(&w->obstacles);
    vector_free(&w->search);
    vector_free(&w->in_reach);
    free(w);
}

dat_set *world_dats(world *w) { return w->cache.set; }
const dat_region *world_region(const world *w) { return w->cache.region; }
void world_set_cache_limit(world *w, size_t bytes) { w->cache_limit = bytes; }

world_usage world_usage_of(const world *w) {
    return (world_usage){.cache_bytes = w->cache.bytes, .cells_read = w->cache.cells_read};
}

geometry_cache *world_begin_query(world *w) {
    if (w->cache.bytes > w->cache_limit) {
        cache_empty(&w->cache);
        w->near.valid = false;
    }
    return &w->cache;
}

bool world_ground_at(world *w, uint32_t block, double x, double y, world_ground *out, failure *why) {
    world_position at = world_outdoors_at(block, (world_vec){x, y, 0});
    if (!at.cell) return failed(why, "that place is off the map");
    const landblock *b = landblock_terrain(world_begin_query(w), at.cell);
    if (!b->terrain.land) return failed(why, "%s", b->problem);
    *out = terrain_ground(&b->terrain, at.x, at.y);
    return true;
}

bool world_scenery_of(world *w, uint32_t block, arena *memory, world_scenery *out, failure *why) {
    geometry_cache *cache = world_begin_query(w);
    const landblock *b = landblock_terrain(cache, block);
    if (!b->terrain.land) return failed(why, "%s", b->problem);
    const dat_landblock_info *info = dat_read_landblock_info(cache->set, block, memory, why);
    scenery_vector found = {0};
    bool made = info && scenery_generate(cache, &b->terrain, info, &found, why);
    world_scenery_item *items = arena_take(memory, found.count, sizeof *items);
    if (found.count) memcpy(items, found.items, found.count * sizeof *items);
    *out = (world_scenery){items, found.count};
    vector_free(&found);
    return made;
}

bool world_in_dungeon(world *w, uint32_t cell) { return landblock_dungeon_cell(world_begin_query(w), cell); }

bool world_same_space(world *w, uint32_t cell, uint32_t other) {
    geometry_cache *cache = world_begin_query(w);
    indoor_cell *a = landblock_dungeon_cell(cache, cell);
    const indoor_cell *b = landblock_dungeon_cell(cache, other);
    if (!a || !b) return a == b;
    if (world_block_of(cell) != world_block_of(other)) return false;
    const dungeon *first = cell_dungeon(cache, a);
    return b->dungeon == first;
}

uint32_t world_cell_at(world *w, uint32_t block, world_vec point) {
    geometry_cache *cache = world_begin_query(w);
    const indoor_cell *cell = landblock_cell_at(cache, block, point);
    if (cell) return cell->id;
    if (landblock_furnished(cache, block)->all_dungeon) return 0;
    uint32_t found = world_outdoors_at(block, point).cell;
    if (!found) return 0;
    box_contents around = {0}; // a building's cells can stick out of their landblock
    contents_add_land(&around, cache, block, &(world_box){point, point});
    EACH (const placed_cell, placed, around.cells)
        if (cell_holds(placed->cell, vec_sub(point, placed->offset))) found = placed->cell->id;
    contents_free(&around);
    return found;
}
