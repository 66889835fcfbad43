// Doors, which open, shut by themselves, and lock.
#pragma once

#include "scripts/practice_server/client.h"

void doors_use(client *c, object_id id);
seconds doors_step(realm *r); // does what is due, and gives the time of the next
