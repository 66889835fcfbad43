// Where a command or an order sends the character, and how near it has to come.
#pragma once

#include "statesvc/machine.h"

// Until the gap between the two bodies is at most `gap`.
walk_goal walk_goal_near_object(machine *m, const world_object *object, double gap);

// Right up to the object if a way leads there, and otherwise to anywhere within its use radius.
walk_goal walk_goal_beside_object(machine *m, const world_object *object);

// Near a place on record, or up to whoever has that name there once they are in sight.
walk_goal walk_goal_of_named_place(machine *m, const char *name, const place *at);

// The destination that a `go` names. False, refusing the entry, when it names none.
bool walk_goal_of_command(machine *m, const go_command *given, walk_goal *out);

// The contact that `to` was made for, if it is now in sight; or NULL.
const world_object *walk_goal_contact_in_sight(const machine *m, const walk_goal *to);
