// Portals, and teleporting.
#pragma once

#include "scripts/practice_server/client.h"

bool portals_enter(client *c, object_id portal); // false, and the player is told why, if it is refused

// The portal that a body comes to touch on the straight way from where it is to `to`; or NO_OBJECT.
object_id portals_on_the_way(client *c, const place *to);

void portals_teleport(client *c, place to);
void portals_teleport_home(client *c); // to where it bound itself at a lifestone
