// What people and things look like.
#pragma once

#include "scripts/practice_server/client.h"

// Their lists last until the realm's memory is emptied.
object_looks appearances_of_object(realm *r, object_id id);
object_looks appearances_of_player(realm *r, const saved_character *who); // in the clothes that it has on

// Tells the player and all who see it that it has put something on or taken it off.
void appearances_show_change(client *c);
