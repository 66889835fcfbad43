#include "scripts/practice_server/animals.h"

#include "common/rules/place.h"
#include "scripts/practice_server/ground.h"
#include "scripts/practice_server/sight.h"

static const seconds step_period = 0.2; // as ACE reports a creature that moves
static const seconds shortest_rest = 6;
static const double step_length = 0.18, range = 3.5; // metres

static bool is_seen(realm *r, object_id id) {
    EACH_PLAYER (c, r) {
        if (sight_knows(c, village_guid(id))) return true;
    }
    return false;
}

static seconds some_rest(realm *r) { return shortest_rest * (1 + 2 * rng_unit(&r->whims)); }

static void set_out(realm *r, object_id id) {
    object_state *animal = &r->objects[id];
    place goal = village_place_of(village_objects[id].at);
    goal.x += range * (2 * rng_unit(&r->whims) - 1);
    goal.y += range * (2 * rng_unit(&r->whims) - 1);
    animal->steps_left = 1 + (uint32_t)(place_distance(&animal->place, &goal) / step_length);
    animal->place = place_at(ground_position_of(&animal->place), place_direction(&animal->place, &goal));
}

// It gives up at anything in its way.
static void take_step(realm *r, object_id id) {
    object_state *animal = &r->objects[id];
    double heading = place_heading(&animal->place), angle = heading * M_PI / 180;
    world_move move = world_step(r->geometry, &(world_walker){.body = world_person},
                                 (world_stance){.at = ground_position_of(&animal->place)},
                                 step_length * sin(angle), step_length * cos(angle));
    animal->steps_left = move.blocker ? 0 : animal->steps_left - 1;
    animal->place = place_at(move.end.at, heading);
    sight_broadcast_event(r, village_guid(id), object_moved, .id = village_guid(id), .place = animal->place);
}

seconds animals_step(realm *r) {
    seconds next = NEVER;
    if (!r->has_sites || r->options.still_animals) return next;
    for (object_id id = NO_OBJECT + 1; id < OBJECT_COUNT; id++) {
        object_state *animal = &r->objects[id];
        if (village_objects[id].role != ROLE_ANIMAL) continue;
        if (!is_seen(r, id)) {
            animal->steps_at = 0;
            continue;
        }
        if (animal->steps_at == 0) animal->steps_at = r->now + some_rest(r);
        if (animal->steps_at <= r->now) {
            if (!animal->steps_left) set_out(r, id);
            take_step(r, id);
            animal->steps_at = r->now + (animal->steps_left ? step_period : some_rest(r));
        }
        next = fmin(next, animal->steps_at);
    }
    return next;
}
