// Passages that a body only just fits through, turned every way. Each is a dungeon of one cell: two rooms,
// and the passage between them.
#include "common/base/random.h"
#include "planning.h"
#include "scripts/sample_data/writer/cells.h"
#include "scripts/sample_data/writer/models.h"
#include "scripts/sample_data/writer/region.h"

enum { BLOCK = 0x0101, TURNS = 24, ROOM = 5, HEIGHT = 8 };

static const struct {
    const char *name;
    float width, length, rise;
    bool passable;
} passages[] = {
    {"a gap in a thin wall", 1, 0, 0, true},
    {"a doorway", 1, 0.4f, 0, true},
    {"a tunnel", 1, 6, 0, true},
    {"a wider doorway", 1.3f, 0.4f, 0, true},
    {"a slit", 0.94f, 0.4f, 0, false},
    {"cellar stairs", 1.6f, 2.9f, 3, true}, // normal.z 0.695
    {"narrow stairs", 1.1f, 2.9f, 3, true},
    {"a chute", 1.6f, 2.5f, 3, false},
};

static void add_quad(facet_list *list, vec3s a, vec3s b, vec3s c, vec3s d) {
    vector_push(list, (facet){.roles = FACET_SOLID, .count = 4, .corners = {{a}, {b}, {c}, {d}}});
}

static void add_floor(facet_list *list, float half, float south, float north, float low, float high) {
    if (north > south)
        add_quad(list, xyz(-half, south, low), xyz(half, south, low), xyz(half, north, high),
                 xyz(-half, north, high));
}

static facet_list shape_of(float width, float length, float rise) {
    facet_list list = {0};
    float half = width / 2, far = length + ROOM;
    add_floor(&list, ROOM, -ROOM, 0, 0, 0);
    add_floor(&list, half, 0, length, 0, rise);
    add_floor(&list, ROOM, length, far, rise, rise);
    const float west[][2] = {{0, -ROOM},      {-ROOM, -ROOM},  {-ROOM, 0},   {-half, 0},
                             {-half, length}, {-ROOM, length}, {-ROOM, far}, {0, far}};
    for (size_t i = 1; i < COUNT_OF(west); i++) {
        float ax = west[i - 1][0], ay = west[i - 1][1], bx = west[i][0], by = west[i][1];
        if (ax == bx && ay == by) continue;
        add_quad(&list, xyz(ax, ay, 0), xyz(bx, by, 0), xyz(bx, by, HEIGHT), xyz(ax, ay, HEIGHT));
        add_quad(&list, xyz(-bx, by, 0), xyz(-ax, ay, 0), xyz(-ax, ay, HEIGHT), xyz(-bx, by, HEIGHT));
    }
    return list;
}

static uint32_t cell_of(size_t passage, size_t turn) {
    return BLOCK << 16 | (uint32_t)(CELLS_FIRST_INDOOR + passage * TURNS + turn);
}

static placing frame_of(size_t passage, size_t turn) {
    rng dice = {cell_of(passage, turn)};
    return (placing){.x = (float)(30.0 * (double)turn + rng_unit(&dice)),
                     .y = (float)(-30.0 * (double)passage + rng_unit(&dice)),
                     .heading = turn < 8 ? 45.0f * (float)turn : (float)(360 * rng_unit(&dice))};
}

static file_path write_world(void) {
    archive portal = {.data_set = 1, .iteration = 1};
    archive cells = {.data_set = ARCHIVE_CELL_SET, .data_subset = 1, .iteration = 1};
    region_write(&portal, &(region_spec){.name = "Passages"});
    for (size_t i = 0; i < COUNT_OF(passages); i++) {
        facet_list shape = shape_of(passages[i].width, passages[i].length, passages[i].rise);
        indoor_cell_spec cell = {.environment = models_write_environment(&portal, 0, &shape, 1)};
        vector_free(&shape);
        for (size_t turn = 0; turn < TURNS; turn++) {
            cell.at = frame_of(i, turn);
            cells_write_indoor(&cells, cell_of(i, turn), &cell);
        }
    }
    cells_write_landblock(&cells, BLOCK, &(landblock_spec){.has_info = true});
    cells_write_info(&cells, BLOCK, &(landblock_info_spec){.cell_count = COUNT_OF(passages) * TURNS});
    file_path folder = scratch_folder();
    require(archive_save(&portal, path_format("%s/client_portal.dat", folder.text).text, NULL));
    require(archive_save(&cells, path_format("%s/client_cell_1.dat", folder.text).text, NULL));
    return folder;
}

static world_position position_in(size_t passage, size_t turn, vec3s local) {
    vec3s at = placing_apply(frame_of(passage, turn), local);
    return (world_position){cell_of(passage, turn), at.x, at.y, at.z};
}

static void a_passage_is_found_whenever_the_body_fits(void **state) {
    (void)state;
    planning *p = planning_open(write_world().text);
    for (size_t i = 0; i < COUNT_OF(passages); i++) {
        for (size_t turn = 0; turn < TURNS; turn++) {
            const world_position ends[] = {
                position_in(i, turn, xyz(3, -2, 0)),
                position_in(i, turn, xyz(4, passages[i].length + 3, passages[i].rise))};
            for (int from = 0; from < 2; from++) {
                route_outcome outcome =
                    planning_try(p, (route_request){.from = ends[from], .to = ends[1 - from]});
                if (outcome != (passages[i].passable ? ROUTE_FOUND : ROUTE_NO_WAY))
                    fail_test("%s, turn %zu, from end %d: %s", passages[i].name, turn, from, p->why.text);
                assert_true(p->found.metres < 11 + passages[i].length);
            }
        }
    }
    planning_close(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_passage_is_found_whenever_the_body_fits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
