// Friends, squelches, being away, and the small questions that a player asks about its character.
#pragma once

#include "scripts/practice_server/client.h"

// Takes any message, and says whether it was one of these.
bool social_handle(client *c, const message *m);

void social_enter(client *c); // sends its lists, and tells those whose friend it is
void social_leave(client *c);

bool social_has_squelched(const client *listener, const client *speaker);
