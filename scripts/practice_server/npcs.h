// How people answer a use. As on ACE, one who is turning, speaking or gesturing heeds nobody.
#pragma once

#include "scripts/practice_server/client.h"

void npcs_use(client *c, object_id npc);
bool npcs_is_busy(const realm *r, object_id npc);
seconds npcs_step(realm *r); // returns when it is next needed
