// A character's quest timers.
#pragma once

#include "scripts/practice_server/client.h"

// Until the quest can be taken again: 0 or less if it can be now, or NEVER.
seconds quest_times_wait_left(const client *c, quest_id id);

// Until its time limit; NEVER if it has none.
seconds quest_times_limit_left(const client *c, quest_id id);
