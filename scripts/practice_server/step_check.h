// Whether a body could have made the step that a client reports. ACE asks none of this.
#pragma once

#include "scripts/practice_server/client.h"

// Logs an illegal step, and counts it. `speed` is the character's, in metres a second.
void step_check(client *c, const place *to, double speed);
