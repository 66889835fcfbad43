#include "uiproc/view/chunks.h"

#include "common/dat/set.h"

static const float LEAST_REACH = 4, GREATEST_REACH = 20; // metres, of a lamp

typedef struct chunk_model {
    dat_id id; // 0 for a room
    bool is_shell;
    bounded_model model;
} chunk_model;

static chunk_model *add_model(view_chunk *chunk, dat_id id, bool is_shell) {
    chunk_model *m = arena_take(&chunk->memory, 1, sizeof *m);
    *m = (chunk_model){.id = id, .is_shell = is_shell};
    vector_push(&chunk->models, m);
    return m;
}

// One that cannot be read has no parts.
static const bounded_model *model_of(view_assets *assets, view_chunk *chunk, dat_id id, bool is_shell) {
    for (size_t i = 0; i < chunk->models.count; i++)
        if (chunk->models.items[i]->id == id && chunk->models.items[i]->is_shell == is_shell)
            return &chunk->models.items[i]->model;
    bounded_model *m = &add_model(chunk, id, is_shell)->model;
    dat_set *set = world_dats(assets->world);
    failure why;
    bool complete =
        is_shell ? model_build_shell(&assets->models, set, id, &chunk->memory, &m->parts, &why)
                 : model_build(&assets->models, set, &(figure_desc){id}, &chunk->memory, &m->parts, &why);
    if (!complete) assets_report(assets, id, &why);
    assets_measure(m);
    return m;
}

static void add_prop(view_assets *assets, view_chunk *chunk, const dat_placed *placed, float scale) {
    if (!placed->model) return;
    const bounded_model *m = model_of(assets, chunk, placed->model, false);
    if (m->parts.count) vector_push(&chunk->props, assets_place(m, placed->frame, scale));
}

static void note_inside(view_building *building, uint16_t number) {
    if (number < DAT_FIRST_INDOOR_CELL || number >= DAT_LANDBLOCK_INFO) return;
    EACH (const uint16_t, known, building->inside) {
        if (*known == number) return;
    }
    vector_push(&building->inside, number);
}

static void add_building(view_assets *assets, view_chunk *chunk, const dat_building *stored) {
    view_building building = {
        .shell = assets_place(model_of(assets, chunk, stored->shell.model, true), stored->shell.frame, 1)};
    building.doorways = doorways_read(world_dats(assets->world), chunk->id, stored);
    EACH (const dat_entrance, entrance, stored->entrances) {
        if (entrance->other_portal == DAT_NO_PORTAL) continue;
        note_inside(&building, entrance->other_cell);
        EACH (const uint16_t, number, entrance->visible) note_inside(&building, *number);
    }
    vector_push(&chunk->buildings, building);
}

static uint64_t squares_built_on(const view_chunk *chunk) {
    uint64_t built_on = 0;
    EACH (const view_building, building, chunk->buildings) {
        world_vec center = {building->shell.center[0], building->shell.center[1], building->shell.center[2]};
        world_box reach = box_grown((world_box){center, center}, building->shell.model->radius);
        for (int number = 0; number < LAND_SQUARES; number++)
            built_on |= (uint64_t)box_overlaps(&reach, &chunk->squares[number]) << number;
    }
    return built_on;
}

static void add_contents(view_assets *assets, view_chunk *chunk, arena *scratch) {
    failure why;
    const dat_landblock_info *info =
        dat_read_landblock_info(world_dats(assets->world), chunk->id, scratch, &why);
    if (info) {
        EACH (const dat_building, building, info->buildings) add_building(assets, chunk, building);
        EACH (const dat_placed, object, info->objects) add_prop(assets, chunk, object, 1);
    } else {
        assets_report(assets, chunk->id, &why);
    }
    world_scenery scenery;
    if (world_scenery_of(assets->world, chunk->id, scratch, &scenery, &why)) {
        EACH (const world_scenery_item, item, scenery) add_prop(assets, chunk, &item->placed, item->scale);
    } else {
        assets_report(assets, chunk->id, &why);
    }
}

static bool load_landblock(view_assets *assets, view_chunk *chunk, arena *scratch, failure *why) {
    const dat_landblock *stored = dat_read_landblock(world_dats(assets->world), chunk->id, scratch, why);
    if (!stored) return false;
    chunk->heights = *stored;
    world_terrain terrain = {
        .block = world_block_of(chunk->id), .land = stored, .region = world_region(assets->world)};
    for (int number = 0; number < LAND_SQUARES; number++)
        chunk->squares[number] =
            terrain_mesh_square_bounds(&terrain, number / WORLD_SQUARES, number % WORLD_SQUARES);
    add_contents(assets, chunk, scratch);
    chunk->land = terrain_mesh_new(assets->world, &terrain, squares_built_on(chunk));
    return true;
}

static void add_lamps(dat_set *set, view_chunk *chunk, const dat_placed *object) {
    const dat_setup *setup = dat_get_setup(set, object->model, NULL);
    if (!setup) return;
    mat4 placed = GLM_MAT4_IDENTITY_INIT;
    model_apply_frame(object->frame, placed);
    EACH (const dat_setup_light, light, setup->lights) {
        dat_vec3 at = light->frame.origin;
        if (!shapes_is_valid_point(at) || !(light->falloff > 0)) continue;
        view_lamp lamp = {.reach = glm_clamp(light->falloff, LEAST_REACH, GREATEST_REACH),
                          .color = light->color};
        glm_mat4_mulv3(placed, (vec3){at.x, at.y, at.z}, 1, lamp.at);
        vector_push(&chunk->lamps, lamp);
    }
}

static bool load_cell(view_assets *assets, view_chunk *chunk, arena *scratch, failure *why) {
    dat_set *set = world_dats(assets->world);
    const dat_env_cell *cell = dat_read_env_cell(set, chunk->id, scratch, why);
    if (!cell) return false;
    bounded_model *room = &add_model(chunk, 0, false)->model;
    if (!model_build_room(&assets->models, set, cell, &chunk->memory, &room->parts, why))
        assets_report(assets, cell->environment, why);
    assets_measure(room);
    chunk->room = assets_place(room, cell->frame, 1);
    chunk->sees_outdoors = cell->flags & DAT_CELL_SEES_OUTDOORS;
    EACH (const uint16_t, number, cell->visible) vector_push(&chunk->visible, *number);
    EACH (const dat_placed, object, cell->objects) {
        add_prop(assets, chunk, object, 1);
        add_lamps(set, chunk, object);
    }
    return true;
}

// Game data need not have every landblock, so one that it lacks is not worth a line in the log.
view_chunk *chunk_load(view_assets *assets, uint32_t id) {
    view_chunk *chunk = memory_allocate(1, sizeof *chunk);
    chunk->id = id;
    arena scratch = {0};
    failure why;
    bool outdoors = (id & 0xFFFF) == DAT_LANDBLOCK;
    bool loaded =
        outdoors ? load_landblock(assets, chunk, &scratch, &why) : load_cell(assets, chunk, &scratch, &why);
    arena_free(&scratch);
    if (loaded) return chunk;
    if (!outdoors || !dat_set_lacks_cell_file(world_dats(assets->world), id)) assets_report(assets, id, &why);
    chunk_free(chunk);
    return NULL;
}

void chunk_free(view_chunk *chunk) {
    if (!chunk) return;
    for (size_t i = 0; i < chunk->models.count; i++) model_release(&chunk->models.items[i]->model.parts);
    EACH (view_building, building, chunk->buildings) {
        doorways_free(&building->doorways);
        vector_free(&building->inside);
    }
    vector_free(&chunk->models);
    vector_free(&chunk->buildings);
    vector_free(&chunk->props);
    vector_free(&chunk->visible);
    vector_free(&chunk->lamps);
    free(chunk->land.mesh);
    arena_free(&chunk->memory);
    free(chunk);
}
