// Fellowships, and their channel. They share nothing, and end when the last member leaves.
#pragma once

#include "scripts/practice_server/client.h"

// Takes any message, and says whether it was about a fellowship.
bool fellowships_handle(client *c, const message *m);

void fellowships_close_invitation(client *c); // it has lapsed
void fellowships_show_level(client *c);       // to the other members
void fellowships_leave(client *c);
