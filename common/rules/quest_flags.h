// Quest flags, and the stage of a contract that they imply, as ACE works it out.
#pragma once

#include "common/dat/contracts.h"
#include "proto/bus/state.h"

// The state's flag of this name, in any letter case; or NULL.
const quest_flag *quest_flags_find(const app_state *s, const char *name);

// The key of that flag's row, or of the row that it would get.
uint32_t quest_flags_key(const app_state *s, const char *name);

// When the flag can change again, on the server's clock: its last change plus its wait, or NEVER.
seconds quest_flags_ready_at(const quest_flag *flag);

// The server's Unix time at `now` on the boot clock; or `otherwise`, if the server has not told its time.
seconds quest_flags_server_time(const quests_state *quests, seconds now, seconds otherwise);

// A character's whole list of flags. `find` gets a name in lower case, and gives NULL for one not held.
typedef struct {
    const void *user;
    const quest_flag *(*find)(const void *user, const char *name);
} flag_source;

flag_source quest_flags_of_state(const app_state *s);

// What ACE would send for this contract at `server_time`. False if the contract names no flag, so that
// nothing can be known of it.
bool quest_flags_derive(const dat_contract *contract, flag_source flags, seconds server_time, tracker *out);
