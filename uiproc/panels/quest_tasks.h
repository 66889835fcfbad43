// The kill tasks and told timers of this stay in the world, which the contract panel lists below its
// contracts.
#pragma once

#include "uiproc/screens/controller/frame.h"

void quest_tasks_run(frame *f, element *root); // `root` is the panel's
