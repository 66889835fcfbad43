// Writes a DAT container: files in block chains, under a B-tree of their ids.
#pragma once

#include "common/base/bytes.h"
#include "common/base/failure.h"
#include "common/base/vector.h"

enum { ARCHIVE_PORTAL_SET = 1, ARCHIVE_CELL_SET, ARCHIVE_LANGUAGE_SET }; // data_set

// Fill in the first four fields and leave the rest zero.
typedef struct {
    uint32_t data_set, data_subset, master_map, iteration;

    buffer blocks;                        // the container so far
    VECTOR(struct archive_entry) entries; // one for each file added
    uint32_t issued[0x40];                // by the top byte of the id
} archive;

// Copies a file in. Ids may come in any order.
void archive_add(archive *a, uint32_t id, span contents);

// An id with the same top byte as `kind` that this function has not given before. Its low 24 bits are at
// least 0x8000, above every id that retail fixes.
uint32_t archive_new_id(archive *a, uint32_t kind);
uint32_t archive_id_or_new(archive *a, uint32_t id, uint32_t kind); // `id`, unless that is 0

// Nearly every file opens with its own id. archive_begin_file writes it; archive_end_file adds the file under
// it, frees the buffer and returns the id.
buffer archive_begin_file(uint32_t id);
uint32_t archive_end_file(archive *a, buffer *file);

// Adds the iteration file and the tree, writes the container to `path`, and frees it even on failure.
// An id that was added twice is a failure.
bool archive_save(archive *a, const char *path, failure *why);

void archive_free(archive *a); // harmless after archive_save
