// What each player can see, and so has been sent. As on ACE, nothing is said of what is left behind: it is
// forgotten after a while, and sent again if the player returns later than that.
#pragma once

#include "scripts/practice_server/client.h"

void sight_look_around(client *c);    // sends what has come into view
void sight_show_to_others(client *c); // the same, of this player to the others

bool sight_knows(const client *c, uint32_t guid);
object_id sight_known_object(const client *c, uint32_t guid); // NO_OBJECT unless it knows it

// To each player who knows that object, or is it.
void sight_broadcast(realm *r, uint32_t guid, const message *m);
#define sight_broadcast_event(r, guid, ...) sight_broadcast(r, guid, event_of(__VA_ARGS__))

void sight_forget(client *c, uint32_t guid); // without a word
void sight_delete(realm *r, uint32_t guid);  // tells those who know it, who then do not
