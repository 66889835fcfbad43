// The world's files decode to the values that ACE's loader gives.
#include "common/dat/check.h"
#include "world_fixture.h"

static void same_count(const json_t *expected, size_t count) { assert_int_equal(number_in(expected), count); }
static void same_u16(const json_t *expected, const uint16_t *value) {
    assert_int_equal(number_in(expected), *value);
}

static void same_placed(const json_t *expected, const dat_placed *placed) {
    SAME_AS(AT(expected, "id"), placed->model);
    near_frame(expected, placed->frame, frame_in(AT(expected, "frame")));
}

static void same_portal(const json_t *expected, const dat_cell_portal *portal) {
    SAME(expected, portal, flags);
    SAME(expected, portal, polygon);
    SAME(expected, portal, other_cell);
    SAME(expected, portal, other_portal);
}

static void same_cell(dat_set *set, dat_id id, const json_t *expected, arena *memory) {
    const dat_env_cell *cell = dat_read_env_cell(set, id, memory, NULL);
    require(cell);
    SAME(expected, cell, flags);
    SAME(expected, cell, surfaces);
    SAME(expected, cell, environment);
    SAME(expected, cell, shape);
    SAME(expected, cell, restriction);
    near_frame(expected, cell->frame, frame_in(AT(expected, "frame")));
    SAME_LIST(AT(expected, "portals"), cell->portals, same_portal);
    SAME_LIST(AT(expected, "visible"), cell->visible, same_u16);
    SAME_LIST(AT(expected, "objects"), cell->objects, same_placed);
}

static void same_entrance(const json_t *expected, const dat_entrance *entrance) {
    SAME(expected, entrance, flags);
    SAME(expected, entrance, other_cell);
    SAME(expected, entrance, other_portal);
    SAME_LIST(AT(expected, "visible"), entrance->visible, same_u16);
}

static void same_building(const json_t *expected, const dat_building *building) {
    SAME(expected, &building->shell, model);
    near_frame(expected, building->shell.frame, frame_in(AT(expected, "frame")));
    SAME_LIST(AT(expected, "portals"), building->entrances, same_entrance);
}

static void same_restriction(const json_t *expected, const dat_restriction *restriction) {
    SAME_AS(expected, restriction->house);
}

static void same_info(dat_set *set, dat_id id, const json_t *expected, arena *memory) {
    const dat_landblock_info *info = dat_read_landblock_info(set, id, memory, NULL);
    require(info && dat_read_landblock(set, id, memory, NULL)->has_info);
    SAME(expected, info, num_cells);
    SAME_LIST(AT(expected, "objects"), info->objects, same_placed);
    SAME_LIST(AT(expected, "buildings"), info->buildings, same_building);
    SAME_TABLE(AT(expected, "restrictions"), info->restrictions, cell, same_restriction);
}

static void same_gfxobj(dat_set *set, dat_id id, const json_t *expected, arena *memory) {
    const dat_gfxobj *mesh = dat_read_gfxobj(set, id, memory, NULL);
    require(mesh);
    SAME(expected, mesh, flags);
    same_count(AT(expected, "vertices"), mesh->vertices.count);
    same_count(AT(expected, "polygons"), mesh->polygons.count);
    same_count(AT(expected, "physics_polygons"), mesh->physics_polygons.count);
    EACH (const dat_polygon, polygon, mesh->physics_polygons) {
        require(polygon->corners.count >= 3);
        world_vec out =
            vec_sub(vec_of(polygon->corners.items[0].vertex->origin), vec_of(mesh->physics_sphere.center));
        assert_true(vec_length(out) <= mesh->physics_sphere.radius + 0.001);
    }
}

static void same_cylinder(const json_t *expected, const dat_cylinder *cylinder) {
    near_vec(expected, vec_of(cylinder->base), vec_in(expected), 1e-4);
    near_real(expected, cylinder->radius, real_at(expected, 3), 1e-4);
    near_real(expected, cylinder->height, real_at(expected, 4), 1e-4);
}

static void same_sphere(const json_t *expected, const dat_sphere *sphere) {
    near_vec(expected, vec_of(sphere->center), vec_in(expected), 1e-4);
    near_real(expected, sphere->radius, real_at(expected, 3), 1e-4);
}

#define NEAR(json, record, field) near_real(json, (record)->field, real_in(json, #field), 1e-4)

static void same_setup(dat_set *set, dat_id id, const json_t *expected, arena *memory) {
    const dat_setup *setup = dat_read_setup(set, id, memory, NULL);
    require(setup);
    SAME(expected, setup, parts);
    SAME(expected, setup, default_motion_table);
    SAME_LIST(AT(expected, "cylspheres"), setup->cylspheres, same_cylinder);
    SAME_LIST(AT(expected, "spheres"), setup->spheres, same_sphere);
    NEAR(expected, setup, height);
    NEAR(expected, setup, radius);
    NEAR(expected, setup, step_up_height);
    NEAR(expected, setup, step_down_height);
}

static void same_shape(const json_t *expected, const dat_shape *shape) {
    SAME_AS(AT(expected, "key"), shape->id);
    same_count(AT(expected, "vertices"), shape->vertices.count);
    same_count(AT(expected, "polygons"), shape->polygons.count);
    same_count(AT(expected, "physics_polygons"), shape->physics_polygons.count);
    SAME_LIST(AT(expected, "portals"), shape->portals, same_u16);
    EACH (const uint16_t, id, shape->portals) assert_int_equal(dat_shape_polygon(shape, *id)->id, *id);
    size_t leaves = number_in(AT(expected, "cell_nodes")) - shape->hull.count;
    assert_true(leaves <= 1);
}

static void same_environment(dat_set *set, dat_id id, const json_t *expected, arena *memory) {
    const dat_environment *shapes = dat_read_environment(set, id, memory, NULL);
    require(shapes);
    SAME_LIST(AT(expected, "shapes"), *shapes, same_shape);
    assert_ptr_equal(dat_environment_shape(shapes, shapes->items[0].id), shapes->items);
}

static void same_pair(const json_t *expected, const char *key, float first, float second) {
    near_real(expected, first, real_at(AT(expected, key), 0), 1e-4);
    near_real(expected, second, real_at(AT(expected, key), 1), 1e-4);
}

static void same_scene_item(const json_t *expected, const dat_scene_item *item) {
    SAME_AS(AT(expected, "id"), item->model);
    SAME(expected, item, align);
    SAME(expected, item, server_object);
    NEAR(expected, item, frequency);
    NEAR(expected, item, max_rotation);
    near_frame(expected, item->base, frame_in(AT(expected, "base")));
    same_pair(expected, "displace", item->displace_x, item->displace_y);
    same_pair(expected, "scale", item->min_scale, item->max_scale);
    same_pair(expected, "normal_z", item->min_normal_z, item->max_normal_z);
}

static void same_scene(dat_set *set, dat_id id, const json_t *expected, arena *memory) {
    (void)memory;
    const dat_scene *scene = dat_get_scene(set, id, NULL);
    require(scene);
    SAME_LIST(AT(expected, "objects"), *scene, same_scene_item);
}

static void same_ids(const json_t *expected, const dat_ids *ids) { SAME_AS(expected, *ids); }

static void same_terrain_kind(const json_t *expected, const dat_terrain_kind *kind) {
    SAME(expected, kind, name);
    SAME(expected, kind, color);
    SAME(expected, kind, scene_list);
}

static void same_ground(const json_t *expected, const dat_ground *ground) {
    SAME(expected, ground, type);
    SAME(expected, ground, texture);
    SAME(expected, ground, tiling);
}

static void same_region(dat_set *set, dat_id id, const json_t *expected, arena *memory) {
    (void)memory;
    const dat_region *region = dat_get_region(set, NULL);
    require(region && id == DAT_REGION_ID);
    SAME(expected, region, name);
    SAME(expected, region, parts);
    for (size_t i = 0; i < DAT_HEIGHT_COUNT; i++)
        SAME_AS(json_array_get(AT(expected, "heights"), i), region->heights[i]);
    SAME_LIST(AT(expected, "scene_lists"), region->scene_lists, same_ids);
    SAME_LIST(AT(expected, "terrain_types"), region->terrain_types, same_terrain_kind);
    SAME_LIST(AT(expected, "textures"), region->textures, same_ground);
    require(region->days.count && region->days.items[0].times.count && region->corners.count &&
            region->roads.count);
    assert_true(dat_set_has(set, region->days.items[0].objects.items[0].gfxobj));
    EACH (const dat_mask, mask, region->roads) assert_true(dat_set_has(set, mask->texture));
}

static void files_have_their_values(void **state) {
    static const struct {
        const char *type;
        void (*compare)(dat_set *set, dat_id id, const json_t *expected, arena *memory);
    } types[] = {{"EnvCell", same_cell}, {"LandblockInfo", same_info},      {"GfxObj", same_gfxobj},
                 {"Setup", same_setup},  {"Environment", same_environment}, {"Scene", same_scene},
                 {"Region", same_region}};
    const world_fixture *f = *state;
    arena memory = {0};
    EACH_JSON(file, AT(f->expected, "files")) {
        size_t i = 0;
        while (i < COUNT_OF(types) && strcmp(types[i].type, json_string_value(AT(file, "type"))) != 0) i++;
        require(i < COUNT_OF(types));
        types[i].compare(world_dats(f->world), number_in(AT(file, "id")), AT(file, "value"), &memory);
    }
    arena_free(&memory);
}

static void the_check_decodes_every_type(void **state) {
    static const struct {
        const char *name;
        size_t files;
    } rows[] = {{"CellLandblock", 67}, {"LandblockInfo", 3}, {"EnvCell", 65},
                {"Environment", 6},    {"Scene", 3},         {"Region", 1}};
    static dat_check_result checked;
    dat_check_set(world_dats(((world_fixture *)*state)->world), &checked);
    if (checked.problem_count) fail_test("%s", checked.problems[0].text);
    assert_int_equal(checked.files[DAT_CELL], 136);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        size_t files = 0;
        for (const dat_type_summary *type = checked.types; type < checked.types + DAT_TYPE_COUNT; type++)
            if (strcmp(type->name, rows[i].name) == 0)
                files = type->files[DAT_PORTAL] + type->files[DAT_CELL];
        assert_int_equal(files, rows[i].files);
    }
}

static void a_landblock_without_info_is_empty(void **state) {
    arena memory = {0};
    const dat_landblock_info *info =
        dat_read_landblock_info(world_dats(((world_fixture *)*state)->world), 0xA8B30001, &memory, NULL);
    require(info);
    assert_int_equal(info->num_cells + info->objects.count + info->buildings.count, 0);
    arena_free(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(files_have_their_values),
                                       cmocka_unit_test(the_check_decodes_every_type),
                                       cmocka_unit_test(a_landblock_without_info_is_empty)};
    return cmocka_run_group_tests(tests, open_world_fixture, close_world_fixture);
}
