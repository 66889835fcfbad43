#include "common/world/route_areas.h"

enum { SQUARES_ACROSS = WORLD_BLOCKS * WORLD_SQUARES };
enum { WEST, SOUTH, EAST, NORTH, SIDES };

static const int SIDE_EAST[SIDES] = {-1, 0, 1, 0}, SIDE_NORTH[SIDES] = {0, -1, 0, 1};

// Ramps and stairs go through holes in floors, but so do pits. A small opening is a window, unless it is one
// piece of a doorway that several cells share.
static const float HOLE_COST = 5, SMALL_OPENING_COST = 60, BRIDGE_COST = 60;

// Keeps waypoints off the very boundary between two cells.
static const world_vec OFF_BOUNDARY = {0.02, 0.01, 0};

// One landblock's squares, with a bit for each.
struct route_land {
    bool missing, sea;
    uint64_t walkable[SIDES]; // whether the triangle on that side is
    uint64_t built;           // whether a building or an object stands in it
    float heights[DAT_LANDBLOCK_SIDE][DAT_LANDBLOCK_SIDE];
};

// A portal's polygon, in its shape's coordinates.
struct route_opening {
    world_vec sill;
    float cost;
};

void route_areas_free(route_areas *a) {
    vector_free(&a->gates);
    vector_free(&a->areas);
    vector_free(&a->lands);
    vector_free(&a->openings);
    route_map_free(&a->area_of_cell);
    route_map_free(&a->land_of_block);
    route_map_free(&a->opening_of_polygon);
    route_map_free(&a->environments_read);
    a->incomplete = false;
}

static void note_problem(route_areas *a, const failure *why) {
    if (!a->problem->text[0]) *a->problem = *why;
    a->incomplete = true;
}

uint32_t route_areas_find(route_areas *a, uint32_t cell) {
    uint32_t area = route_map_get(&a->area_of_cell, cell);
    if (area) return area;
    if (!a->areas.count) {
        vector_push(&a->areas, (route_area){0});
        vector_push(&a->gates, (route_gate){0});
    }
    area = (uint32_t)a->areas.count;
    vector_push(&a->areas, (route_area){.cell = cell});
    route_map_set(&a->area_of_cell, cell, area);
    return area;
}

static void add_gate(route_areas *a, route_gate gate, world_vec point) {
    point = vec_add(point, OFF_BOUNDARY);
    gate.point = (dat_vec3){(float)point.x, (float)point.y, (float)point.z};
    for (int side = 0; side < 2; side++) {
        route_area *area = &a->areas.items[gate.areas[side]];
        gate.links[side] = area->first_gate;
        area->first_gate = (uint32_t)a->gates.count;
    }
    vector_push(&a->gates, gate);
}

static struct route_opening opening_of(const dat_polygon *polygon) {
    world_box box = WORLD_EMPTY_BOX;
    EACH (const dat_corner, corner, polygon->corners) {
        world_vec point = vec_of(corner->vertex->origin);
        box = box_union(box, (world_box){point, point});
    }
    struct route_opening opening = {.sill = route_between(box.min, box.max, 0.5)};
    opening.sill.z = box.min.z;
    double width = route_map_distance(box.min, box.max), height = box.max.z - box.min.z;
    if (height < 0.1)
        opening.cost = HOLE_COST;
    else if (width < 2 * world_person.radius || height < world_person.upper + world_person.radius)
        opening.cost = SMALL_OPENING_COST;
    return opening;
}

static uint64_t polygon_key(dat_id environment, uint32_t shape, uint16_t polygon) {
    return route_key_mix(route_key_mix(environment, 0), (int64_t)shape << 16 | polygon);
}

static void read_openings(route_areas *a, dat_id id) {
    if (route_map_get(&a->environments_read, id)) return;
    route_map_set(&a->environments_read, id, true);
    arena scratch = {0};
    failure why;
    const dat_environment *environment = dat_read_environment(world_dats(a->world), id, &scratch, &why);
    if (!environment) note_problem(a, &why);
    for (size_t i = 0; environment && i < environment->count; i++) {
        const dat_shape *shape = &environment->items[i];
        EACH (const uint16_t, portal, shape->portals) {
            const dat_polygon *polygon = dat_shape_polygon(shape, *portal);
            if (!polygon) continue;
            vector_push(&a->openings, opening_of(polygon));
            route_map_set(&a->opening_of_polygon, polygon_key(id, shape->id, *portal),
                          (uint32_t)a->openings.count);
        }
    }
    arena_free(&scratch);
}

// Of two cells, the one that is read first adds the gates between them.
static void add_portals(route_areas *a, uint32_t area, uint32_t id, const dat_env_cell *cell) {
    read_openings(a, cell->environment);
    world_transform transform = transform_of(&cell->frame, 1);
    EACH (const dat_cell_portal, portal, cell->portals) {
        uint32_t found = route_map_get(&a->opening_of_polygon,
                                       polygon_key(cell->environment, cell->shape, portal->polygon));
        struct route_opening opening = found ? a->openings.items[found - 1] : (struct route_opening){0};
        world_vec sill = transform_point(&transform, opening.sill);
        if (!(vec_length(sill) < WORLD_BLOCKS * WORLD_BLOCK_SIZE)) continue;
        bool outdoors = portal->other_cell == DAT_OUTDOORS;
        uint32_t beyond =
            outdoors ? world_outdoors_at(id, sill).cell : world_block_of(id) | portal->other_cell;
        if (!beyond || (!outdoors && !world_is_indoors(beyond))) continue;
        uint32_t other = route_areas_find(a, beyond);
        if (outdoors || !a->areas.items[other].read)
            add_gate(a, (route_gate){.cost = opening.cost, .areas = {area, other}},
                     vec_add(world_block_offset(0, id), sill));
    }
}

static void read_cell(route_areas *a, uint32_t area) {
    if (a->areas.items[area].read) return;
    a->areas.items[area].read = true;
    uint32_t id = a->areas.items[area].cell;
    arena scratch = {0};
    failure why;
    const dat_env_cell *cell = dat_read_env_cell(world_dats(a->world), id, &scratch, &why);
    if (cell)
        add_portals(a, area, id, cell);
    else
        note_problem(a, &why);
    arena_free(&scratch);
}

// `x` and `y` count squares, from the corner of the world or of a landblock.
static uint64_t square_bit(int x, int y) {
    return 1ull << (x % WORLD_SQUARES * WORLD_SQUARES + y % WORLD_SQUARES);
}

static void survey_terrain(const world_terrain *terrain, struct route_land *land) {
    land->sea = terrain_is_sea(terrain->land);
    for (int i = 0; i < DAT_LANDBLOCK_SIDE; i++)
        for (int j = 0; j < DAT_LANDBLOCK_SIDE; j++)
            land->heights[i][j] = (float)terrain_vertex_height(terrain, i, j);
    for (int square = 0; square < WORLD_SQUARES * WORLD_SQUARES; square++) {
        int i = square / WORLD_SQUARES, j = square % WORLD_SQUARES;
        for (int side = 0; side < SIDES; side++) {
            double x = (i + 0.5 + 0.4 * SIDE_EAST[side]) * WORLD_SQUARE_SIZE;
            double y = (j + 0.5 + 0.4 * SIDE_NORTH[side]) * WORLD_SQUARE_SIZE;
            if (terrain_ground(terrain, x, y).normal.z >= WORLD_WALKABLE_NORMAL_Z)
                land->walkable[side] |= square_bit(i, j);
        }
    }
}

static uint64_t square_under(const dat_placed *placed) {
    int i = (int)fmin(fmax(placed->frame.origin.x / WORLD_SQUARE_SIZE, 0), WORLD_SQUARES - 1);
    int j = (int)fmin(fmax(placed->frame.origin.y / WORLD_SQUARE_SIZE, 0), WORLD_SQUARES - 1);
    return square_bit(i, j);
}

// Reading the cells behind the entrances gives the squares their gates to them.
static void survey_buildings(route_areas *a, uint32_t block, const dat_landblock_info *info,
                             struct route_land *land) {
    EACH (const dat_placed, object, info->objects) land->built |= square_under(object);
    EACH (const dat_building, building, info->buildings) {
        land->built |= square_under(&building->shell);
        EACH (const dat_entrance, entrance, building->entrances)
            if (entrance->other_portal != DAT_NO_PORTAL && world_is_indoors(entrance->other_cell))
                read_cell(a, route_areas_find(a, block | entrance->other_cell));
    }
}

static struct route_land read_land(route_areas *a, uint32_t block) {
    dat_set *set = world_dats(a->world);
    arena scratch = {0};
    world_terrain terrain = {.block = block,
                             .land = dat_read_landblock(set, block, &scratch, NULL),
                             .region = world_region(a->world)};
    struct route_land land = {.missing = !terrain.land};
    if (terrain.land) survey_terrain(&terrain, &land);
    if (terrain.land && terrain.land->has_info) {
        failure why;
        const dat_landblock_info *info = dat_read_landblock_info(set, block, &scratch, &why);
        if (info)
            survey_buildings(a, block, info, &land);
        else
            note_problem(a, &why);
    }
    arena_free(&scratch);
    return land;
}

static uint32_t block_of_square(int x, int y) { return world_block_at(x / WORLD_SQUARES, y / WORLD_SQUARES); }

// The landblock of a square, until the next call. Off the map is sea.
static const struct route_land *land_at(route_areas *a, int x, int y) {
    static const struct route_land off_the_map = {.sea = true};
    if (x < 0 || y < 0 || x >= SQUARES_ACROSS || y >= SQUARES_ACROSS) return &off_the_map;
    uint32_t block = block_of_square(x, y);
    uint32_t found = route_map_get(&a->land_of_block, block);
    if (!found) {
        vector_push(&a->lands, read_land(a, block));
        found = (uint32_t)a->lands.count;
        route_map_set(&a->land_of_block, block, found);
    }
    return &a->lands.items[found - 1];
}

static bool is_built_near(route_areas *a, int x, int y) {
    for (int east = x - 1; east <= x + 1; east++) {
        for (int north = y - 1; north <= y + 1; north++) {
            uint64_t built = land_at(a, east, north)->built;
            if (built && built & square_bit(east, north)) return true;
        }
    }
    return false;
}

static bool can_enter(route_areas *a, int x, int y) {
    const struct route_land *land = land_at(a, x, y);
    if (land->missing && !a->incomplete) {
        failure why;
        failure_set(&why, "landblock 0x%04X is missing or damaged", block_of_square(x, y) >> 16);
        note_problem(a, &why);
    }
    return !land->missing && !land->sea;
}

static void add_edge(route_areas *a, uint32_t area, int x, int y, int side) {
    int other_x = x + SIDE_EAST[side], other_y = y + SIDE_NORTH[side];
    if (!can_enter(a, other_x, other_y)) return;
    world_vec middle = {(other_x + 0.5) * WORLD_SQUARE_SIZE, (other_y + 0.5) * WORLD_SQUARE_SIZE, 0};
    uint32_t other = route_areas_find(a, world_outdoors_at(0, middle).cell);
    if (a->areas.items[other].read) return;

    route_gate gate = {.areas = {area, other}, .on_land = true};
    gate.steep = !(land_at(a, other_x, other_y)->walkable[(side + 2) % SIDES] & square_bit(other_x, other_y));
    const struct route_land *land = land_at(a, x, y);
    if (!(land->walkable[side] & square_bit(x, y))) gate.steep = true;
    int i = x % WORLD_SQUARES, j = y % WORLD_SQUARES;
    world_vec point = {(x + other_x + 1) * WORLD_SQUARE_SIZE / 2.0,
                       (y + other_y + 1) * WORLD_SQUARE_SIZE / 2.0,
                       (land->heights[i + (side == EAST)][j + (side == NORTH)] +
                        land->heights[i + (side != WEST)][j + (side != SOUTH)]) /
                           2};
    if (gate.steep) {
        gate.cost = BRIDGE_COST;
        gate.steep = !is_built_near(a, x, y) && !is_built_near(a, other_x, other_y);
    }
    add_gate(a, gate, point);
}

// Of two squares, the one that is read first adds the gate between them.
static void read_square(route_areas *a, uint32_t area) {
    uint32_t cell = a->areas.items[area].cell;
    int number = (int)(cell & 0xFFFF) - 1;
    int x = world_block_x(cell) * WORLD_SQUARES + number / WORLD_SQUARES;
    int y = world_block_y(cell) * WORLD_SQUARES + number % WORLD_SQUARES;
    // A building of the next landblock may have a door in this square.
    for (int corner = 0; corner < 4; corner++)
        land_at(a, corner & 1 ? x + 1 : x - 1, corner & 2 ? y + 1 : y - 1);
    a->areas.items[area].read = true;
    if (!can_enter(a, x, y)) return;
    for (int side = 0; side < SIDES; side++) add_edge(a, area, x, y, side);
}

uint32_t route_areas_first_gate(route_areas *a, uint32_t area) {
    if (a->areas.items[area].read) return a->areas.items[area].first_gate;
    if (world_is_indoors(a->areas.items[area].cell))
        read_cell(a, area);
    else
        read_square(a, area);
    return a->areas.items[area].first_gate;
}
