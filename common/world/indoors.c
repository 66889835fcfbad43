#include "common/world/indoors.h"

#define HULL_TOLERANCE 0.0002
#define HULL_OVERHANG 0.5 // how far a hull is believed past its room's vertices

typedef struct {
    uint32_t polygon;
    world_box bounds;
    world_vec normal, point;
} room_opening;

typedef struct room {
    uint32_t id;
    collision_mesh mesh;
    world_box bounds;
    DAT_LIST(dat_plane) hull;
    DAT_LIST(room_opening) openings;
} room;

// The rooms of one Environment.
typedef struct {
    DAT_LIST(room) rooms;
    const char *problem;
} room_set;

static void measure_opening(void *out, const world_solid *polygon) {
    room_opening *opening = out;
    opening->bounds = box_union(opening->bounds, polygon->bounds);
    opening->normal = polygon->normal;
    opening->point = polygon->center;
}

static room room_of(geometry_cache *cache, const dat_shape *shape) {
    room made = {.id = shape->id, .mesh = mesh_of_polygons(cache, shape->physics_polygons)};
    made.bounds = made.mesh.bounds;
    CACHE_LIST(cache, made.hull, shape->hull);
    room_opening *openings = cache_take(cache, shape->portals.count, sizeof *openings);
    made.openings.items = openings;
    EACH (const uint16_t, id, shape->portals) {
        const dat_polygon *polygon = dat_shape_polygon(shape, *id);
        if (!polygon) continue;
        world_vec corners[UINT8_MAX];
        mesh_copy_corners(polygon, corners);
        room_opening opening = {.polygon = *id, .bounds = WORLD_EMPTY_BOX};
        solid_visit_polygon(&(world_solid){0}, corners, polygon->corners.count, measure_opening, &opening);
        if (opening.bounds.min.x > opening.bounds.max.x) continue;
        openings[made.openings.count] = opening;
        made.openings.count++;
    }
    EACH (const dat_vertex, vertex, shape->vertices) {
        world_vec point = vec_of(vertex->origin);
        if (vec_length(point) < WORLD_MAX_COORDINATE)
            made.bounds = box_union(made.bounds, (world_box){point, point});
    }
    return made;
}

static const room_set *rooms_of(geometry_cache *cache, dat_id environment) {
    room_set *set = cache_find(cache, CACHED_ROOMS, environment);
    if (set) return set;
    set = cache_add(cache, CACHED_ROOMS, environment, sizeof *set);
    arena scratch = {0};
    failure why;
    const dat_environment *shapes = dat_read_environment(cache->set, environment, &scratch, &why);
    if (shapes) {
        room *rooms = cache_take(cache, shapes->count, sizeof *rooms);
        for (size_t i = 0; i < shapes->count; i++) rooms[i] = room_of(cache, &shapes->items[i]);
        set->rooms.items = rooms;
        set->rooms.count = shapes->count;
    } else {
        set->problem = cache_problem(cache, &why);
    }
    arena_free(&scratch);
    return set;
}

static const room *find_room(geometry_cache *cache, const dat_env_cell *file, failure *why) {
    const room_set *set = rooms_of(cache, file->environment);
    EACH (const room, candidate, set->rooms)
        if (candidate->id == file->shape) return candidate;
    if (set->problem)
        failure_set(why, "%s", set->problem);
    else
        failure_set(why, "Environment 0x%08X has no shape %u", file->environment, file->shape);
    return NULL;
}

static void furnish_cell(geometry_cache *cache, indoor_cell *cell, const dat_env_cell *file) {
    world_transform t = transform_of(&file->frame, 1);
    cell->bounds = transform_box(&t, cell->room->bounds);
    cell->house = file->restriction;
    cell->sees_outdoors = file->flags & DAT_CELL_SEES_OUTDOORS;
    cell->walls = piece_of_mesh(&cell->room->mesh, file->frame, 1);
    cell->walls.source = WORLD_FROM_CELL;
    cell->walls.id = cell->id;

    cell->portals.items = cache_take(cache, file->portals.count, sizeof(cell_portal));
    cell->portals.count = file->portals.count;
    for (size_t i = 0; i < file->portals.count; i++)
        cell->portals.items[i] = (cell_portal){.polygon = file->portals.items[i].polygon,
                                               .other_cell = file->portals.items[i].other_cell};

    piece_vector objects = {0};
    EACH (const dat_placed, object, file->objects)
        piece_add_model(cache, &objects, WORLD_FROM_OBJECT, object, 1);
    CACHE_LIST(cache, cell->objects, objects);
    vector_free(&objects);
    cell->reach = cell->bounds;
    EACH (const mesh_piece, object, cell->objects) cell->reach = box_union(cell->reach, object->bounds);
}

static bool has_usable_frame(const dat_env_cell *file, uint32_t id, failure *why) {
    world_transform t = transform_of(&file->frame, 1);
    if (vec_length(transform_point(&t, (world_vec){1, 1, 1})) < WORLD_MAX_COORDINATE) return true;
    return failed(why, "EnvCell 0x%08X is damaged: it lies nowhere", id);
}

indoor_cell *cell_get(geometry_cache *cache, uint32_t id) {
    indoor_cell *cell = cache_find(cache, CACHED_CELL, id);
    if (cell) return cell;
    cell = cache_add(cache, CACHED_CELL, id, sizeof *cell);
    *cell = (indoor_cell){.id = id, .bounds = WORLD_EMPTY_BOX, .reach = WORLD_EMPTY_BOX};
    cache->cells_read++;
    arena scratch = {0};
    failure why;
    const dat_env_cell *file = dat_read_env_cell(cache->set, id, &scratch, &why);
    if (file && has_usable_frame(file, id, &why)) cell->room = find_room(cache, file, &why);
    if (cell->room)
        furnish_cell(cache, cell, file);
    else
        cell->problem = cache_problem(cache, &why);
    arena_free(&scratch);
    return cell;
}

// Turns a point back by the cell's frame, whose quaternion need not be a unit one.
static world_vec in_room(const indoor_cell *cell, world_vec point) {
    const dat_frame *frame = &cell->walls.frame;
    world_vec axis = {-frame->x, -frame->y, -frame->z}, v = vec_sub(point, vec_of(frame->origin));
    double norm = vec_dot(axis, axis) + (double)frame->w * frame->w;
    world_vec twist = vec_scale(vec_cross(axis, v), norm > 0 ? 2 / norm : 0);
    return vec_add(v, vec_add(vec_scale(twist, frame->w), vec_cross(axis, twist)));
}

double cell_distance(const indoor_cell *cell, world_vec point) {
    if (!cell->room || !cell->room->hull.count) return INFINITY;
    world_vec local = in_room(cell, point);
    double farthest = -INFINITY;
    EACH (const dat_plane, plane, cell->room->hull) {
        double behind = -(vec_dot(vec_of(plane->normal), local) + plane->d);
        if (behind > farthest) farthest = behind;
    }
    return farthest;
}

bool cell_holds(const indoor_cell *cell, world_vec point) {
    world_box around = box_grown((world_box){point, point}, HULL_OVERHANG);
    return box_overlaps(&cell->bounds, &around) && cell_distance(cell, point) <= HULL_TOLERANCE;
}

static const room_opening *opening_of(const indoor_cell *cell, const cell_portal *portal) {
    EACH (const room_opening, opening, cell->room->openings)
        if (opening->polygon == portal->polygon) return opening;
    return NULL;
}

double cell_distance_to_outdoors(const indoor_cell *cell, world_vec point) {
    double nearest = INFINITY;
    EACH (const cell_portal, portal, cell->portals) {
        const room_opening *opening = portal->other_cell == DAT_OUTDOORS ? opening_of(cell, portal) : NULL;
        if (!opening) continue;
        double distance = fabs(vec_dot(opening->normal, vec_sub(in_room(cell, point), opening->point)));
        if (distance < nearest) nearest = distance;
    }
    return nearest;
}

bool cell_adjoins(const indoor_cell *cell, uint32_t other) {
    EACH (const cell_portal, portal, cell->portals)
        if ((world_block_of(cell->id) | portal->other_cell) == other) return true;
    return false;
}

typedef struct {
    world_vec corners[2 * WORLD_MAX_CORNERS];
    size_t count;
} outline;

static void outline_add(outline *to, world_vec corner) {
    if (to->count == COUNT_OF(to->corners)) return;
    to->corners[to->count] = corner;
    to->count++;
}

// Leaves in `whole` the part where normal . point + d is positive, and puts the rest in `behind`.
static void outline_split(outline *whole, world_vec normal, double d, outline *behind) {
    outline front = {.count = 0};
    behind->count = 0;
    for (size_t i = 0; i < whole->count; i++) {
        world_vec a = whole->corners[i], b = whole->corners[(i + 1) % whole->count];
        double at_a = vec_dot(normal, a) + d, at_b = vec_dot(normal, b) + d;
        outline_add(at_a > 0 ? &front : behind, a);
        if ((at_a > 0) == (at_b > 0)) continue;
        world_vec crossing = vec_add(a, vec_scale(vec_sub(b, a), at_a / (at_a - at_b)));
        outline_add(&front, crossing);
        outline_add(behind, crossing);
    }
    *whole = front;
}

// A point of the polygon is cut away when the air just in front of it is in the cell. So the terrain goes
// from under a ground floor that lies on it, but stays over a cellar whose ceiling touches it.
void cell_cut_polygon(const indoor_cell *cell, world_vec offset, const world_solid *polygon,
                      solid_list *out) {
    static const double lift = 0.02;
    world_box bounds = box_grown(box_moved(cell->bounds, offset), lift);
    if (!cell->room || !cell->room->hull.count || !box_overlaps(&bounds, &polygon->bounds)) {
        solid_list_add(out, polygon);
        return;
    }
    world_transform t = transform_of(&cell->walls.frame, 1);
    world_vec origin = vec_sub(vec_add(t.origin, offset), vec_scale(polygon->normal, lift));
    size_t solids_before = out->solids.count, corners_before = out->corners.count;
    outline inside = {.count = polygon->corner_count}, outside;
    memcpy(inside.corners, polygon->corners, inside.count * sizeof(world_vec));
    EACH (const dat_plane, plane, cell->room->hull) {
        world_vec normal = transform_direction(&t, vec_of(plane->normal));
        outline_split(&inside, normal, plane->d - vec_dot(normal, origin), &outside);
        solid_visit_polygon(polygon, outside.corners, outside.count, solid_list_add, out);
    }
    if (inside.count) return;
    out->solids.count = solids_before; // nothing was cut away, so it stays in one piece
    out->corners.count = corners_before;
    solid_list_add(out, polygon);
}

static indoor_cell *follow(geometry_cache *cache, const indoor_cell *from, cell_portal *portal) {
    if (portal->other || portal->other_cell == DAT_OUTDOORS) return portal->other;
    indoor_cell *other = cell_get(cache, world_block_of(from->id) | portal->other_cell);
    const room_opening *opening = opening_of(from, portal);
    if (other->problem && opening) {
        world_transform t = transform_of(&from->walls.frame, 1);
        other->bounds = box_union(other->bounds, transform_box(&t, opening->bounds));
        other->reach = other->bounds;
    }
    portal->other = other;
    return other;
}

void cells_spread(geometry_cache *cache, cell_vector *cells, const world_box *within) {
    cache->searches++;
    for (size_t i = 0; i < cells->count; i++) cells->items[i]->search = cache->searches;
    for (size_t i = 0; i < cells->count; i++) {
        indoor_cell *cell = cells->items[i];
        EACH (cell_portal, portal, cell->portals) {
            indoor_cell *other = follow(cache, cell, portal);
            if (!other || other->search == cache->searches) continue;
            if (within && !box_overlaps(&other->bounds, within)) continue;
            other->search = cache->searches;
            vector_push(cells, other);
        }
    }
}

const dungeon *cell_dungeon(geometry_cache *cache, indoor_cell *cell) {
    if (cell->dungeon) return cell->dungeon;
    cell_vector cells = {0};
    vector_push(&cells, cell);
    cells_spread(cache, &cells, NULL);
    dungeon *found = cache_take(cache, 1, sizeof *found);
    found->bounds = WORLD_EMPTY_BOX;
    for (size_t i = 0; i < cells.count; i++) {
        cells.items[i]->dungeon = found;
        found->bounds = box_union(found->bounds, cells.items[i]->reach);
    }
    CACHE_LIST(cache, found->cells, cells);
    vector_free(&cells);
    return found;
}
