// One .dat file: a B-tree of numbered files, each stored as a chain of blocks. It is for one thread at a
// time.
#pragma once

#include "common/base/bytes.h"
#include "common/dat/types.h"

typedef struct dat_container dat_container;

enum { DAT_MAX_FILE_SIZE = 64 << 20 }; // of one file inside a container

typedef struct {
    uint32_t block_size, file_size, data_set, data_subset, root, master_map;
    uint32_t engine_version, game_version, minor_version;
} dat_header;

typedef struct {
    uint16_t flags, version;
    dat_id id;
    uint32_t first_block, size, unix_time, iteration;
} dat_entry;

dat_container *dat_container_open(const char *path, failure *why);

void dat_container_close(dat_container *c); // takes NULL
void dat_container_release_pages(const dat_container *c);

const dat_header *dat_container_header(const dat_container *c);

// The number of patches applied, by which servers tell versions apart; 0 when none is recorded.
bool dat_container_iteration(const dat_container *c, uint32_t *out, failure *why);

typedef enum { DAT_FOUND, DAT_ABSENT, DAT_DAMAGED } dat_lookup;

// Fills in `why` for DAT_DAMAGED only.
dat_lookup dat_container_find(const dat_container *c, dat_id id, dat_entry *out, failure *why);

// Replaces the contents of `out` with the file, inflated if need be.
bool dat_container_read(const dat_container *c, const dat_entry *entry, buffer *out, failure *why);

// Visits every entry by ascending id. Fails at the first damage to the directory.
typedef void dat_entry_visitor(void *context, const dat_entry *entry);
bool dat_container_walk(const dat_container *c, dat_entry_visitor *visit, void *context, failure *why);
