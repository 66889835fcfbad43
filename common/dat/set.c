#include "common/dat/set.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <uthash.h>

#include "common/dat/container.h"
#include "common/dat/input.h"

enum { SET_PORTAL = 1, SET_CELL = 2, SET_LANGUAGE = 3, SUBSET_HIGHRES = 0x69466948 };

typedef struct {
    uint64_t key;
    dat_cache_entry entry;
    UT_hash_handle hh;
} cache_node;

struct dat_set {
    const char *folder;
    dat_container *containers[DAT_ROLE_COUNT];
    uint32_t iterations[DAT_ROLE_COUNT];
    const char *problems[DAT_ROLE_COUNT];
    cache_node *cache;
    arena memory;
};

// What a file says it is; `expected` when it does not say.
static dat_role declared_role(const dat_header *header, dat_role expected) {
    switch (header->data_set) {
    case SET_PORTAL: return header->data_subset == SUBSET_HIGHRES ? DAT_HIGHRES : DAT_PORTAL;
    case SET_CELL: return DAT_CELL;
    case SET_LANGUAGE: return DAT_LANGUAGE;
    default: return expected;
    }
}

static bool open_container(dat_set *set, dat_role role, const char *path, failure *why) {
    dat_container *c = dat_container_open(path, why);
    if (!c) return false;
    dat_role declared = declared_role(dat_container_header(c), role);
    if (declared != role) {
        failure_set(why, "%s is a renamed %s", path, dat_role_file(declared));
    } else if (dat_container_iteration(c, &set->iterations[role], why)) {
        set->containers[role] = c;
        return true;
    }
    dat_container_close(c);
    return false;
}

static bool explain_absence(const char *folder, dat_role role, failure *why) {
    DIR *listing = opendir(dat_folder_on_disk(folder).text);
    if (!listing) return failed(why, "cannot read the game data folder %s: %s", folder, strerror(errno));
    closedir(listing);
    file_path old;
    if (role == DAT_PORTAL && dat_find_in_folder(folder, "portal.dat", &old))
        return failed(why, "%s is from before mid-2005; ACE servers need the later client_portal.dat",
                      old.text);
    return failed(why, "there is no %s in %s", dat_role_file(role), folder);
}

static bool open_role(dat_set *set, dat_role role, bool required, failure *why) {
    file_path path;
    if (!dat_find_in_folder(set->folder, dat_role_file(role), &path))
        return !required || explain_absence(set->folder, role, why);
    failure problem;
    if (open_container(set, role, path.text, &problem)) return true;
    set->problems[role] = arena_format(&set->memory, "%s", problem.text);
    return !required || failed(why, "%s", problem.text);
}

static dat_set *open_requiring(const char *folder, dat_role last_required, failure *why) {
    dat_set *set = memory_allocate(1, sizeof *set);
    set->folder = arena_text(&set->memory, folder, strlen(folder));
    for (dat_role role = 0; role < DAT_ROLE_COUNT; role++) {
        if (open_role(set, role, role <= last_required, why)) continue;
        dat_set_close(set);
        return NULL;
    }
    return set;
}

dat_set *dat_set_open(const char *folder, failure *why) { return open_requiring(folder, DAT_LANGUAGE, why); }
dat_set *dat_set_inspect(const char *folder, failure *why) { return open_requiring(folder, DAT_PORTAL, why); }

void dat_set_close(dat_set *set) {
    if (!set) return;
    for (dat_role role = 0; role < DAT_ROLE_COUNT; role++) dat_container_close(set->containers[role]);
    HASH_CLEAR(hh, set->cache);
    arena_free(&set->memory);
    free(set);
}

const char *dat_set_folder(const dat_set *set) { return set->folder; }
void dat_set_release_pages(const dat_set *set) {
    for (size_t role = 0; role < DAT_ROLE_COUNT; role++)
        if (set->containers[role]) dat_container_release_pages(set->containers[role]);
}

const dat_container *dat_set_container(const dat_set *set, dat_role role) { return set->containers[role]; }
const char *dat_set_problem(const dat_set *set, dat_role role) { return set->problems[role]; }
arena *dat_set_memory(dat_set *set) { return &set->memory; }

bool dat_set_require(const dat_set *set, dat_role role, failure *why) {
    if (set->containers[role]) return true;
    return set->problems[role] ? failed(why, "%s", set->problems[role])
                               : explain_absence(set->folder, role, why);
}

dat_iterations dat_set_iterations(const dat_set *set) {
    return (dat_iterations){
        .portal = set->iterations[DAT_PORTAL],
        .language = set->iterations[DAT_LANGUAGE],
        .cell = set->containers[DAT_CELL] ? set->iterations[DAT_CELL] : DAT_RETAIL_CELL_ITERATION,
    };
}

// The cell DAT is left out: its ids are landblocks and cells, and clash with the others'.
static const dat_container *find_file(const dat_set *set, dat_id id, dat_entry *entry, failure *why) {
    bool damaged = false;
    for (dat_role role = 0; role < DAT_CELL; role++) {
        const dat_container *c = set->containers[role];
        dat_lookup lookup = c ? dat_container_find(c, id, entry, why) : DAT_ABSENT;
        if (lookup == DAT_FOUND) return c;
        damaged |= lookup == DAT_DAMAGED;
    }
    if (!damaged) failure_set(why, "the game data in %s has no file 0x%08X", set->folder, id);
    return NULL;
}

bool dat_set_has(const dat_set *set, dat_id id) { return find_file(set, id, &(dat_entry){0}, NULL); }

bool dat_set_lacks(const dat_set *set, dat_id id) {
    return dat_container_find(set->containers[DAT_PORTAL], id, &(dat_entry){0}, NULL) == DAT_ABSENT;
}

bool dat_set_read(const dat_set *set, dat_id id, buffer *out, failure *why) {
    dat_entry entry;
    const dat_container *c = find_file(set, id, &entry, why);
    return c && dat_container_read(c, &entry, out, why);
}

static dat_lookup find_cell_file(const dat_set *set, dat_id id, dat_entry *entry, failure *why) {
    const dat_container *c = set->containers[DAT_CELL];
    dat_lookup lookup = c ? dat_container_find(c, id, entry, why) : DAT_ABSENT;
    if (lookup == DAT_DAMAGED || (lookup == DAT_FOUND && entry->size)) return lookup;
    if (dat_set_require(set, DAT_CELL, why))
        failure_set(why, "%s in %s has no file 0x%08X", dat_role_file(DAT_CELL), set->folder, id);
    return DAT_ABSENT;
}

bool dat_set_lacks_cell_file(const dat_set *set, dat_id id) {
    return set->containers[DAT_CELL] && find_cell_file(set, id, &(dat_entry){0}, NULL) == DAT_ABSENT;
}

bool dat_set_read_cell_file(const dat_set *set, dat_id id, buffer *out, failure *why) {
    dat_entry entry;
    if (find_cell_file(set, id, &entry, why) != DAT_FOUND) return false;
    return dat_container_read(set->containers[DAT_CELL], &entry, out, why);
}

void *dat_set_decode(dat_set *set, const dat_format *format, dat_id id, arena *memory, failure *why) {
    if (!dat_format_covers(format, id, why)) return NULL;
    buffer file = {0};
    bool read =
        format->in_cell_dat ? dat_set_read_cell_file(set, id, &file, why) : dat_set_read(set, id, &file, why);
    void *value = read ? dat_decode(set, format, id, buffer_span(&file), memory, why) : NULL;
    buffer_free(&file);
    return value;
}

dat_cache_entry *dat_set_cache_entry(dat_set *set, uint64_t key) {
    cache_node *node;
    HASH_FIND(hh, set->cache, &key, sizeof key, node);
    if (!node) {
        node = arena_take(&set->memory, 1, sizeof *node);
        node->key = key;
        HASH_ADD(hh, set->cache, key, sizeof key, node);
    }
    return &node->entry;
}

const void *dat_set_decoded(dat_set *set, const dat_format *format, dat_id id, failure *why) {
    if (!dat_format_covers(format, id, why)) return NULL;
    dat_cache_entry *cached = dat_set_cache_entry(set, id);
    if (!cached->value && !cached->problem) {
        failure problem;
        cached->value = dat_set_decode(set, format, id, &set->memory, &problem);
        if (!cached->value) cached->problem = arena_format(&set->memory, "%s", problem.text);
    }
    if (!cached->value) failure_set(why, "%s", cached->problem);
    return cached->value;
}
