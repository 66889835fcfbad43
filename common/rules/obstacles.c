#include "common/rules/obstacles.h"

#include "common/rules/place.h"
#include "proto/bus/codes.h"

static const double STEP_RANGE = 30; // metres: nothing of the server's reaches farther from its origin
static const double USUAL_PORTAL_RADIUS = 1, PORTAL_MARGIN = 0.1, PORTAL_CENTER_HEIGHT = 0.9;

static const dat_setup *setup_of(const world_object *object, dat_set *data) {
    return data && object->model.setup ? dat_get_setup(data, object->model.setup, NULL) : NULL;
}

static bool is_solid(const world_object *object) {
    return !(object->physics & (PHYSICS_STATE_ETHEREAL | PHYSICS_STATE_MISSILE | PHYSICS_STATE_HIDDEN));
}

bool obstacles_is_closed_door(const world_object *object) {
    return (object->description & OBJECT_DESCRIPTION_DOOR) && is_solid(object);
}

route_keep_out obstacles_portal_ball(const world_object *portal, dat_set *data) {
    const dat_setup *setup = setup_of(portal, data);
    double radius = setup ? setup->radius * (portal->model.scale > 0 ? portal->model.scale : 1) : 0;
    if (!(radius > 0 && radius < STEP_RANGE)) radius = USUAL_PORTAL_RADIUS;
    route_keep_out ball = {.at = place_position(&portal->place), .radius = radius + PORTAL_MARGIN};
    ball.at.z += PORTAL_CENTER_HEIGHT;
    return ball;
}

static world_obstacle obstacle_of(const world_object *object) {
    const place *p = &object->place;
    return (world_obstacle){.id = object->id,
                            .setup = object->model.setup,
                            .cell = p->cell,
                            .frame = {.origin = {(float)p->x, (float)p->y, (float)p->z},
                                      .w = (float)p->qw,
                                      .x = (float)p->qx,
                                      .y = (float)p->qy,
                                      .z = (float)p->qz},
                            .scale = (float)object->model.scale};
}

bool obstacles_is_barred(const app_state *s, uint32_t id) {
    EACH (const barred_door, door, s->route->barred)
        if (door->id == id) return true;
    return false;
}

typedef struct {
    uint32_t entered;
    double range;
    bool opens_doors;
} obstacle_filter;

// Players pass through each other. Something whose model the game data lacks has no shape to go round, but a
// door is kept, so that the step fails rather than goes through it.
static bool blocks(const app_state *s, const world_object *object, dat_set *data, obstacle_filter filter) {
    if (obstacles_is_closed_door(object)) return !filter.opens_doors || obstacles_is_barred(s, object->id);
    return object->kind != OBJECT_PLAYER && is_solid(object) && setup_of(object, data);
}

static obstacle_set gather(const app_state *s, dat_set *data, obstacle_filter filter, arena *memory) {
    VECTOR(world_obstacle) solids = {0};
    VECTOR(route_keep_out) keep_outs = {0};
    for (size_t i = 0; i < s->objects.count; i++) {
        const world_object *object = s->objects.rows[i];
        if (!object->place.cell || object->container || object->wielder || object->forget_at != 0) continue;
        if (!(place_distance(&s->player->place, &object->place) <= filter.range)) continue;
        if (object->kind == OBJECT_PORTAL) {
            if (object->id != filter.entered) vector_push(&keep_outs, obstacles_portal_ball(object, data));
        } else if (blocks(s, object, data, filter)) {
            vector_push(&solids, obstacle_of(object));
        }
    }
    world_obstacle *kept_solids = arena_take(memory, solids.count, sizeof *kept_solids);
    route_keep_out *kept_balls = arena_take(memory, keep_outs.count, sizeof *kept_balls);
    for (size_t i = 0; i < solids.count; i++) kept_solids[i] = solids.items[i];
    for (size_t i = 0; i < keep_outs.count; i++) kept_balls[i] = keep_outs.items[i];
    obstacle_set found = {.solids = {kept_solids, solids.count}, .keep_outs = {kept_balls, keep_outs.count}};
    vector_free(&solids);
    vector_free(&keep_outs);
    return found;
}

obstacle_set obstacles_of_route(const app_state *s, dat_set *data, arena *memory) {
    obstacle_filter filter = {.entered = s->route->to.object, .range = INFINITY, .opens_doors = true};
    return gather(s, data, filter, memory);
}

obstacle_set obstacles_of_step(const app_state *s, dat_set *data, uint32_t entered, arena *memory) {
    return gather(s, data, (obstacle_filter){.entered = entered, .range = STEP_RANGE}, memory);
}
