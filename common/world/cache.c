#include "common/world/cache.h"

#include <stdalign.h>
#include <string.h>
#include <uthash.h>

struct cache_entry {
    uint64_t key;
    UT_hash_handle hh;
    alignas(double) char value[];
};

static uint64_t key_of(cached_kind kind, uint32_t id) { return (uint64_t)kind << 32 | id; }

void *cache_find(const geometry_cache *cache, cached_kind kind, uint32_t id) {
    uint64_t key = key_of(kind, id);
    struct cache_entry *entry;
    HASH_FIND(hh, cache->entries, &key, sizeof key, entry);
    return entry ? entry->value : NULL;
}

void *cache_add(geometry_cache *cache, cached_kind kind, uint32_t id, size_t size) {
    struct cache_entry *entry = cache_take(cache, 1, sizeof *entry + size);
    entry->key = key_of(kind, id);
    HASH_ADD(hh, cache->entries, key, sizeof entry->key, entry);
    return entry->value;
}

void *cache_take(geometry_cache *cache, size_t count, size_t size) {
    cache->bytes += count * size;
    return arena_take(&cache->memory, count, size);
}

void *cache_copy(geometry_cache *cache, const void *items, size_t count, size_t size) {
    return count ? memcpy(cache_take(cache, count, size), items, count * size) : NULL;
}

const char *cache_problem(geometry_cache *cache, const failure *why) {
    return cache_copy(cache, why->text, strlen(why->text) + 1, 1);
}

void cache_empty(geometry_cache *cache) {
    HASH_CLEAR(hh, cache->entries);
    arena_free(&cache->memory);
    cache->last_block = NULL;
    cache->bytes = 0;
}
