#include "common/world/meshes.h"

#include "common/dat/set.h"

enum { GFXOBJ_TYPE = 0x01, SETUP_TYPE = 0x02 };
enum { UNKNOWN_MODEL_REACH = 12 }; // a body keeps this many metres from a model that cannot be read

static const dat_frame UNMOVED = {.w = 1};

static bool is_in_range(const world_box *box) {
    world_box range = box_grown((world_box){0}, WORLD_MAX_COORDINATE);
    return box_holds(&range, box);
}

static void add_if_in_range(void *list, const world_solid *solid) {
    if (is_in_range(&solid->bounds)) solid_list_add(list, solid);
}

void mesh_copy_corners(const dat_polygon *polygon, world_vec *out) {
    for (size_t i = 0; i < polygon->corners.count; i++)
        out[i] = vec_of(polygon->corners.items[i].vertex->origin);
}

static void add_polygons(solid_list *list, dat_polygons polygons, const dat_frame *frame, double scale) {
    world_transform pose = transform_of(frame, scale);
    EACH (const dat_polygon, polygon, polygons) {
        world_vec corners[UINT8_MAX];
        mesh_copy_corners(polygon, corners);
        for (size_t i = 0; i < polygon->corners.count; i++) corners[i] = transform_point(&pose, corners[i]);
        solid_visit_polygon(&(world_solid){0}, corners, polygon->corners.count, add_if_in_range, list);
    }
}

// Moves the list into the cache.
static collision_mesh keep_mesh(geometry_cache *cache, solid_list *list) {
    collision_mesh mesh = {.bounds = WORLD_EMPTY_BOX};
    solid_list_finish(list);
    EACH (world_solid, solid, list->solids) {
        solid->corners = cache_copy(cache, solid->corners, solid->corner_count, sizeof(world_vec));
        mesh.bounds = box_union(mesh.bounds, solid->bounds);
    }
    CACHE_LIST(cache, mesh.solids, list->solids);
    solid_list_free(list);
    return mesh;
}

collision_mesh mesh_of_polygons(geometry_cache *cache, dat_polygons polygons) {
    solid_list list = {0};
    add_polygons(&list, polygons, &UNMOVED, 1);
    return keep_mesh(cache, &list);
}

typedef struct {
    dat_set *set;
    solid_list list;
    bool has_physics;
    dat_sphere sorting_sphere;
    failure why;
} model_reader;

static bool read_part(model_reader *r, dat_id id, const dat_frame *frame, double scale) {
    enum { MAX_SOLIDS = 100000 };
    if (r->list.solids.count > MAX_SOLIDS) return failed(&r->why, "a Setup has over %d polygons", MAX_SOLIDS);
    if (id >> 24 != GFXOBJ_TYPE || dat_set_lacks(r->set, id)) return true;
    arena scratch = {0};
    const dat_gfxobj *part = dat_read_gfxobj(r->set, id, &scratch, &r->why);
    if (part && part->flags & DAT_GFXOBJ_HAS_PHYSICS) {
        r->has_physics = true;
        r->sorting_sphere = part->physics_sphere;
        add_polygons(&r->list, part->physics_polygons, frame, scale);
    }
    arena_free(&scratch);
    return part;
}

static void add_round_solid(solid_list *list, world_solid solid) {
    if (solid.radius >= 0 && solid.height >= 0) add_if_in_range(list, &solid);
}

// What collides is the first that a Setup has of physics polygons, cylinders and spheres.
static bool read_setup(model_reader *r, const dat_setup *setup) {
    const dat_pose *pose = dat_setup_rest_pose(setup);
    for (size_t i = 0; i < setup->parts.count; i++) {
        // The physics scales a part evenly, by the z of its scale.
        double scale = setup->default_scales.count ? setup->default_scales.items[i].z : 1;
        if (!read_part(r, setup->parts.items[i], pose ? &pose->items[i] : &UNMOVED, scale)) return false;
    }
    r->sorting_sphere = setup->sorting_sphere;
    if (r->has_physics) return true;
    EACH (const dat_cylinder, c, setup->cylspheres)
        add_round_solid(&r->list, solid_cylinder(vec_of(c->base), c->radius, c->height));
    if (setup->cylspheres.count) return true;
    EACH (const dat_sphere, s, setup->spheres)
        add_round_solid(&r->list, solid_sphere(vec_of(s->center), s->radius));
    return true;
}

static bool read_model(model_reader *r, dat_id model) {
    if (model >> 24 != SETUP_TYPE) return read_part(r, model, &UNMOVED, 1);
    if (dat_set_lacks(r->set, model)) return true;
    arena scratch = {0};
    const dat_setup *setup = dat_read_setup(r->set, model, &scratch, &r->why);
    bool read = setup && read_setup(r, setup);
    arena_free(&scratch);
    return read;
}

const collision_mesh *mesh_of_model(geometry_cache *cache, dat_id model) {
    collision_mesh *mesh = cache_find(cache, CACHED_MODEL, model);
    if (mesh) return mesh;
    mesh = cache_add(cache, CACHED_MODEL, model, sizeof *mesh);
    model_reader r = {.set = cache->set};
    if (read_model(&r, model)) {
        *mesh = keep_mesh(cache, &r.list);
        mesh->sorting_sphere = r.sorting_sphere;
    } else {
        solid_list_free(&r.list);
        mesh->bounds = box_grown((world_box){0}, UNKNOWN_MODEL_REACH);
        mesh->problem = cache_problem(cache, &r.why);
    }
    return mesh;
}

mesh_piece piece_of_mesh(const collision_mesh *mesh, dat_frame frame, float scale) {
    world_transform t = transform_of(&frame, scale);
    world_box bounds = transform_box(&t, mesh->bounds);
    if (mesh->solids.count && mesh->solids.items[0].kind == WORLD_CYLINDER) { // these do not turn with it
        bounds = WORLD_EMPTY_BOX;
        EACH (const world_solid, cylinder, mesh->solids)
            bounds = box_union(
                bounds, solid_transformed(cylinder, &t, scale, (world_vec[WORLD_MAX_CORNERS]){0}).bounds);
    }
    bool usable = scale > 1e-3 && is_in_range(&bounds);
    return (mesh_piece){
        .bounds = usable ? bounds : WORLD_EMPTY_BOX, .mesh = mesh, .frame = frame, .scale = scale};
}

mesh_piece piece_of_obstacle(geometry_cache *cache, const world_obstacle *obstacle) {
    const collision_mesh *mesh = mesh_of_model(cache, obstacle->setup);
    mesh_piece piece = piece_of_mesh(mesh, obstacle->frame, obstacle->scale ? obstacle->scale : 1);
    piece.source = WORLD_FROM_OBSTACLE;
    piece.id = obstacle->id;
    return piece;
}

void piece_add_model(geometry_cache *cache, piece_vector *to, world_solid_source source,
                     const dat_placed *placed, float scale) {
    const collision_mesh *mesh = mesh_of_model(cache, placed->model);
    if (!mesh->solids.count && !mesh->problem) return;
    mesh_piece piece = piece_of_mesh(mesh, placed->frame, scale);
    piece.source = source;
    piece.id = placed->model;
    vector_push(to, piece);
}

void piece_visit(const mesh_piece *piece, world_vec offset, const world_box *box, world_solid_visitor *visit,
                 void *context) {
    world_transform t = transform_of(&piece->frame, piece->scale);
    t.origin = vec_add(t.origin, offset);
    world_transform back = transform_inverse(&t);
    world_box local = transform_box(&back, *box);
    EACH (const world_solid, solid, piece->mesh->solids) {
        if (solid->kind == WORLD_POLYGON && !box_overlaps(&solid->bounds, &local)) continue;
        world_vec corners[WORLD_MAX_CORNERS];
        world_solid placed = solid_transformed(solid, &t, piece->scale, corners);
        placed.source = piece->source;
        placed.id = piece->id;
        if (box_overlaps(&placed.bounds, box)) visit(context, &placed);
    }
}
