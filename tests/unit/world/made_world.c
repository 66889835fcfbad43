#include "made_world.h"

#include "scripts/sample_data/writer/region.h"

enum { SURFACE = 0x08000001, SIDES = 4 };

made_world made_begin(void) {
    made_world m = {.portal = {.data_set = ARCHIVE_PORTAL_SET, .iteration = 1},
                    .cells = {.data_set = ARCHIVE_CELL_SET, .iteration = 1},
                    .land = {.has_info = true}};
    memset(m.land.heights, MADE_GROUND / 2, sizeof m.land.heights);
    region_write(&m.portal, &(region_spec){.name = "Made"});
    return m;
}

static void write_barrier(made_world *m) {
    // No cells, objects or buildings, the flag for restrictions, and a table of one.
    const uint32_t info[] = {
        MADE_BLOCK | DAT_LANDBLOCK_INFO, 0, 0, 1 << 16, 8 << 16 | 1, m->barred_square, 0x74040001};
    archive_add(&m->cells, info[0], (span){(const uint8_t *)info, sizeof info});
}

world *made_open(made_world *m) {
    cells_write_landblock(&m->cells, MADE_BLOCK >> 16, &m->land);
    if (m->barred_square)
        write_barrier(m);
    else
        cells_write_info(&m->cells, MADE_BLOCK >> 16, &m->info);
    cells_free_info(&m->info);
    m->folder = scratch_folder();
    failure why;
    require_ok(archive_save(&m->portal, path_format("%s/client_portal.dat", m->folder.text).text, &why), why);
    require_ok(archive_save(&m->cells, path_format("%s/client_cell_1.dat", m->folder.text).text, &why), why);
    world *w = world_open(m->folder.text, &why);
    require_ok(w, why);
    return w;
}

// The faces of a box whose corners are numbered by bits: 1 east, 2 north, 4 up. They face outward, and run
// west, east, south, north, down, up.
static facet_list faces_of(const vec3s corners[8]) {
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    facet_list list = {0};
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        facet face = {.roles = FACET_SOLID | FACET_DRAWN, .surface = SURFACE, .count = 4};
        for (size_t k = 0; k < 4; k++) face.corners[k].at = corners[faces[i][k]];
        vector_push(&list, face);
    }
    return list;
}

dat_id made_block(made_world *m, float width, float length, float near, float far) {
    vec3s corners[8];
    for (int i = 0; i < 8; i++) {
        float top = i & 2 ? far : near;
        corners[i] = xyz(i & 1 ? width / 2 : -width / 2, i & 2 ? length : 0, i & 4 ? top : -1);
    }
    facet_list faces = faces_of(corners);
    dat_id id = models_write_gfxobj(&m->portal, 0, &faces);
    vector_free(&faces);
    return id;
}

void made_put(made_world *m, dat_id model, float x, float y, float heading) {
    vector_push(&m->info.objects, (object_spec){.model = model, .at = {x, y, MADE_GROUND, heading}});
}

// Open on each side whose bit is set in `open`.
static facet_list room_of(unsigned open) {
    vec3s corners[8];
    float half = MADE_ROOM_SIZE / 2.0f;
    for (int i = 0; i < 8; i++) corners[i] = xyz(i & 1 ? half : -half, i & 2 ? half : -half, i & 4 ? 4 : 0);
    facet_list faces = faces_of(corners);
    for (size_t i = 0; i < faces.count; i++) {
        facet *face = &faces.items[i];
        facet_corner second = face->corners[1];
        face->corners[1] = face->corners[3];
        face->corners[3] = second;
        if (open >> i & 1) face->roles = FACET_OPENING;
    }
    return faces;
}

static unsigned open_sides(int side, int i, int j) {
    return (unsigned)((i > 0) | (i < side - 1) << 1 | (j > 0) << 2 | (j < side - 1) << 3);
}

void made_hall(made_world *m, int side, dat_id object) {
    static const int east[SIDES] = {-1, 1, 0, 0}, north[SIDES] = {0, 0, -1, 1};
    facet_list rooms[1 << SIDES];
    for (unsigned open = 0; open < COUNT_OF(rooms); open++) rooms[open] = room_of(open);
    dat_id environment = models_write_environment(&m->portal, 0, rooms, COUNT_OF(rooms));
    for (int number = 0; number < side * side; number++) {
        int i = number / side, j = number % side;
        unsigned open = open_sides(side, i, j);
        indoor_cell_spec cell = {.environment = environment,
                                 .shape = (uint16_t)open,
                                 .surfaces = facets_surfaces(&rooms[open]),
                                 .at = {(float)(MADE_ROOM_SIZE * i), (float)(MADE_ROOM_SIZE * j)}};
        for (int s = 0; s < SIDES; s++) {
            if (!(open >> s & 1)) continue;
            unsigned before = open_sides(side, i + east[s], j + north[s]) & ((1u << (s ^ 1)) - 1);
            uint16_t other = (uint16_t)(CELLS_FIRST_INDOOR + number + side * east[s] + north[s]);
            vector_push(&cell.portals,
                        (portal_spec){.polygon = models_opening_key(&rooms[open], cell.portals.count),
                                      .other_cell = other,
                                      .other_portal = (uint16_t)__builtin_popcount(before)});
            vector_push(&cell.visible, other);
        }
        if (object && !number) vector_push(&cell.objects, (object_spec){.model = object});
        cells_write_indoor(&m->cells, MADE_BLOCK | (uint32_t)(CELLS_FIRST_INDOOR + number), &cell);
        cells_free_indoor(&cell);
    }
    m->info.cell_count = (uint32_t)(side * side);
    for (size_t i = 0; i < COUNT_OF(rooms); i++) vector_free(&rooms[i]);
}
