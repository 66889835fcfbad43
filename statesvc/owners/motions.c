// Owns what the objects around the player are doing: who is running, and which doors stand open.
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/world.h"

static void forget(machine *m, uint32_t id) {
    if (state_find(m->state, PART_motions, id)) state_remove(m->state, PART_motions, id);
}

// An object that is left behind goes without an event.
static void forget_those_gone(machine *m) {
    for (size_t i = m->state->motions.count; i > 0; i--) {
        uint32_t id = m->state->motions.rows[i - 1]->id;
        if (!world_find_object(m, id)) state_remove(m->state, PART_motions, id);
    }
}

static void set(machine *m, const motion_set_event *given) {
    bool still = given->motion == MOTION_STANDING && given->sidestep == 0 && given->turn == 0;
    bool usable = isfinite(given->speed + given->sidestep + given->turn) && world_find_object(m, given->id);
    if (still || !usable) {
        forget(m, given->id);
        return;
    }
    state_put(m->state, PART_motions,
              &(object_motion){.id = given->id,
                               .motion = given->motion,
                               .speed = given->speed,
                               .sidestep = given->sidestep,
                               .turn = given->turn,
                               .since = m->entry->at});
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m)) return;
    switch (entry->type) {
    case EVENT_motion_set: set(m, entry->motion_set); break;
    case EVENT_walk_ordered: forget(m, entry->walk_ordered->id); break;
    case EVENT_turn_ordered: forget(m, entry->turn_ordered->id); break;
    case EVENT_object_deleted: forget(m, entry->object_deleted->id); break;
    case EVENT_object_created:
        forget(m, entry->object_created->id);
        forget_those_gone(m);
        break;
    default: break;
    }
}

static void reset(machine *m) { state_clear(m->state, PART_motions); }

const owner motions_owner = {.apply = apply, .reset = reset};
