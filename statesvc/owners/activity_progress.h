// Reads the server's messages for what they mean to the step that has been sent.
//
// UseDone with no error is no success, and many refusals have no words. So a step succeeds by its effect
// alone. One that ends in UseDone waits for that too, which would otherwise be taken for the next step's.
#pragma once

#include "statesvc/machine.h"

typedef enum { STEP_WAITING, STEP_SUCCEEDED, STEP_FAILED } step_status;

// Updates `task.progress`.
step_status progress_observe(machine *m, const message *entry);

// Whether the event says that the character, or the NPC that is to take a gift, is too busy.
bool progress_is_too_busy(const message *entry);
