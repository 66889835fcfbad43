// Players in the world.
#pragma once

#include "scripts/practice_server/client.h"

void world_enter(client *c, saved_character *who);
void world_leave(client *c);
void world_begin_logoff(client *c);
void world_show_surroundings(client *c); // sends the landblock's objects that the client lacks
void world_teleport(client *c, spot to);

// These two also tell every player.
void world_set_visible(client *c, bool visible);
void world_move_to(client *c, place to);
