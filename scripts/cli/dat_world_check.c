#include "scripts/cli/dat_world_check.h"

#include "common/base/random.h"
#include "common/dat/contracts.h"
#include "common/world/route.h"

enum { SAMPLED_PORTALS = 200, SAMPLE_SEED = 1, SEARCH_LIMIT = 3000 };
enum { MAX_CELLS = DAT_LANDBLOCK_INFO - DAT_FIRST_INDOOR_CELL };

typedef struct {
    uint32_t from, to;
} cell_pair;

typedef struct {
    world *world;
    dat_world_result result;
    rng dice;
    size_t pairs_seen;
    VECTOR(cell_pair) sample;
} checker;

static void count(dat_world_tally *tally, bool passed) {
    tally->tried++;
    tally->passed += passed;
}

// `across` and `along` are how far apart vertices are in the arrays: over the edge, and on it.
static void check_edge(checker *c, const dat_landblock *before, const dat_landblock *after, int across,
                       int along) {
    if (!before) return;
    bool same = true;
    for (int i = 0; i < DAT_LANDBLOCK_SIDE; i++)
        if (before->height[WORLD_SQUARES * across + i * along] != after->height[i * along]) same = false;
    count(&c->result.edges, same);
}

// Reservoir sampling: each pair of the whole world is as likely to be kept as any other.
static void offer_to_sample(checker *c, cell_pair pair) {
    c->pairs_seen++;
    if (c->sample.count < SAMPLED_PORTALS) {
        vector_push(&c->sample, pair);
        return;
    }
    uint32_t slot = rng_below(&c->dice, (uint32_t)c->pairs_seen);
    if (slot < SAMPLED_PORTALS) c->sample.items[slot] = pair;
}

static bool has_entrance(const dat_landblock_info *info, uint16_t cell) {
    EACH (const dat_building, building, info->buildings) {
        EACH (const dat_entrance, entrance, building->entrances)
            if (entrance->other_cell == cell) return true;
    }
    return false;
}

static bool leads_back(const dat_env_cell *other, const dat_cell_portal *portal, uint16_t cell) {
    return portal->other_portal < other->portals.count &&
           other->portals.items[portal->other_portal].other_cell == cell;
}

static void check_portals(checker *c, uint32_t block, arena *memory) {
    dat_set *set = world_dats(c->world);
    const dat_landblock_info *info = dat_read_landblock_info(set, block, memory, NULL);
    if (!info || info->num_cells > MAX_CELLS) return;
    const dat_env_cell **cells = (const dat_env_cell **)arena_take(memory, info->num_cells, sizeof *cells);
    for (uint32_t i = 0; i < info->num_cells; i++)
        cells[i] = dat_read_env_cell(set, block | (DAT_FIRST_INDOOR_CELL + i), memory, NULL);

    for (uint32_t i = 0; i < info->num_cells; i++) {
        if (!cells[i]) continue;
        uint16_t number = (uint16_t)(DAT_FIRST_INDOOR_CELL + i);
        EACH (const dat_cell_portal, portal, cells[i]->portals) {
            uint32_t other = (uint32_t)portal->other_cell - DAT_FIRST_INDOOR_CELL;
            if (portal->other_cell == DAT_OUTDOORS) {
                count(&c->result.portals, has_entrance(info, number));
            } else if (other >= info->num_cells) {
                count(&c->result.portals, false);
            } else if (cells[other]) {
                count(&c->result.portals, leads_back(cells[other], portal, number));
                if (i < other) offer_to_sample(c, (cell_pair){block | number, block | portal->other_cell});
            }
        }
    }
}

// Goes north through each column of landblocks, keeping the column before.
static void check_landblocks(checker *c) {
    arena columns[2] = {0}, scratch = {0};
    const dat_landblock *latest[WORLD_BLOCKS] = {0};
    for (int x = 0; x < WORLD_BLOCKS; x++) {
        arena_reset(&columns[x % 2]);
        for (int y = 0; y < WORLD_BLOCKS; y++) {
            const dat_landblock *west = latest[y];
            latest[y] = dat_read_landblock(world_dats(c->world), world_block_at(x, y), &columns[x % 2], NULL);
            if (!latest[y]) continue;
            check_edge(c, west, latest[y], DAT_LANDBLOCK_SIDE, 1);
            check_edge(c, y ? latest[y - 1] : NULL, latest[y], 1, DAT_LANDBLOCK_SIDE);
            check_portals(c, world_block_at(x, y), &scratch);
            arena_reset(&scratch);
        }
    }
    arena_free(&columns[0]);
    arena_free(&columns[1]);
    arena_free(&scratch);
}

static void check_contact(checker *c, dat_position contact) {
    if (!contact.cell) return;
    dat_vec3 at = contact.frame.origin;
    world_stance stance;
    count(&c->result.contacts,
          world_place(c->world, &world_person,
                      world_normalized((world_position){contact.cell, at.x, at.y, at.z}), &stance, NULL));
}

static void check_contacts(checker *c) {
    const dat_contract_table *contracts = dat_get_contracts(world_dats(c->world), NULL);
    if (!contracts) return;
    EACH (const dat_contract, contract, *contracts) {
        check_contact(c, contract->npc_start_pos);
        check_contact(c, contract->npc_end_pos);
    }
}

// The middle of a polygon, and twice its area on the map: negative when it faces down.
static double measure(const dat_polygon *polygon, const world_transform *transform, world_vec *middle) {
    size_t corners = polygon->corners.count;
    double area = 0;
    *middle = (world_vec){0};
    for (size_t i = 0; i < corners; i++) {
        world_vec a = transform_point(transform, vec_of(polygon->corners.items[i].vertex->origin));
        world_vec b =
            transform_point(transform, vec_of(polygon->corners.items[(i + 1) % corners].vertex->origin));
        area += vec_cross(a, b).z;
        *middle = vec_add(*middle, vec_scale(a, 1.0 / (double)corners));
    }
    return area;
}

// The middle of the cell's largest floor. False when a body cannot stand there, in that cell.
static bool find_floor(world *w, uint32_t id, arena *memory, world_position *out) {
    const dat_env_cell *cell = dat_read_env_cell(world_dats(w), id, memory, NULL);
    if (!cell) return false;
    const dat_environment *environment = dat_read_environment(world_dats(w), cell->environment, memory, NULL);
    const dat_shape *shape = environment ? dat_environment_shape(environment, cell->shape) : NULL;
    if (!shape) return false;
    world_transform transform = transform_of(&cell->frame, 1);
    double largest = 0;
    EACH (const dat_polygon, polygon, shape->physics_polygons) {
        world_vec middle;
        double area = measure(polygon, &transform, &middle);
        if (!(area > largest)) continue;
        largest = area;
        *out = (world_position){id, middle.x, middle.y, middle.z};
    }
    world_stance stance;
    if (largest < 1 || !world_place(w, &world_person, *out, &stance, NULL) || stance.at.cell != id)
        return false;
    world_walker walker = {.body = world_person};
    return !world_step(w, &walker, stance, 0.01, 0).blocker &&
           !world_step(w, &walker, stance, -0.01, 0).blocker;
}

static void check_routes(checker *c) {
    route_planner *planner = route_planner_new(c->world);
    route found = {0};
    arena scratch = {0};
    EACH (const cell_pair, pair, c->sample) {
        route_request request = {.search_limit = SEARCH_LIMIT};
        if (find_floor(c->world, pair->from, &scratch, &request.from) &&
            find_floor(c->world, pair->to, &scratch, &request.to))
            count(&c->result.routes, route_plan(planner, &request, &found, NULL) == ROUTE_FOUND);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    route_free(&found);
    route_planner_free(planner);
}

dat_world_result dat_world_check(world *w) {
    checker c = {.world = w, .dice = {SAMPLE_SEED}};
    check_landblocks(&c);
    check_contacts(&c);
    check_routes(&c);
    vector_free(&c.sample);
    return c.result;
}
