#include "big_world.h"

#include "common/base/files.h"
#include "common/base/random.h"
#include "common/dat/container.h"
#include "scripts/sample_data/writer/cells.h"
#include "scripts/sample_data/writer/models.h"
#include "tests/support/support.h"

enum { EDITION = 2 }; // raise it with any change to what is generated
enum { BLOCKS = 255, DUNGEONS = 5346 };

// The land.

static double lattice(int x, int y, int octave) {
    return rng_unit(&(rng){(uint64_t)octave << 40 | (uint64_t)x << 20 | (uint64_t)y});
}

// From 0 to 1, changing over `spacing` vertices.
static double noise(int x, int y, int spacing) {
    int i = x / spacing, j = y / spacing;
    double u = (double)(x % spacing) / spacing, v = (double)(y % spacing) / spacing;
    return (1 - v) * ((1 - u) * lattice(i, j, spacing) + u * lattice(i + 1, j, spacing)) +
           v * ((1 - u) * lattice(i, j + 1, spacing) + u * lattice(i + 1, j + 1, spacing));
}

// Seas, plains and mountains, which are too steep to walk in places.
static int height_byte(int x, int y) {
    double inland = fmin(fmax((x - 8.0 * BIG_WORLD_FIRST_LAND) / 40, 0), 1);
    double base = noise(x, y, 150);
    double height =
        130 * base - 25 + 25 * noise(x, y, 23) + base * base * (70 * noise(x, y, 3) + 25 * noise(x, y, 1));
    return (int)fmax(inland * height, 0);
}

static void write_landblock(archive *cells, int block_x, int block_y, bool has_info) {
    enum { WATER = 16, DRY_TYPES = 16, SCENE_SLOTS = 3, ROAD_SPACING = 97 };
    landblock_spec land = {.has_info = has_info};
    for (int i = 0; i < CELLS_VERTICES; i++) {
        for (int j = 0; j < CELLS_VERTICES; j++) {
            int x = 8 * block_x + i, y = 8 * block_y + j;
            int height = height_byte(x, y);
            uint32_t type = height ? (uint32_t)(DRY_TYPES * noise(x, y, 11)) : WATER;
            bool road = height && (x % ROAD_SPACING == 0 || y % ROAD_SPACING == 0);
            land.heights[i][j] = (uint8_t)height;
            land.terrain[i][j] = cells_terrain_word(road, type, (uint32_t)(SCENE_SLOTS * lattice(x, y, 0)));
        }
    }
    cells_write_landblock(cells, (uint32_t)(block_x << 8 | block_y), &land);
}

// The shapes of dungeons. A tile's doors are a bit for each side.

enum { NORTH, EAST, SOUTH, WEST, SIDES };
enum { DOOR_SETS = 1 << SIDES, RAMP_SHAPE = 2 * DOOR_SETS, SHAPES }; // corridors, rooms, and the ramp
enum { WALL = FACET_DRAWN | FACET_SOLID };

static const float HALF_TILE = BIG_WORLD_TILE / 2.0f, HALF_CORRIDOR = 1.65f, HALF_ROOM = 4.7f, CEILING = 4;

typedef struct {
    uint32_t surface, environment, pillar, grate;
    facet_list shapes[SHAPES];
} kit;

// The corners are those of the north side, and are turned to `side`.
static void add_quad(facet_list *list, uint32_t roles, uint32_t surface, int side, const vec3s corners[4]) {
    facet quad = {.roles = roles, .surface = surface, .count = 4};
    for (size_t i = 0; i < 4; i++) {
        quad.corners[i].at = corners[i];
        for (int turn = 0; turn < side; turn++)
            quad.corners[i].at = xyz(quad.corners[i].at.y, -quad.corners[i].at.x, quad.corners[i].at.z);
    }
    vector_push(list, quad);
}

// Standing on the line from `a` to `b`, and facing to its right.
static void add_wall(facet_list *list, uint32_t roles, uint32_t surface, int side, vec3s a, vec3s b) {
    add_quad(list, roles, surface, side,
             (vec3s[]){a, b, xyz(b.x, b.y, b.z + CEILING), xyz(a.x, a.y, a.z + CEILING)});
}

// A floor and its ceiling, from the middle of one end to that of the other, further north.
static void add_floor(facet_list *list, uint32_t surface, int side, float half, vec3s a, vec3s b) {
    add_quad(list, WALL, surface, side,
             (vec3s[]){xyz(-half, a.y, a.z), xyz(half, a.y, a.z), xyz(half, b.y, b.z), xyz(-half, b.y, b.z)});
    a.z += CEILING;
    b.z += CEILING;
    add_quad(list, WALL, surface, side,
             (vec3s[]){xyz(-half, b.y, b.z), xyz(half, b.y, b.z), xyz(half, a.y, a.z), xyz(-half, a.y, a.z)});
}

// A corridor from `a` to a portal at `b`.
static void add_arm(facet_list *list, uint32_t surface, int side, vec3s a, vec3s b) {
    float half = HALF_CORRIDOR;
    add_floor(list, surface, side, half, a, b);
    add_wall(list, WALL, surface, side, xyz(-half, a.y, a.z), xyz(-half, b.y, b.z));
    add_wall(list, WALL, surface, side, xyz(half, b.y, b.z), xyz(half, a.y, a.z));
    add_wall(list, FACET_OPENING, surface, side, xyz(-half, b.y, b.z), xyz(half, b.y, b.z));
}

static facet_list tile_shape(uint32_t surface, int doors, float half) {
    facet_list list = {0};
    add_floor(&list, surface, NORTH, half, xyz(0, -half, 0), xyz(0, half, 0));
    for (int side = 0; side < SIDES; side++) {
        if (!(doors & 1 << side)) {
            add_wall(&list, WALL, surface, side, xyz(-half, half, 0), xyz(half, half, 0));
            continue;
        }
        add_arm(&list, surface, side, xyz(0, half, 0), xyz(0, HALF_TILE, 0));
        if (half == HALF_CORRIDOR) continue;
        add_wall(&list, WALL, surface, side, xyz(-half, half, 0), xyz(-HALF_CORRIDOR, half, 0));
        add_wall(&list, WALL, surface, side, xyz(HALF_CORRIDOR, half, 0), xyz(half, half, 0));
    }
    return list;
}

// Down a storey, from west to east.
static facet_list ramp_shape(uint32_t surface) {
    facet_list list = {0};
    vec3s middle = xyz(0, 0, -BIG_WORLD_STOREY / 2.0f);
    add_arm(&list, surface, EAST, middle, xyz(0, HALF_TILE, -BIG_WORLD_STOREY));
    add_arm(&list, surface, WEST, middle, xyz(0, HALF_TILE, 0));
    return list;
}

static kit write_kit(archive *portal, uint32_t surface, uint32_t mesh) {
    kit k = {.surface = surface};
    for (int doors = 0; doors < DOOR_SETS; doors++) {
        k.shapes[doors] = tile_shape(surface, doors, HALF_CORRIDOR);
        k.shapes[DOOR_SETS + doors] = tile_shape(surface, doors, HALF_ROOM);
    }
    k.shapes[RAMP_SHAPE] = ramp_shape(surface);
    k.environment = models_write_environment(portal, 0, k.shapes, SHAPES);
    setup_spec post = {
        .parts = {{.mesh = mesh}}, .cylinder = {0.8f, CEILING}, .height = CEILING, .radius = 0.8f};
    k.pillar = models_write_setup(portal, &post);
    post.radius = 1.3f;
    post.cylinder.radius = post.radius;
    k.grate = models_write_setup(portal, &post);
    return k;
}

// The dungeons: mazes with a few loops, some of which are blocked although their portals are open.

typedef struct {
    int doors;
    int beyond[SIDES]; // the tiles behind the doors
    int blocked;       // the doors that something stands in
    int group;         // of tiles that are joined, as the next on the way to its first
    bool is_ramp, under_ramp;
    uint16_t number;
} tile;

typedef struct {
    int width, depth, levels;
    VECTOR(tile) tiles;
} maze;

static int group_of(maze *m, int at) {
    tile *tiles = m->tiles.items;
    while (tiles[at].group != at) {
        tiles[at].group = tiles[tiles[at].group].group;
        at = tiles[at].group;
    }
    return at;
}

static void join(maze *m, int from, int side, int to) {
    tile *tiles = m->tiles.items;
    int back = (side + 2) % SIDES;
    tiles[from].doors |= 1 << side;
    tiles[from].beyond[side] = to;
    tiles[to].doors |= 1 << back;
    tiles[to].beyond[back] = from;
    int group = group_of(m, from);
    tiles[group].group = group_of(m, to);
}

// One under each level, alternately near its east and its west end.
static void add_ramps(maze *m, rng *dice) {
    int level_tiles = m->width * m->depth;
    for (int level = 0; level + 1 < m->levels; level++) {
        int x = level % 2 ? m->width / 4 : 3 * m->width / 4;
        int at = level * level_tiles + (1 + (int)rng_below(dice, m->depth - 2)) * m->width + x;
        m->tiles.items[at].is_ramp = true;
        m->tiles.items[at + level_tiles].under_ramp = true;
        join(m, at, WEST, at - 1);
        join(m, at, EAST, at + level_tiles + 1);
    }
}

// Kruskal's algorithm, over the east and south walls of the tiles in a random order.
static void add_doors(maze *m, rng *dice) {
    VECTOR(int) walls = {0};
    for (int i = 0; i < 2 * (int)m->tiles.count; i++) vector_insert(&walls, rng_below(dice, i + 1), i);
    EACH (const int, wall, walls) {
        int from = *wall / 2, side = *wall % 2 ? EAST : SOUTH;
        if (side == EAST ? from % m->width == m->width - 1 : from / m->width % m->depth == m->depth - 1)
            continue;
        int to = from + (side == EAST ? 1 : m->width);
        tile *a = &m->tiles.items[from], *b = &m->tiles.items[to];
        if (a->is_ramp || a->under_ramp || b->is_ramp || b->under_ramp) continue;
        bool loop = group_of(m, from) == group_of(m, to);
        if (loop && rng_below(dice, 25)) continue;
        join(m, from, side, to);
        if (loop && !rng_below(dice, 4)) a->blocked |= 1 << side;
    }
    vector_free(&walls);
}

static int portal_number(const tile *t, int side) {
    return __builtin_popcount(t->doors & ((1u << side) - 1));
}

// The cells up to `depth` portals away.
static void add_visible(const maze *m, int self, int at, int depth, cell_numbers *out) {
    const tile *t = &m->tiles.items[at];
    bool listed = at == self;
    EACH (const uint16_t, number, *out)
        if (*number == t->number) listed = true;
    if (!listed) vector_push(out, t->number);
    for (int side = 0; side < SIDES && depth; side++)
        if (t->doors & 1 << side) add_visible(m, self, t->beyond[side], depth - 1, out);
}

static void write_cell(archive *cells, const kit *k, const maze *m, uint32_t block, int at, rng *dice) {
    const tile *t = &m->tiles.items[at];
    bool is_room = !t->is_ramp && !rng_below(dice, 4);
    int x = at % m->width, y = at / m->width % m->depth, level = at / m->width / m->depth;
    indoor_cell_spec cell = {
        .environment = k->environment,
        .shape = (uint16_t)(t->is_ramp ? RAMP_SHAPE : is_room * DOOR_SETS + t->doors),
        .surfaces = {{k->surface}, 1},
        .at = {.x = x * BIG_WORLD_TILE, .y = -y * BIG_WORLD_TILE, .z = -level * BIG_WORLD_STOREY},
    };
    for (int side = 0; side < SIDES; side++) {
        if (!(t->doors & 1 << side)) continue;
        const tile *other = &m->tiles.items[t->beyond[side]];
        vector_push(&cell.portals,
                    (portal_spec){.polygon = models_opening_key(&k->shapes[cell.shape], cell.portals.count),
                                  .other_cell = other->number,
                                  .other_portal = (uint16_t)portal_number(other, (side + 2) % SIDES)});
        if (!(t->blocked & 1 << side)) continue;
        object_spec grate = {k->grate, cell.at};
        grate.at.x += side == EAST ? HALF_TILE - 0.1f : 0;
        grate.at.y -= side == SOUTH ? HALF_TILE - 0.1f : 0;
        vector_push(&cell.objects, grate);
    }
    for (int i = 0; is_room && i < 2; i++) {
        object_spec pillar = {k->pillar, cell.at};
        pillar.at.x += i ? 2.2f : -2.2f;
        pillar.at.y += (float)(5 * rng_unit(dice) - 2.5);
        vector_push(&cell.objects, pillar);
    }
    add_visible(m, at, at, 4, &cell.visible);
    cells_write_indoor(cells, block << 16 | t->number, &cell);
    cells_free_indoor(&cell);
}

static void write_dungeon(archive *cells, const kit *k, uint32_t block, maze m) {
    rng dice = {block};
    for (int i = 0; i < m.width * m.depth * m.levels; i++) vector_push(&m.tiles, (tile){.group = i});
    add_ramps(&m, &dice);
    add_doors(&m, &dice);
    landblock_info_spec info = {0};
    EACH (tile, t, m.tiles) {
        t->number = (uint16_t)(CELLS_FIRST_INDOOR + info.cell_count);
        info.cell_count += !t->under_ramp;
    }
    for (int i = 0; i < (int)m.tiles.count; i++)
        if (!m.tiles.items[i].under_ramp) write_cell(cells, k, &m, block, i, &dice);
    cells_write_info(cells, block, &info);
    vector_free(&m.tiles);
}

// The portal DAT is the test world's, for its Region, scenery and person, with the kit added.

typedef struct {
    const dat_container *from;
    archive *to;
    uint32_t surface; // any
} copier;

static void copy_file(void *context, const dat_entry *entry) {
    enum { SURFACE = 0x08, ITERATION = 0xFF };
    copier *c = context;
    if (entry->id >> 24 == SURFACE) c->surface = entry->id;
    if (entry->id >> 24 == ITERATION) return;
    buffer file = {0};
    require(dat_container_read(c->from, entry, &file, NULL));
    archive_add(c->to, entry->id, buffer_span(&file));
    buffer_free(&file);
}

static kit write_portal_dat(const char *folder) {
    failure why;
    archive portal = {.data_set = 1, .iteration = 1};
    dat_container *original = dat_container_open(test_data("world/client_portal.dat").text, &why);
    require_ok(original, why);
    copier c = {.from = original, .to = &portal};
    require_ok(dat_container_walk(original, copy_file, &c, &why), why);
    dat_container_close(original);

    facet_list panel = {0};
    add_wall(&panel, FACET_DRAWN, c.surface, NORTH, xyz(-1, 0, 0), xyz(1, 0, 0));
    kit k = write_kit(&portal, c.surface, models_write_gfxobj(&portal, 0, &panel));
    vector_free(&panel);
    require_ok(archive_save(&portal, path_format("%s/client_portal.dat", folder).text, &why), why);
    archive language = {.data_set = 3, .data_subset = 1, .iteration = 1};
    require_ok(archive_save(&language, path_format("%s/client_local_English.dat", folder).text, &why), why);
    return k;
}

file_path big_world_folder(void) {
    file_path folder = path_format("%s/big_world_%d", ARWIC_BINARY_DIR, EDITION);
    file_path cell_dat = path_format("%s/client_cell_1.dat", folder.text);
    if (file_exists(cell_dat.text)) return folder;

    kit k = write_portal_dat(folder.text);
    archive cells = {.data_set = ARCHIVE_CELL_SET, .data_subset = 1, .iteration = 1};
    for (int i = 0; i < BLOCKS * BLOCKS; i++) {
        uint32_t block = (uint32_t)(i / BLOCKS << 8 | i % BLOCKS);
        write_landblock(&cells, i / BLOCKS, i % BLOCKS, i < DUNGEONS);
        if (block == BIG_WORLD_DUNGEON)
            write_dungeon(&cells, &k, block, (maze){BIG_WORLD_SIDE, BIG_WORLD_SIDE, BIG_WORLD_LEVELS});
        else if (i < DUNGEONS)
            write_dungeon(&cells, &k, block, i % 5 < 2 ? (maze){23, 6, 1} : (maze){17, 8, 1});
    }
    failure why;
    require_ok(archive_save(&cells, cell_dat.text, &why), why);
    for (size_t i = 0; i < SHAPES; i++) vector_free(&k.shapes[i]);
    return folder;
}
