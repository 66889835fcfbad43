#include "statesvc/owners/reach.h"

#include "common/dat/model.h"
#include "common/rules/place.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/world.h"

static const double DEFAULT_USE_RADIUS = 0.6;

typedef struct {
    double radius, height;
} cylinder;

// Where the game data lacks the model, a size that errs towards walking nearer.
static const cylinder SMALL_PERSON = {.radius = 0.48, .height = 1.5}, POINT = {0};

static cylinder cylinder_of(machine *m, const object_model *model, cylinder fallback) {
    dat_set *data = model->setup ? entry_game_data(m, NULL) : NULL;
    const dat_setup *setup = data ? dat_get_setup(data, model->setup, NULL) : NULL;
    if (!setup) return fallback;
    double scale = model->scale > 0 ? model->scale : 1;
    cylinder size = {.radius = setup->radius * scale, .height = setup->height * scale};
    return isfinite(size.radius + size.height) ? size : fallback;
}

const world_object *reach_target(const machine *m, uint32_t id) {
    enum { DEEPEST = 3 }; // an item in a pack in a chest
    const world_object *object = world_find_object(m, id);
    for (int depth = 0; object && depth < DEEPEST; depth++) {
        uint32_t holder = object->container ? object->container : object->wielder;
        if (!holder) return object->place.cell ? object : NULL;
        object = world_find_object(m, holder);
    }
    return NULL;
}

double reach_use_radius(const world_object *object) {
    return object->use_radius != 0 && isfinite(object->use_radius) ? object->use_radius : DEFAULT_USE_RADIUS;
}

double reach_radii(machine *m, const world_object *object) {
    return cylinder_of(m, &m->state->player->model, SMALL_PERSON).radius +
           cylinder_of(m, &object->model, POINT).radius;
}

// The distance between the feet less both radii, with any clear height between the bodies added to it.
double reach_gap(machine *m, const world_object *object) {
    const player_state *player = m->state->player;
    if (!player->place.cell || !place_is_near_landblock(&player->place, &object->place)) return INFINITY;
    cylinder own = cylinder_of(m, &player->model, SMALL_PERSON);
    cylinder other = cylinder_of(m, &object->model, POINT);
    offset way = place_offset(&player->place, &object->place);
    double apart = place_distance_3d(&player->place, &object->place) - own.radius - other.radius;
    double above = way.up >= 0 ? way.up - own.height : -way.up - other.height;
    if (apart > 0 && above > 0) return hypot(apart, above);
    if (apart < 0 && above < 0) return -hypot(apart, above);
    return apart;
}
