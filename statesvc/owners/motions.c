// Owns what the objects around the player are doing: who is running, and which doors stand open.
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/world.h"

static void forget(machine *m, uint32_t id) {
    if (state_find(m->state, PART_motions, id)) state_remove(m->state, PART_motions, id);
}

// Arwic knows better than the server's echo what its own character does.
static bool is_followed(const machine *m, uint32_t id) {
    return id == m->state->player->id ? m->state->connection->relayed : world_find_object(m, id) != NULL;
}

// An object that is left behind goes without an event.
static void forget_those_gone(machine *m) {
    for (size_t i = m->state->motions.count; i > 0; i--) {
        uint32_t id = m->state->motions.rows[i - 1]->id;
        if (!is_followed(m, id)) state_remove(m->state, PART_motions, id);
    }
}

static void set(machine *m, object_motion given) {
    bool still = given.motion == MOTION_STANDING && given.sidestep == 0 && given.turn == 0;
    bool usable = isfinite(given.speed + given.sidestep + given.turn) && is_followed(m, given.id);
    if (still || !usable)
        forget(m, given.id);
    else
        state_put(m->state, PART_motions, &given);
}

// `from` has the fields of a motion_in_progress.
#define MOTION_OF(object, from, at)                                                                          \
    (object_motion) {                                                                                        \
        .id = (object), .motion = (from).motion, .speed = (from).speed, .sidestep = (from).sidestep,         \
        .turn = (from).turn, .since = (at)                                                                   \
    }

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m)) return;
    switch (entry->type) {
    case EVENT_motion_set: set(m, MOTION_OF(entry->motion_set->id, *entry->motion_set, entry->at)); break;
    case EVENT_walk_ordered: forget(m, entry->walk_ordered->id); break;
    case EVENT_turn_ordered: forget(m, entry->turn_ordered->id); break;
    case EVENT_object_deleted: forget(m, entry->object_deleted->id); break;
    case EVENT_object_created:
        set(m, MOTION_OF(entry->object_created->id, entry->object_created->doing, 0));
        forget_those_gone(m);
        break;
    default: break;
    }
}

static void reset(machine *m) { state_clear(m->state, PART_motions); }

const owner motions_owner = {.apply = apply, .reset = reset};
