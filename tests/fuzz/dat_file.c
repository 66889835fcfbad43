// One file of any type that the DAT reader decodes. The input is the file's id, then its bytes.
#include <stdlib.h>

#include "common/dat/check.h"
#include "common/dat/container.h"
#include "common/dat/experience.h"
#include "common/dat/input.h"
#include "common/dat/layout.h"
#include "common/dat/spells.h"
#include "fuzz.h"
#include "tests/support/support.h"

enum {
    SEEDS_PER_TYPE = 10,
    FIRST_ODD_IMAGE = 0x0600011C,
    LAST_ODD_IMAGE = 0x06000129,
    MAX_SEED_SIZE = 24000
};

static dat_set *open_fixture(void) {
    dat_set *set = dat_set_open(test_data("fixture").text, NULL);
    if (!set) abort();
    return set;
}

static dat_set *kept_fixture(void) {
    static dat_set *set;
    if (!set) set = open_fixture();
    return set;
}

static void add_file(const dat_container *container, const dat_entry *entry) {
    buffer file = {0}, seed = {0};
    if (!dat_container_read(container, entry, &file, NULL)) abort();
    buffer_add_u32(&seed, entry->id);
    buffer_add(&seed, file.data, file.size);
    fuzz_add_seed(buffer_span(&seed));
    buffer_free(&file);
    buffer_free(&seed);
}

typedef struct {
    const dat_container *container;
    size_t seeds_by_type[256];
} seeder;

static void add_seed(void *context, const dat_entry *entry) {
    seeder *from = context;
    size_t *seeds = &from->seeds_by_type[entry->id >> 24];
    bool rare = (entry->id >= FIRST_ODD_IMAGE && entry->id <= LAST_ODD_IMAGE) || entry->id == 0x21000069;
    if (entry->size > MAX_SEED_SIZE) return;
    if (!rare) *seeds += 1;
    if (!rare && *seeds > SEEDS_PER_TYPE) return;
    add_file(from->container, entry);
}

static void add_world_seed(void *container, const dat_entry *entry) {
    static size_t seen;
    seen++;
    uint32_t type = entry->id >> 24;
    bool rare = type == 0x0D || type == 0x12 || type == 0x13 || (entry->id & 0xFFFF) == 0xFFFE;
    if (rare || seen % SEEDS_PER_TYPE == 0) add_file(container, entry);
}

// The tables that only the sample data has.
static void add_sample_seed(void *container, const dat_entry *entry) {
    if (entry->id == DAT_XP_TABLE_ID || entry->id == DAT_SPELL_TABLE_ID) add_file(container, entry);
}

void fuzz_seeds(void) {
    dat_set *sample = dat_set_open(path_of_sample_data().text, NULL);
    if (!sample) abort();
    const dat_container *portal = dat_set_container(sample, DAT_PORTAL);
    dat_container_walk(portal, add_sample_seed, (void *)portal, NULL);
    dat_set_close(sample);

    dat_set *world = dat_set_open(test_data("world").text, NULL);
    if (!world) abort();
    static const dat_role roles[] = {DAT_PORTAL, DAT_CELL};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const dat_container *container = dat_set_container(world, roles[i]);
        dat_container_walk(container, add_world_seed, (void *)container, NULL);
    }
    dat_set_close(world);

    seeder from = {0};
    for (dat_role role = DAT_PORTAL; role <= DAT_LANGUAGE; role++) {
        from.container = dat_set_container(kept_fixture(), role);
        dat_container_walk(from.container, add_seed, &from, NULL);
    }
}

// Puts the layout in the place of the fixture's own, so that it can inherit from the others and from itself.
static void resolve_layout(dat_id id, span bytes) {
    dat_set *set = open_fixture();
    const dat_layout *layout = dat_decode(set, &dat_layout_format, id, bytes, dat_set_memory(set), NULL);
    dat_set_cache_entry(set, id)->value = layout;
    EACH (const dat_element, stored, layout->roots) {
        const dat_element *root = dat_get_element(set, id, stored->id, NULL);
        if (!root) continue;
        if (root->tree_size > DAT_MAX_TREE_SIZE || root->tree_depth > DAT_MAX_TREE_DEPTH) abort();
        dat_element_find(root, 0);
        EACH (const dat_element, child, root->children) {
            dat_property_text(set, child->base_state.properties, DAT_UI_TEXT);
            dat_get_row_template(set, child, 0, NULL);
        }
    }
    dat_set_close(set);
}

void fuzz_one(span input) {
    reader r = reader_of(input.data, input.size);
    dat_id id = reader_u32(&r);
    if (r.bad) return;
    span bytes = {input.data + r.at, reader_left(&r)};
    failure why;
    dat_check_cell_file(kept_fixture(), id, bytes, &why);
    if (dat_check_file(kept_fixture(), id, bytes, &why) && dat_format_covers(&dat_layout_format, id, NULL))
        resolve_layout(id, bytes);
}
