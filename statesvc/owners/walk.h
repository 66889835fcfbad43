// The character's walk, as other owners start it, stop it and learn how it ended.
//
// To act on something: unless walk_is_within_reach, call walk_to_object and keep m->state->walk->number. At
// each entry from then on ask walk_result_of, and send the request once it has arrived; by then the character
// has stopped. An owner after `walk` in owners.def learns of the end in the entry that caused it. The walk
// opens doors on its way, so a use_done or a transient_text that comes while it is under way is not the
// caller's.
//
// A command for which entry_acts_in_the_game is true has stopped the walk before any owner of it is called.
#pragma once

#include "common/rules/walk_text.h"
#include "statesvc/machine.h"

// Whether the server would let the character use the object from where it stands: by the object's use radius,
// between the two bodies and in three dimensions. What is in a container is as near as the container, and
// what is carried or has no place is always within reach.
bool walk_is_within_reach(machine *m, uint32_t object);

// These start a walk in place of any other, which ends at a later entry. When none can start, as without a
// cell DAT, they refuse the entry with the reason and are false.
bool walk_to_object(machine *m, uint32_t object); // until it is within reach
bool walk_to(machine *m, const walk_goal *to);

// Stops the walk that is under way, if any, and tells the player why. The reason is a whole sentence.
__attribute__((format(printf, 2, 3))) void walk_stop(machine *m, const char *format, ...);

// The server may answer a request by ordering a walk, which is followed unasked. This is why that walk
// failed, or NULL. The server itself says nothing until its wait of 15 s is over.
const char *walk_order_failure(const app_state *s);

// Call it when the server has answered the request: it ends a walk that the server ordered, and no other.
void walk_drop_order(machine *m);
