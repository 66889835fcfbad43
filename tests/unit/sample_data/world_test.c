// The sample world, judged by the code that reads a player's.
#include "common/dat/contracts.h"
#include "common/dat/set.h"
#include "common/world/body.h"
#include "scripts/sample_data/world/land.h"
#include "scripts/sample_data/world/sites.h"
#include "tests/support/support.h"

static const uint32_t furnished_blocks[] = {SITES_VILLAGE, SITES_HILL, SITES_HAMLET, SITES_DUNGEON,
                                            SITES_HUB};
static const sample_site doors[] = {SITE_INN_DOOR,    SITE_HALL_DOOR, SITE_SHOP_DOOR,   SITE_WIDOW_DOOR,
                                    SITE_BAKERY_DOOR, SITE_FARM_DOOR, SITE_DUNGEON_DOOR};

static int open_world(void **state) {
    failure why;
    *state = world_open(path_of_sample_data().text, &why);
    require_ok(*state, why);
    return 0;
}

static int close_world(void **state) {
    world_close(*state);
    return 0;
}

// Requires a floor at that height, in that cell.
static world_stance stand(world *w, sample_site site) {
    failure why;
    world_stance s;
    require_ok(world_place(w, &world_person, (world_position){site.cell, site.x, site.y, site.z}, &s, &why),
               why);
    if (s.at.cell != site.cell || fabs(s.at.z - site.z) > 0.01)
        fail_test("0x%08X at %g, %g, %g is really in 0x%08X at height %g", site.cell, site.x, site.y, site.z,
                  s.at.cell, s.at.z);
    return s;
}

static sample_site outdoors(uint32_t block, float x, float y, float z) {
    return (sample_site){
        .cell = world_outdoors_at(block << 16, (world_vec){x, y, z}).cell, .x = x, .y = y, .z = z};
}

static world_move walk_to(world *w, world_stance from, double x, double y) {
    return world_walk(w, &(world_walker){.body = world_person}, from, x - from.at.x, y - from.at.y);
}

static void every_site_has_a_floor_its_own_cell_and_room_to_step_forward(void **state) {
    static const sample_site sites[] = {
        SITE_GREEN,         SITE_LIFESTONE,    SITE_SIGN,           SITE_CHEST,         SITE_DUNGEON_PORTAL,
        SITE_HUB_PORTAL,    SITE_TAPROOM,      SITE_UPSTAIRS,       SITE_CELLAR,        SITE_BROKER,
        SITE_DUNGEON_START, SITE_GUARDROOM,    SITE_KEY_CHEST,      SITE_GREAT_HALL,    SITE_STOREROOM,
        SITE_CRYPT,         SITE_DUNGEON_EXIT, SITE_HUB_ARRIVAL,    SITE_HUB_NORTH,     SITE_HUB_EAST,
        SITE_HUB_SOUTH,     SITE_HUB_WEST,     SITE_HAMLET_ARRIVAL, SITE_HAMLET_PORTAL, SITE_HAMLET_RANGER};
    for (const sample_site *s = sites; s < sites + COUNT_OF(sites); s++) {
        vec3s ahead = placing_apply((placing){.x = s->x, .y = s->y, .heading = s->heading}, xyz(0, 2, 0));
        world_move out = walk_to(*state, stand(*state, *s), ahead.x, ahead.y);
        if (out.blocker || walk_to(*state, out.end, s->x, s->y).blocker)
            fail_test("no room at 0x%08X, %g, %g", s->cell, s->x, s->y);
    }
}

static void every_contracts_contact_has_a_floor(void **state) {
    const dat_contract_table *table = dat_get_contracts(world_dats(*state), NULL);
    require(table && table->count);
    EACH (const dat_contract, contract, *table) {
        const dat_position *at =
            contract->npc_start_pos.cell ? &contract->npc_start_pos : &contract->npc_end_pos;
        dat_vec3 p = at->frame.origin;
        stand(*state, (sample_site){.cell = at->cell, .x = p.x, .y = p.y, .z = p.z});
    }
}

// Characters that were stored when the realm had no walls stand at these heights, on or between these spots.
static void nothing_stands_between_the_first_villagers(void **state) {
    static const float village[][2] = {{84, 84},   {84, 86},  {100, 84},   {79, 81}, {82, 69},
                                       {77, 88},   {89, 91},  {86, 81.5f}, {86, 85}, {98, 79},
                                       {104, 82},  {102, 90}, {70, 86},    {88, 98}, {81.5f, 84.5f},
                                       {122, 104}, {89, 77},  {74, 92}};
    static const float hill[][2] = {{84, 84}, {84, 86}, {88, 88}, {82, 82}, {87, 86}};
    static const struct {
        uint32_t block;
        float z;
        const float (*spots)[2];
        size_t count;
    } rows[] = {{SITES_VILLAGE, 20, village, COUNT_OF(village)}, {SITES_HILL, 64, hill, COUNT_OF(hill)}};
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        const float(*spots)[2] = rows[row].spots;
        for (size_t i = 0; i < rows[row].count; i++) {
            world_stance from =
                stand(*state, outdoors(rows[row].block, spots[i][0], spots[i][1], rows[row].z));
            for (size_t j = 0; j < i; j++)
                if (walk_to(*state, from, spots[j][0], spots[j][1]).blocker)
                    fail_test("blocked from %g, %g to %g, %g", spots[i][0], spots[i][1], spots[j][0],
                              spots[j][1]);
        }
    }
}

static void a_doorway_can_be_walked_until_a_door_stands_in_it(void **state) {
    for (const sample_site *d = doors; d < doors + COUNT_OF(doors); d++) {
        vec3s out = placing_apply((placing){.heading = d->heading}, xyz(0, 1.5f, 0));
        world_obstacle door = {.id = 7,
                               .setup = SETUP_DOOR,
                               .cell = d->cell,
                               .frame = world_frame_facing((world_vec){d->x, d->y, d->z}, d->heading)};
        world_walker walker = {.body = world_person};
        world_move outside = world_walk(*state, &walker, stand(*state, *d), out.x, out.y);
        assert_int_equal(outside.blocker, WORLD_CLEAR);
        assert_int_equal(world_is_indoors(outside.end.at.cell), d->cell >> 16 == SITES_DUNGEON);
        world_move inside = world_walk(*state, &walker, outside.end, -2 * out.x, -2 * out.y);
        assert_int_equal(inside.blocker, WORLD_CLEAR);
        assert_int_equal(inside.end.at.cell, d->cell + 1);

        walker.obstacles = &door;
        walker.obstacle_count = 1;
        assert_int_equal(world_walk(*state, &walker, outside.end, -2 * out.x, -2 * out.y).blocker,
                         WORLD_OBSTACLE);
    }
}

static void stairs_and_roads_can_be_walked_both_ways(void **state) {
    static const struct {
        const char *name;
        sample_site from, to;
        float by[5][2]; // up to an x of 0
    } walks[] = {
        {"upstairs", SITE_GREEN, SITE_UPSTAIRS, {{80, 97}, {80, 106.8f}, {75.2f, 106.8f}, {75.2f, 104}}},
        {"the cellar", SITE_GREEN, SITE_CELLAR, {{80, 97}, {80, 106.9f}, {84.9f, 106.9f}, {84.9f, 104}}},
        {"the shop", SITE_GREEN, SITE_BROKER, {{107, 101}}},
        {"the key", SITE_DUNGEON_START, SITE_KEY_CHEST},
        {"the storeroom", SITE_GUARDROOM, SITE_STOREROOM, {{31, -37}}},
        {"the way out", SITE_GREAT_HALL, SITE_DUNGEON_EXIT, {{11, -37}, {11, -57}}},
        {"the hill", SITE_GREEN, {0xC7A9001C, 84, 84, 64}, {{96, 72}, {264, 72}}},
    };
    for (size_t i = 0; i < COUNT_OF(walks); i++) {
        world_position points[7] = {stand(*state, walks[i].from).at};
        size_t count = 1;
        for (const float(*by)[2] = walks[i].by; (*by)[0] > 0; by++) {
            points[count] = (world_position){.cell = points[0].cell, .x = (*by)[0], .y = (*by)[1]};
            count++;
        }
        points[count] = stand(*state, walks[i].to).at;

        world_stance at = stand(*state, walks[i].from);
        for (size_t leg = 1; leg <= 2 * count; leg++) {
            size_t next = leg <= count ? leg : 2 * count - leg;
            world_vec goal = world_point_in(at.at.cell, points[next]);
            world_move move = walk_to(*state, at, goal.x, goal.y);
            if (move.blocker)
                fail_test("%s, leg %zu: %s", walks[i].name, leg, world_blocker_text(move.blocker));
            at = move.end;
            if (next == 0 || next == count) assert_int_equal(at.at.cell, points[next].cell);
        }
    }
}

static void the_inns_stairs_are_near_the_steepest_that_can_be_walked(void **state) {
    world_stance foot = stand(*state, (sample_site){.cell = 0xC6A90102, .x = 80, .y = 106.8f, .z = 20});
    assert_float_equal(walk_to(*state, foot, 77.5, 106.8).end.normal.z, 0.695, 0.001);
}

static void walls_fences_the_ridge_and_the_sea_stop_a_body(void **state) {
    static const struct {
        float x, y, to_x, to_y;
        world_blocker blocker;
    } rows[] = {{77, 97, 77, 104, WORLD_WALL},
                {110, 73, 110, 79, WORLD_WALL},
                {96, 24, 96, -2000, WORLD_SEA},
                {-40, 168, -72, 168, WORLD_STEEP}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        world_ground ground;
        world_stance from;
        require(world_ground_at(*state, (uint32_t)SITES_VILLAGE << 16, rows[i].x, rows[i].y, &ground, NULL));
        world_position at =
            world_outdoors_at((uint32_t)SITES_VILLAGE << 16, (world_vec){rows[i].x, rows[i].y, ground.z});
        require(world_place(*state, &world_person, at, &from, NULL));
        world_move move =
            walk_to(*state, from, at.x + rows[i].to_x - rows[i].x, at.y + rows[i].to_y - rows[i].y);
        assert_int_equal(move.blocker, rows[i].blocker);
    }
}

// A neighbour is absent only beyond the open sea.
static void landblocks_agree_along_their_edges(void **state) {
    dat_set *set = world_dats(*state);
    arena memory = {0};
    size_t compared = 0;
    for (uint32_t block = 0; block <= UINT16_MAX; block++) {
        if (!land_has_block(block)) continue;
        const dat_landblock *own = dat_read_landblock(set, block << 16, &memory, NULL);
        require(own);
        for (int x = -1; x <= 1; x++) {
            for (int y = -1; y <= 1; y++) {
                uint32_t beside =
                    world_block_at(world_block_x(block << 16) + x, world_block_y(block << 16) + y);
                const dat_landblock *other = dat_read_landblock(set, beside, &memory, NULL);
                if (!other && !terrain_is_sea(own)) fail_test("0x%04X is land at the edge of the map", block);
                for (int n = 0; other && x + y == 1 && n < DAT_LANDBLOCK_SIDE; n++) {
                    int theirs = x ? n : 9 * n, ours = theirs + (x ? 72 : 8);
                    require(own->height[ours] == other->height[theirs] &&
                            own->terrain[ours] == other->terrain[theirs]);
                    compared++;
                }
            }
        }
        arena_reset(&memory);
    }
    assert_true(compared > 1000);
    arena_free(&memory);
}

static bool lists(dat_cell_numbers numbers, uint16_t number) {
    EACH (const uint16_t, listed, numbers)
        if (*listed == number) return true;
    return false;
}

static bool has_entrance(const dat_landblock_info *info, uint16_t cell, size_t portal, uint16_t index) {
    EACH (const dat_building, building, info->buildings) {
        if (index >= building->entrances.count) continue;
        const dat_entrance *e = &building->entrances.items[index];
        if (e->other_cell == cell && e->other_portal == portal) return true;
    }
    return false;
}

static void check_portals(dat_set *set, uint32_t block, const dat_landblock_info *info, uint16_t number,
                          arena *memory) {
    const dat_env_cell *cell = dat_read_env_cell(set, block | number, memory, NULL);
    require(cell && cell->portals.count);
    const dat_shape *shape =
        dat_environment_shape(dat_read_environment(set, cell->environment, memory, NULL), cell->shape);
    require(shape && shape->hull.count == 6 && shape->portals.count == cell->portals.count);
    for (size_t i = 0; i < cell->portals.count; i++) {
        const dat_cell_portal *portal = &cell->portals.items[i];
        assert_int_equal(portal->polygon, shape->portals.items[i]);
        assert_true(dat_shape_polygon(shape, portal->polygon)->flags & DAT_POLYGON_LACKS_UVS);
        if (portal->other_cell == DAT_OUTDOORS) {
            assert_true(has_entrance(info, number, i, portal->other_portal));
            continue;
        }
        const dat_env_cell *other = dat_read_env_cell(set, block | portal->other_cell, memory, NULL);
        require(other && portal->other_portal < other->portals.count);
        assert_int_equal(other->portals.items[portal->other_portal].other_cell, number);
        assert_int_equal(other->portals.items[portal->other_portal].other_portal, i);
        assert_true(lists(cell->visible, portal->other_cell) && !lists(cell->visible, number));
    }
}

static void check_house(dat_set *set, uint32_t block, const dat_building *house) {
    world_transform frame = transform_of(&house->shell.frame, 1);
    const dat_gfxobj *shell = dat_get_gfxobj(set, house->shell.model, NULL);
    require(shell && shell->physics_polygons.count);
    EACH (const dat_vertex, vertex, shell->vertices)
        assert_int_equal(world_outdoors_at(block, transform_point(&frame, vec_of(vertex->origin))).cell,
                         world_outdoors_at(block, frame.origin).cell);
}

static void every_portal_is_answered_and_every_house_lies_within_one_square(void **state) {
    dat_set *set = world_dats(*state);
    arena memory = {0};
    size_t cells = 0, houses = 0;
    for (size_t i = 0; i < COUNT_OF(furnished_blocks); i++) {
        uint32_t block = furnished_blocks[i] << 16;
        const dat_landblock_info *info = dat_read_landblock_info(set, block, &memory, NULL);
        require(info);
        for (uint32_t n = 0; n < info->num_cells; n++)
            check_portals(set, block, info, (uint16_t)(DAT_FIRST_INDOOR_CELL + n), &memory);
        EACH (const dat_building, house, info->buildings) check_house(set, block, house);
        cells += info->num_cells;
        houses += info->buildings.count;
    }
    assert_true(cells == 106 && houses == 10);
    arena_free(&memory);
}

static void scenery_keeps_out_of_the_village(void **state) {
    arena memory = {0};
    world_scenery scenery;
    require(world_scenery_of(*state, (uint32_t)SITES_VILLAGE << 16, &memory, &scenery, NULL));
    assert_true(scenery.count > 20);
    EACH (const world_scenery_item, item, scenery) {
        dat_vec3 at = item->placed.frame.origin;
        assert_true(fmaxf(fabsf(at.x - 84), fabsf(at.y - 84)) > 48);
    }
    arena_free(&memory);
}

// Recordings and running realms that were made without it stay valid.
static void the_cell_dat_has_the_iteration_that_is_reported_without_one(void **state) {
    assert_int_equal(dat_set_iterations(world_dats(*state)).cell, DAT_RETAIL_CELL_ITERATION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_site_has_a_floor_its_own_cell_and_room_to_step_forward),
        cmocka_unit_test(every_contracts_contact_has_a_floor),
        cmocka_unit_test(nothing_stands_between_the_first_villagers),
        cmocka_unit_test(a_doorway_can_be_walked_until_a_door_stands_in_it),
        cmocka_unit_test(stairs_and_roads_can_be_walked_both_ways),
        cmocka_unit_test(the_inns_stairs_are_near_the_steepest_that_can_be_walked),
        cmocka_unit_test(walls_fences_the_ridge_and_the_sea_stop_a_body),
        cmocka_unit_test(landblocks_agree_along_their_edges),
        cmocka_unit_test(every_portal_is_answered_and_every_house_lies_within_one_square),
        cmocka_unit_test(scenery_keeps_out_of_the_village),
        cmocka_unit_test(the_cell_dat_has_the_iteration_that_is_reported_without_one),
    };
    return cmocka_run_group_tests(tests, open_world, close_world);
}
