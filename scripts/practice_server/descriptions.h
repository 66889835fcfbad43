// Objects and players, as a client is told of them.
#pragma once

#include "scripts/practice_server/client.h"

void descriptions_send_object(client *to, object_id id);
void descriptions_send_player(client *to, const client *shown);

// PhysicsStates.
uint32_t descriptions_physics_of_object(const realm *r, object_id id);
uint32_t descriptions_physics_of_player(const client *c);
