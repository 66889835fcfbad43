// What an owner can ask about the entry being applied, and what it can make that entry lead to.
#pragma once

#include "common/dat/contracts.h"
#include "statesvc/machine.h"

#define OWNER(name) extern const owner name##_owner;
#include "statesvc/owners/owners.def"
#undef OWNER

// What the entry's session may do.
const permissions *entry_may(const machine *m);

// Whether this is a tick at which requests time out. A recorded tick repeats what happened, so it always is.
bool entry_may_time_out(const machine *m);

// Whether this is a command that has the account or its character do something.
bool entry_acts_in_the_game(const machine *m);

// Whether an entry of this type may end the character's stay in the world.
bool entry_may_end_stay(message_type type);

// The session's game data, or NULL with the cause.
dat_set *entry_game_data(machine *m, failure *why);

const dat_contract_table *entry_contracts(machine *m); // its catalogue, or NULL

// Whether the entry comes from a recording or a capture, and the session has a connection that does not.
bool entry_intrudes_on_live(const machine *m);

// Refuses the command being applied. Always false.
__attribute__((format(printf, 3, 4))) bool entry_refuse(machine *m, refusal why, const char *format, ...);

// Asks netd to send a _sent event or to carry out a request, if the session may.
void entry_request(machine *m, const message *wanted);

// Tells every client of an outcome that the state does not show.
void entry_report(machine *m, const message *outcome);

// A STAMP field as a deadline.
static inline seconds stamp_or_never(seconds stamp) { return stamp != 0 ? stamp : NEVER; }
