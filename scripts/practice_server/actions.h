// Using and giving, and the walk that may come first.
#pragma once

#include "scripts/practice_server/client.h"

void actions_use(client *c, uint32_t guid);
void actions_give(client *c, const give_sent_event *gift);
void actions_continue(client *c); // carries out the pending action if its target is now in reach
void actions_cancel(client *c);
