#include "uiproc/view/visibility.h"

enum {
    SMALLEST_TILE = 64,
    LARGEST_OVERVIEW = 256,
    SMALLEST_OVERVIEW = 64
}; // pixels, of a square and of a landblock

static const float DOORWAY_SHADE = 0.2f; // of the light on a wall

static const material GROUND = {.pass = SCENE_OPAQUE, .diffuse = 1, .opacity = 1, .occlusion = 1};

static double distance_to(world_box box) {
    return vec_length((world_vec){fmax(fmax(box.min.x, -box.max.x), 0), fmax(fmax(box.min.y, -box.max.y), 0),
                                  fmax(fmax(box.min.z, -box.max.z), 0)});
}

static rect pixels_of(const view_visibility *s, world_box box) {
    return builder_pixels(s->builder, vec_scale(vec_add(box.min, box.max), 0.5),
                          vec_length(vec_sub(box.max, box.min)) / 2);
}

// The greatest power of two up to `most` that the distance calls for, for a picture of so many squares a
// side.
static uint32_t side_for(const view_visibility *s, double distance, int squares, uint32_t most) {
    uint32_t side = most;
    while (side > 1 && side * distance > s->builder->quality->sharpness * (float)squares) side /= 2;
    return side;
}

// Squares from `first` up to `end`. The ground is ranked behind what stands on it, which hides some of it.
static scene_piece ground_piece(const view_visibility *s, const view_chunk *block, const draw_image *picture,
                                int first, int end) {
    world_vec origin = builder_origin(s->builder, block->id);
    world_box box = box_moved(end - first == 1 ? block->squares[first] : block->land.bounds, origin);
    scene_piece piece = composer_piece(block->land.mesh, &GROUND, false);
    composer_place_at(&piece, (vec3){(float)origin.x, (float)origin.y, (float)origin.z});
    piece.batch.texture = picture;
    piece.batch.first_index = block->land.starts[first];
    piece.batch.index_count = block->land.starts[end] - block->land.starts[first];
    piece.batch.pixels = pixels_of(s, box);
    piece.depth = (float)distance_to(box) + 2 * WORLD_SQUARE_SIZE;
    return piece;
}

// A near square has a picture of its own, and the others share `overview`, the landblock's.
static void add_square(view_visibility *s, const view_chunk *block, const draw_image *overview, int number) {
    scene_piece piece = ground_piece(s, block, overview, number, number + 1);
    if (!s->prefetches && rect_is_empty(piece.batch.pixels)) return;
    double distance = distance_to(box_moved(block->squares[number], builder_origin(s->builder, block->id)));
    uint32_t side = side_for(s, distance, 1, s->builder->quality->largest_tile);
    uint32_t cell = world_block_of(block->id) + (uint32_t)number + 1;
    // The overview comes first, since it stands in for any square.
    const draw_image *tile =
        side >= SMALLEST_TILE ? loader_ground(s->loader, block, cell, side, distance + 1) : NULL;
    if (tile) {
        int from_west = number / WORLD_SQUARES, from_north = WORLD_SQUARES - 1 - number % WORLD_SQUARES;
        piece.batch.texture = tile;
        piece.instance.uv_scale = WORLD_SQUARES;
        piece.instance.uv_offset[0] = (float)-from_west;
        piece.instance.uv_offset[1] = (float)-from_north;
    }
    if (piece.batch.texture) composer_add(s->builder->composer, &piece);
}

static void add_ground(view_visibility *s, const view_chunk *block) {
    double distance = distance_to(box_moved(block->land.bounds, builder_origin(s->builder, block->id)));
    uint32_t side = side_for(s, 2 * distance, WORLD_SQUARES, LARGEST_OVERVIEW);
    const draw_image *overview = loader_ground(s->loader, block, block->id,
                                               side < SMALLEST_OVERVIEW ? SMALLEST_OVERVIEW : side, distance);
    if (side_for(s, distance, 1, SMALLEST_TILE) == SMALLEST_TILE) {
        for (int number = 0; number < LAND_SQUARES; number++) add_square(s, block, overview, number);
    } else if (overview) {
        scene_piece piece = ground_piece(s, block, overview, 0, LAND_SQUARES);
        composer_add(s->builder->composer, &piece);
    }
}

static void note_cells(view_visibility *s, uint32_t block, const uint16_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (world_is_indoors(numbers[i]) && numbers[i] < DAT_LANDBLOCK_INFO)
            vector_push(&s->cells, world_block_of(block) | numbers[i]);
}

// A building whose doorways could not be read may have some anywhere.
static bool can_look_in(const view_visibility *s, const view_doorways *doorways, world_vec origin) {
    EACH (const view_doorway, doorway, doorways->list) {
        world_vec center = vec_add(origin, doorway->center);
        bool faces_the_eye = vec_dot(center, doorway->outwards) < 0 || vec_length(center) < doorway->radius;
        if (faces_the_eye && view_camera_sees(s->builder->camera, center, doorway->radius)) return true;
    }
    return !doorways->list.count;
}

static void close_doorways(const view_visibility *s, const view_building *building, world_vec origin,
                           world_vec center) {
    const model *shell = &building->shell.model->parts;
    if (!building->doorways.mesh || !shell->items[0].materials[0].texture) return;
    material shade = {.texture = shell->items[0].materials[0].texture, .diffuse = DOORWAY_SHADE};
    scene_piece piece = composer_piece(building->doorways.mesh, &shade, true);
    composer_place_at(&piece, (vec3){(float)origin.x, (float)origin.y, (float)origin.z});
    piece.batch.pixels = builder_pixels(s->builder, center, building->shell.model->radius);
    piece.depth = (float)vec_length(center);
    composer_add(s->builder->composer, &piece);
}

static void add_building(view_visibility *s, const view_chunk *block, const view_building *building) {
    world_vec origin = builder_origin(s->builder, block->id);
    const float *middle = building->shell.center;
    world_vec center = vec_add(origin, (world_vec){middle[0], middle[1], middle[2]});
    double distance = vec_length(center) - building->shell.model->radius;
    bool shows = builder_add(s->builder, &building->shell, &(builder_options){.origin = origin});
    if (distance >= s->builder->quality->interior_range) {
        if (shows) close_doorways(s, building, origin, center);
    } else if (shows && can_look_in(s, &building->doorways, origin)) {
        note_cells(s, block->id, building->inside.items, building->inside.count);
    } else if (s->prefetches) {
        EACH (const uint16_t, number, building->inside)
            loader_chunk(s->loader, world_block_of(block->id) | *number, distance);
    }
}

static void add_lamps(const view_visibility *s, const view_chunk *cell) {
    world_vec origin = builder_origin(s->builder, cell->id);
    EACH (const view_lamp, lamp, cell->lamps) {
        view_lamp moved = *lamp;
        glm_vec3_add(moved.at, (vec3){(float)origin.x, (float)origin.y, (float)origin.z}, moved.at);
        vector_push(s->builder->lamps, moved);
    }
}

static void add_props(const view_visibility *s, const view_chunk *chunk, bool indoors) {
    builder_options options = {.origin = builder_origin(s->builder, chunk->id), .indoors = indoors};
    if (indoors) builder_add(s->builder, &chunk->room, &options);
    EACH (const view_prop, prop, chunk->props) builder_add(s->builder, prop, &options);
}

static void add_landblock(view_visibility *s, uint32_t id) {
    world_vec origin = builder_origin(s->builder, id);
    origin.z = 0;
    double distance =
        distance_to(box_moved((world_box){.max = {WORLD_BLOCK_SIZE, WORLD_BLOCK_SIZE, 0}}, origin));
    const view_chunk *block = distance < s->builder->range ? loader_chunk(s->loader, id, distance) : NULL;
    if (!block) return;
    add_ground(s, block);
    add_props(s, block, false);
    EACH (const view_building, building, block->buildings) add_building(s, block, building);
}

static void add_land(view_visibility *s) {
    uint32_t own = s->builder->camera->eye.cell;
    int reach = (int)(s->builder->range / WORLD_BLOCK_SIZE) + 2;
    for (int x = world_block_x(own) - reach; x <= world_block_x(own) + reach; x++)
        for (int y = world_block_y(own) - reach; y <= world_block_y(own) + reach; y++)
            if (x >= 0 && y >= 0 && x < WORLD_BLOCKS && y < WORLD_BLOCKS)
                add_landblock(s, world_block_at(x, y) | DAT_LANDBLOCK);
}

static void look_from(view_visibility *s, uint32_t cell) {
    if (!world_is_indoors(cell)) {
        s->outdoors |= cell != 0;
        return;
    }
    const view_chunk *chunk = loader_chunk(s->loader, cell, 0);
    if (!chunk) return;
    s->outdoors |= chunk->sees_outdoors;
    note_cells(s, cell, &(uint16_t){(uint16_t)cell}, 1);
    note_cells(s, cell, chunk->visible.items, chunk->visible.count);
}

static int ascending(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

// And drops repeats.
static void sort_cells(view_visibility *s) {
    if (!s->cells.count) return;
    qsort(s->cells.items, s->cells.count, sizeof *s->cells.items, ascending);
    size_t last = 0;
    EACH (const uint32_t, id, s->cells) {
        last += *id != s->cells.items[last];
        s->cells.items[last] = *id;
    }
    s->cells.count = last + 1;
}

void visibility_run(view_visibility *s, uint32_t followed_cell) {
    look_from(s, s->builder->camera->eye.cell);
    look_from(s, followed_cell);
    if (s->outdoors) add_land(s);
    sort_cells(s);
    VECTOR(const view_chunk *) loaded = {0};
    s->builder->lamps->count = 0;
    EACH (const uint32_t, id, s->cells) {
        const view_chunk *cell = loader_chunk(s->loader, *id, 0);
        if (!cell) continue;
        add_lamps(s, cell);
        vector_push(&loaded, cell);
    }
    for (size_t i = 0; i < loaded.count; i++) add_props(s, loaded.items[i], true);
    vector_free(&loaded);
}

bool visibility_shows(const view_visibility *s, uint32_t cell) {
    if (!world_is_indoors(cell)) return s->outdoors;
    return s->cells.count && bsearch(&cell, s->cells.items, s->cells.count, sizeof cell, ascending);
}

void visibility_free(view_visibility *s) { vector_free(&s->cells); }
