#include "common/dat/container.h"

#include <stdlib.h>
#include <zlib.h>

#include "common/dat/mapping.h"

enum {
    MAGIC = 0x5442,
    HEADER_AT = 0x140,
    OLD_HEADER_AT = 0x12C, // before Throne of Destiny
    HEADER_END = 0x190,
    LINK_SIZE = 4,
    MIN_BLOCK_SIZE = 16,
    NODE_ENTRIES = 61,
    MAX_DEPTH = 16, // retail's trees have three or four levels
    ENTRY_COMPRESSED = 1,
    MAX_ZLIB_RATIO = 1032,
};

#define ITERATION_ID 0xFFFF0001u
#define FREE_LIST_LINK 0x80000000u
#define UNINITIALISED 0xCDCDCDCDu // marks a leaf in modded files, as 0 does in retail's

typedef struct {
    uint32_t children[NODE_ENTRIES + 1];
    uint32_t count;
    dat_entry entries[NODE_ENTRIES];
} node;

_Static_assert(sizeof(node) == 1716, "a node is copied from the file whole");

// The node that the last lookup read at one depth. Lookups of neighbouring ids pass through the same nodes.
typedef struct {
    bool valid;
    uint32_t block;
    node node;
} recent_node;

struct dat_container {
    span bytes;
    char *path;
    dat_header header;
    recent_node *recent; // for each depth, and one more for finding that there are too many
};

typedef struct {
    const dat_container *from;
    uint32_t first_block;
    uint8_t *out;
    size_t size;
    const char *problem;
} copy_job;

static uint32_t word_at(const uint8_t *bytes, size_t offset) {
    uint32_t word;
    memcpy(&word, bytes + offset, sizeof word);
    return word;
}

// A chain that has looped ends on a block that it has already been through.
static bool has_looped(const copy_job *job, uint32_t last_block) {
    const dat_container *c = job->from;
    uint32_t block = job->first_block;
    for (size_t left = (job->size - 1) / (c->header.block_size - LINK_SIZE); left; left--) {
        if (block == last_block) return true;
        if (block > c->bytes.size - LINK_SIZE) break;
        block = word_at(c->bytes.data, block);
    }
    return false;
}

static const char *link_problem(const dat_container *c, uint32_t block, size_t wanted) {
    if (block == 0) return "ends too soon";
    if (block & FREE_LIST_LINK) return "runs into the free list";
    if (block < HEADER_END || block + LINK_SIZE + wanted > c->bytes.size) return "leaves the file";
    return NULL;
}

static void copy_chain(void *context) {
    copy_job *job = context;
    const dat_container *c = job->from;
    size_t payload = c->header.block_size - LINK_SIZE;
    uint32_t block = 0, next = job->first_block;
    for (size_t done = 0; done < job->size; done += payload) {
        size_t wanted = job->size - done < payload ? job->size - done : payload;
        block = next;
        job->problem = link_problem(c, block, wanted);
        if (job->problem) return;
        next = word_at(c->bytes.data, block);
        memcpy(job->out + done, c->bytes.data + block + LINK_SIZE, wanted);
    }
    if (block && next && has_looped(job, block)) job->problem = "loops";
}

// Returns NULL, or what is wrong with the chain.
static const char *read_chain(const dat_container *c, uint32_t first_block, void *out, size_t size) {
    copy_job job = {.from = c, .first_block = first_block, .out = out, .size = size};
    return mapping_guard(copy_chain, &job) ? job.problem : "can no longer be read";
}

static void copy_start(void *context) {
    copy_job *job = context;
    memcpy(job->out, job->from->bytes.data, job->size);
}

static bool read_header(dat_container *c, failure *why) {
    uint8_t start[HEADER_END];
    if (c->bytes.size < sizeof start) return failed(why, "%s is too short to be a DAT file", c->path);
    if (!mapping_guard(copy_start, &(copy_job){.from = c, .out = start, .size = sizeof start}))
        return failed(why, "cannot read %s", c->path);
    if (word_at(start, HEADER_AT) != MAGIC) {
        bool old = word_at(start, OLD_HEADER_AT) == MAGIC;
        return failed(why, "%s is %s", c->path,
                      old ? "in the format of before mid-2005, which ACE servers do not use"
                          : "not a DAT file");
    }
    c->header = (dat_header){
        .block_size = word_at(start, 0x144),
        .file_size = word_at(start, 0x148),
        .data_set = word_at(start, 0x14C),
        .data_subset = word_at(start, 0x150),
        .root = word_at(start, 0x160),
        .master_map = word_at(start, 0x170),
        .engine_version = word_at(start, 0x174),
        .game_version = word_at(start, 0x178),
        .minor_version = word_at(start, 0x18C),
    };
    if (c->header.block_size < MIN_BLOCK_SIZE)
        return failed(why, "%s is damaged: its block size is %u", c->path, c->header.block_size);
    if (c->header.file_size > c->bytes.size)
        return failed(why, "%s is truncated: it has %zu of its %u bytes", c->path, c->bytes.size,
                      c->header.file_size);
    return true;
}

dat_container *dat_container_open(const char *path, failure *why) {
    span bytes;
    if (!mapping_open(path, &bytes, why)) return NULL;
    dat_container *c = memory_allocate(1, sizeof *c);
    *c = (dat_container){.bytes = bytes, .path = memory_copy_text(path)};
    c->recent = memory_allocate(MAX_DEPTH + 1, sizeof *c->recent);
    if (read_header(c, why)) return c;
    dat_container_close(c);
    return NULL;
}

void dat_container_close(dat_container *c) {
    if (!c) return;
    mapping_close(c->bytes);
    free(c->recent);
    free(c->path);
    free(c);
}

void dat_container_release_pages(const dat_container *c) { mapping_release_pages(c->bytes); }

const dat_header *dat_container_header(const dat_container *c) { return &c->header; }

static bool read_node(const dat_container *c, uint32_t block, int depth, node *out, failure *why) {
    if (depth == MAX_DEPTH) return failed(why, "%s is damaged: its directory loops", c->path);
    const char *problem = read_chain(c, block, out, sizeof *out);
    if (problem) return failed(why, "%s is damaged: a block chain of its directory %s", c->path, problem);
    if (out->count > NODE_ENTRIES)
        return failed(why, "%s is damaged: a node of its directory claims %u entries", c->path, out->count);
    return true;
}

static bool is_leaf(const node *n) { return n->children[0] == 0 || n->children[0] == UNINITIALISED; }

static size_t entries_below(const node *n, dat_id id) {
    size_t below = 0;
    while (below < n->count && n->entries[below].id < id) below++;
    return below;
}

static const node *recent_or_read(const dat_container *c, uint32_t block, int depth, failure *why) {
    recent_node *recent = &c->recent[depth];
    if (!recent->valid || recent->block != block)
        recent->valid = read_node(c, block, depth, &recent->node, why);
    recent->block = block;
    return recent->valid ? &recent->node : NULL;
}

dat_lookup dat_container_find(const dat_container *c, dat_id id, dat_entry *out, failure *why) {
    uint32_t block = c->header.root;
    for (int depth = 0;; depth++) {
        const node *n = recent_or_read(c, block, depth, why);
        if (!n) return DAT_DAMAGED;
        size_t i = entries_below(n, id);
        if (i < n->count && n->entries[i].id == id) {
            *out = n->entries[i];
            return DAT_FOUND;
        }
        if (is_leaf(n)) return DAT_ABSENT;
        block = n->children[i];
    }
}

static bool inflate_in_place(buffer *file) {
    reader stored = reader_of(file->data, file->size);
    uLongf size = reader_u32(&stored);
    uLongf inflated = size;
    if (stored.bad || size > DAT_MAX_FILE_SIZE || size / MAX_ZLIB_RATIO > file->size) return false;
    buffer plain = {0};
    int result =
        uncompress(buffer_extend(&plain, size), &inflated, file->data + stored.at, reader_left(&stored));
    buffer_free(file);
    *file = plain;
    return result == Z_OK && inflated == size;
}

bool dat_container_read(const dat_container *c, const dat_entry *entry, buffer *out, failure *why) {
    out->size = 0;
    if (entry->size > c->bytes.size || entry->size > DAT_MAX_FILE_SIZE)
        return failed(why, "%s is damaged: file 0x%08X claims %u bytes", c->path, entry->id, entry->size);
    const char *problem = read_chain(c, entry->first_block, buffer_extend(out, entry->size), entry->size);
    if (!problem && entry->flags & ENTRY_COMPRESSED)
        problem = inflate_in_place(out) ? NULL : "does not inflate";
    if (!problem) return true;
    out->size = 0;
    return failed(why, "%s is damaged: the block chain of file 0x%08X %s", c->path, entry->id, problem);
}

bool dat_container_iteration(const dat_container *c, uint32_t *out, failure *why) {
    *out = 0;
    dat_entry entry;
    dat_lookup lookup = dat_container_find(c, ITERATION_ID, &entry, why);
    if (lookup != DAT_FOUND) return lookup == DAT_ABSENT;
    buffer file = {0};
    bool read = dat_container_read(c, &entry, &file, why);
    reader r = reader_of(file.data, file.size);
    *out = reader_u32(&r);
    buffer_free(&file);
    return read;
}

typedef struct {
    const dat_container *c;
    dat_entry_visitor *visit;
    void *context;
    int64_t last_id; // ids must ascend, which also ends the walk of a node that is reached twice
} walk;

static bool walk_node(walk *w, uint32_t block, int depth, failure *why) {
    node n;
    if (!read_node(w->c, block, depth, &n, why)) return false;
    for (size_t i = 0;; i++) {
        if (!is_leaf(&n) && !walk_node(w, n.children[i], depth + 1, why)) return false;
        if (i == n.count) return true;
        if (n.entries[i].id <= w->last_id)
            return failed(why, "%s is damaged: its directory is out of order at 0x%08X", w->c->path,
                          n.entries[i].id);
        w->last_id = n.entries[i].id;
        w->visit(w->context, &n.entries[i]);
    }
}

bool dat_container_walk(const dat_container *c, dat_entry_visitor *visit, void *context, failure *why) {
    return walk_node(&(walk){.c = c, .visit = visit, .context = context, .last_id = -1}, c->header.root, 0,
                     why);
}
