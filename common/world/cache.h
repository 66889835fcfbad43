// Inside common/world: the cache of what has been read.
#pragma once

#include "common/dat/region.h"
#include "common/world/space.h"

typedef enum { CACHED_MODEL, CACHED_ROOMS, CACHED_CELL, CACHED_BLOCK } cached_kind;

// Its contents point at each other, so it is only ever emptied whole.
typedef struct {
    dat_set *set;
    const dat_region *region;
    arena memory;
    struct cache_entry *entries;
    struct landblock *last_block; // the one last asked for, which is nearly always the next
    size_t bytes, cells_read;
    uint64_t searches; // numbers each search through portals, which marks the cells that it has reached
} geometry_cache;

void *cache_find(const geometry_cache *cache, cached_kind kind, uint32_t id);       // or NULL
void *cache_add(geometry_cache *cache, cached_kind kind, uint32_t id, size_t size); // returns it zeroed

// Memory that lasts until the cache is emptied.
void *cache_take(geometry_cache *cache, size_t count, size_t size); // zeroed
void *cache_copy(geometry_cache *cache, const void *items, size_t count, size_t size);
const char *cache_problem(geometry_cache *cache, const failure *why);

// Copies a list or a vector into a list.
#define CACHE_LIST(cache, list, from)                                                                        \
    do {                                                                                                     \
        (list).items = cache_copy(cache, (from).items, (from).count, sizeof *(list).items);                  \
        (list).count = (from).count;                                                                         \
    } while (0)

void cache_empty(geometry_cache *cache);
