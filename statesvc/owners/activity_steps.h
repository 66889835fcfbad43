// The steps that activities are made of: what each asks of the server, its words, and which comes next.
#pragma once

#include "statesvc/machine.h"

// Texts live until the entry ends.
task_step step_use(machine *m, const world_object *object);
task_step step_use_on(machine *m, const world_object *item, uint32_t target);
task_step step_give(machine *m, const world_object *item, uint32_t receiver, uint32_t amount);
task_step step_move(machine *m, const world_object *item, uint32_t container);
task_step step_drop(machine *m, const world_object *item, uint32_t amount);
task_step step_split(machine *m, const world_object *item, uint32_t container, uint32_t amount);
task_step step_merge(machine *m, const world_object *item, const world_object *target);
task_step step_close(machine *m);
task_step step_buy(machine *m, const ware *w, uint32_t amount);
task_step step_sell(machine *m, const world_object *item);

// These fail, with a clause for the player, when no pack has room.
bool step_stow(machine *m, const world_object *item, task_step *step, failure *why); // take or unequip it
bool step_toward_equipping(machine *m, const world_object *item, uint32_t location, task_step *step,
                           failure *why);

// The open container's next item that can be taken, or NULL.
const world_object *step_next_loot(machine *m);

// The step after the present one, which has succeeded; it awaits nothing if the activity is done. Fails with
// a sentence when the activity cannot go on.
bool step_plan_next(machine *m, task_step *step, failure *why);

bool step_is_use(const task_step *step);  // of an object, alone or on a target
bool step_is_deal(const task_step *step); // a purchase or a sale

// The object that must be within reach, or 0.
uint32_t step_destination(const machine *m, const task_step *step);

void step_send(machine *m, const task_step *step);
