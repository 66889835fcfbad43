// Owns what the player and the objects look like. world.c removes a row with its object.
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"
#include "statesvc/owners/world.h"

static void describe(machine *m, const object_created_event *created) {
    bool known = created->id == m->state->player->id || world_find_object(m, created->id);
    if (known && created->model.setup)
        state_put(m->state, PART_looks,
                  &(object_looks){.id = created->id, .model = created->model, .obj_desc = created->obj_desc});
    else if (state_find(m->state, PART_looks, created->id))
        state_remove(m->state, PART_looks, created->id);
}

static void redress(machine *m, const obj_desc_set_event *set) {
    const object_looks *old = state_find(m->state, PART_looks, set->id);
    if (old)
        state_put(m->state, PART_looks,
                  &(object_looks){.id = set->id, .model = old->model, .obj_desc = set->obj_desc});
}

static void apply(machine *m, const message *entry) {
    if (!phase_in_world(m)) return;
    if (entry->type == EVENT_object_created) describe(m, entry->object_created);
    if (entry->type == EVENT_obj_desc_set) redress(m, entry->obj_desc_set);
}

static void reset(machine *m) { state_clear(m->state, PART_looks); }

const owner looks_owner = {.apply = apply, .reset = reset};
