// A body walks through the world fixture, one of whose files is replaced. The input is the file's id, a
// byte that picks the walk, and then bytes that overwrite the file from its start.
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/dat/container.h"
#include "common/dat/set.h"
#include "common/world/body.h"
#include "fuzz.h"
#include "tests/support/support.h"

enum { LINK_SIZE = 4, MAX_COPY = 4 << 20 };

static const struct {
    world_position from;
    double east, north;
} walks[] = {
    {{0x02D50101, 150, -23, -11.995}, 0, -14},    // up steps
    {{0x02D50100, 150, 0, 0.005}, 45, 0},         // along a corridor and over a kerb
    {{0xA9B4001B, 91, 56.55, 94.005}, -10, 0},    // into a house, by its door
    {{0xA9B40111, 80.3, 54.2, 94.005}, 7, 0},     // down to its cellar
    {{0xA9B4010D, 80.2, 65.9, 94.005}, 0, -7},    // up its stairs
    {{0xA9B40024, 98.5, 79.56, 94.005}, 19, 8.9}, // over a bridge
};
enum { DUNGEON_WALKS = 2 };

static const dat_role roles[] = {DAT_CELL, DAT_PORTAL};
static file_path folder;
static dat_set *copy;
static int descriptors[DAT_ROLE_COUNT];

static void add_seed(void *container, const dat_entry *entry) {
    uint32_t type = entry->id >> 24, block = entry->id >> 16;
    bool geometry = type == 0x01 || type == 0x02 || type == 0x0D || type == 0x12 || type == 0x13;
    bool walked = block == 0xA9B4 || block == 0x02D5;
    if (container == dat_set_container(copy, DAT_CELL) ? !walked : !geometry) return;
    buffer file = {0}, seed = {0};
    if (!dat_container_read(container, entry, &file, NULL)) abort();
    buffer_add_u32(&seed, entry->id);
    size_t first = block == 0xA9B4 ? DUNGEON_WALKS : 0,
           end = block == 0x02D5 ? DUNGEON_WALKS : COUNT_OF(walks);
    buffer_add_u8(&seed, (uint8_t)(first + entry->id % (end - first)));
    buffer_add(&seed, file.data, file.size);
    fuzz_add_seed(buffer_span(&seed));
    buffer_free(&file);
    buffer_free(&seed);
}

void fuzz_seeds(void) {
    folder = scratch_folder();
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const char *name = dat_role_file(roles[i]);
        file_path path = path_format("%s/%s", folder.text, name);
        buffer bytes = {0};
        if (!file_read(test_data(path_format("world/%s", name).text).text, MAX_COPY, &bytes, NULL)) abort();
        if (!file_replace(path.text, buffer_span(&bytes), NULL)) abort();
        buffer_free(&bytes);
        descriptors[roles[i]] = open(path.text, O_RDWR | O_CLOEXEC);
    }
    copy = dat_set_inspect(folder.text, NULL);
    if (!copy) abort();
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const dat_container *container = dat_set_container(copy, roles[i]);
        dat_container_walk(container, add_seed, (void *)container, NULL);
    }
}

static void overwrite(dat_role role, const dat_entry *entry, span bytes) {
    size_t payload = dat_container_header(dat_set_container(copy, role))->block_size - LINK_SIZE;
    size_t size = bytes.size < entry->size ? bytes.size : entry->size;
    uint32_t block = entry->first_block;
    for (size_t done = 0; done < size; done += payload) {
        size_t part = size - done < payload ? size - done : payload;
        if (pwrite(descriptors[role], bytes.data + done, part, block + LINK_SIZE) < 0) abort();
        if (pread(descriptors[role], &block, LINK_SIZE, block) != LINK_SIZE) abort();
    }
}

static void check_solid(void *context, const world_solid *solid) {
    (void)context;
    if (solid->corner_count > WORLD_MAX_CORNERS || !isfinite(vec_length(solid->center))) abort();
    for (size_t i = 0; i < solid->corner_count; i++)
        if (!isfinite(vec_length(solid->corners[i]))) abort();
}

static void explore(world *w, size_t i) {
    const world_obstacle door = {
        .setup = 0x02000107, .cell = 0xA9B4010A, .frame = {{82, 56.55f, 94}, .w = 1, .z = 1}};
    const world_walker walker = {
        .body = world_body_of(w, 0x02000001, 1), .obstacles = &door, .obstacle_count = 1};
    world_position from = walks[i].from;
    world_vec point = world_point_in(from.cell, from);
    world_visit_solids(w, from.cell, box_grown((world_box){point, point}, 8), check_solid, NULL, NULL);
    world_cell_at(w, from.cell, point);
    world_stance stance;
    if (!world_place(w, &walker.body, from, &stance, NULL)) return;
    world_move move = world_walk(w, &walker, stance, walks[i].east, walks[i].north);
    world_vec way = world_offset(stance.at, move.end.at);
    if (!move.end.at.cell || !isfinite(way.z) || !(fabs(hypot(way.x, way.y) - move.distance) < 0.001))
        abort();
}

void fuzz_one(span input) {
    reader r = reader_of(input.data, input.size);
    dat_id id = reader_u32(&r);
    size_t walk = reader_u8(&r) % COUNT_OF(walks);
    for (size_t i = 0; i < COUNT_OF(roles) && !r.bad; i++) {
        const dat_container *container = dat_set_container(copy, roles[i]);
        dat_entry entry;
        buffer original = {0};
        if (dat_container_find(container, id, &entry, NULL) != DAT_FOUND) continue;
        if (!dat_container_read(container, &entry, &original, NULL)) abort();
        overwrite(roles[i], &entry, (span){input.data + r.at, reader_left(&r)});
        world *w = world_open(folder.text, NULL);
        if (w) explore(w, walk);
        world_close(w);
        overwrite(roles[i], &entry, buffer_span(&original));
        buffer_free(&original);
    }
}
