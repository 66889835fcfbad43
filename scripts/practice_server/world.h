// Players in the world.
#pragma once

#include "scripts/practice_server/client.h"

void world_enter(client *c, saved_character *who);
void world_leave(client *c);
void world_begin_logoff(client *c);
void world_look_around(client *c); // sends what has come into view, and lets monsters see the player
void world_arrive(client *c);      // the client has finished entering or teleporting
