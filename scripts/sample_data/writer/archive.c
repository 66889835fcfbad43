// Writes a DAT container: files in block chains, under a B-tree of their ids.
#include "scripts/sample_data/writer/archive.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "common/base/files.h"
#include "common/base/memory.h"

enum {
    HEADER_SPACE = 1024,
    HEADER_OFFSET = 0x140,
    MAGIC = 0x5442,
    MINOR_VERSION = 6657,
    BRANCHES = 62,
    FIRST_FREE_ID = 0x8000,
};
#define ITERATION_FILE 0xFFFF0001u

// These three lie in memory as they do on disk.
typedef struct {
    uint32_t magic, block_size, file_size, data_set, data_subset, free_list[3], root, lru[3];
    uint32_t master_map, engine_version, game_version, guid[4], minor_version;
} header;

typedef struct archive_entry {
    uint16_t flags, version;
    uint32_t id, first_block, size, unix_time, iteration;
} entry;

typedef struct {
    uint32_t children[BRANCHES], count;
    entry entries[BRANCHES - 1];
} node;

_Static_assert(sizeof(header) == 0x50 && sizeof(node) == 1716, "no padding");

static uint32_t block_size(const archive *a) { return a->data_set == ARCHIVE_CELL_SET ? 256 : 1024; }

// Returns the offset of the first block.
static uint32_t add_chain(archive *a, span contents) {
    if (!a->blocks.size) buffer_add_zeros(&a->blocks, HEADER_SPACE);
    size_t payload = block_size(a) - sizeof(uint32_t);
    uint32_t first = (uint32_t)a->blocks.size;
    reader rest = reader_of(contents.data, contents.size);
    do {
        bool last = reader_left(&rest) <= payload;
        size_t size = last ? reader_left(&rest) : payload;
        buffer_add_u32(&a->blocks, last ? 0 : (uint32_t)a->blocks.size + block_size(a));
        buffer_add(&a->blocks, reader_bytes(&rest, size), size);
        buffer_add_zeros(&a->blocks, payload - size);
    } while (reader_left(&rest));
    return first;
}

void archive_add(archive *a, uint32_t id, span contents) {
    uint32_t first_block = add_chain(a, contents);
    entry added = {.version = 2,
                   .id = id,
                   .first_block = first_block,
                   .size = (uint32_t)contents.size,
                   .iteration = a->iteration};
    vector_push(&a->entries, added);
}

uint32_t archive_new_id(archive *a, uint32_t kind) {
    uint32_t *issued = &a->issued[(kind >> 24) % COUNT_OF(a->issued)];
    uint32_t id = (kind & 0xFF000000) + FIRST_FREE_ID + *issued;
    *issued += 1;
    return id;
}

uint32_t archive_id_or_new(archive *a, uint32_t id, uint32_t kind) {
    return id ? id : archive_new_id(a, kind);
}

buffer archive_begin_file(uint32_t id) {
    buffer file = {0};
    buffer_add_u32(&file, id);
    return file;
}

uint32_t archive_end_file(archive *a, buffer *file) {
    reader start = reader_of(file->data, file->size);
    uint32_t id = reader_u32(&start);
    archive_add(a, id, buffer_span(file));
    buffer_free(file);
    return id;
}

// Each child takes an even share of fewer than `reach` entries; a reach of 1 makes a leaf.
static uint32_t add_node(archive *a, const entry *entries, size_t count, size_t reach) {
    size_t children = count / reach + 1, start = 0;
    node made = {.count = (uint32_t)children - 1};
    for (size_t i = 0; i < children; i++) {
        size_t end = (count + 1) * (i + 1) / children - 1;
        if (reach > 1) made.children[i] = add_node(a, entries + start, end - start, reach / BRANCHES);
        if (i < made.count) made.entries[i] = entries[end];
        start = end + 1;
    }
    return add_chain(a, (span){(const uint8_t *)&made, sizeof made});
}

static int by_id(const void *left, const void *right) {
    const entry *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static bool finish(archive *a, failure *why) {
    const int32_t one_run[] = {(int32_t)a->iteration, -(int32_t)a->iteration, 1};
    archive_add(a, ITERATION_FILE, (span){(const uint8_t *)one_run, sizeof one_run});

    entry *entries = a->entries.items;
    size_t count = a->entries.count, reach = 1;
    qsort(entries, count, sizeof *entries, by_id);
    for (size_t i = 1; i < count; i++)
        if (entries[i].id == entries[i - 1].id)
            return failed(why, "file 0x%08X was added twice", entries[i].id);
    while (count >= reach * BRANCHES) reach *= BRANCHES;

    uint32_t root = add_node(a, entries, count, reach);
    header top = {.magic = MAGIC,
                  .block_size = block_size(a),
                  .file_size = (uint32_t)a->blocks.size,
                  .data_set = a->data_set,
                  .data_subset = a->data_subset,
                  .root = root,
                  .master_map = a->master_map,
                  .engine_version = a->data_set == ARCHIVE_CELL_SET ? 22 : 110,
                  .minor_version = MINOR_VERSION};
    memcpy(a->blocks.data + HEADER_OFFSET, &top, sizeof top);
    return true;
}

bool archive_save(archive *a, const char *path, failure *why) {
    bool saved = finish(a, why);
    if (saved) saved = file_replace(path, buffer_span(&a->blocks), why);
    if (saved) chmod(path, 0644); // file_replace makes it readable only by its owner
    archive_free(a);
    return saved;
}

void archive_free(archive *a) {
    buffer_free(&a->blocks);
    vector_free(&a->entries);
}
