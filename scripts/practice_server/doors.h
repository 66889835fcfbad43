// Doors, which open, shut by themselves, and lock.
#pragma once

#include "scripts/practice_server/client.h"

void doors_use(client *c, object_id id);
bool doors_unlock(realm *r, object_id id); // false if it is not locked; it locks again as it shuts
seconds doors_step(realm *r);              // does what is due, and gives the time of the next
