// Using, giving and picking up, and the walk that may come first.
#pragma once

#include "scripts/practice_server/client.h"

void actions_use(client *c, uint32_t guid);
void actions_use_on(client *c, const use_on_sent_event *request);
void actions_give(client *c, const give_sent_event *gift);
void actions_pick_up(client *c, const pickup_sent_event *request);
void actions_continue(client *c); // carries out the pending action if its target is now in reach
void actions_cancel(client *c);
