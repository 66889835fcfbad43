// A character's items. Each kind of item is one object, whose guid follows from the character's id.
#pragma once

#include "scripts/practice_server/client.h"

uint32_t inventory_guid_of(const client *c, item_id id);
item_id inventory_find(const client *c, uint32_t guid);          // NO_ITEM unless the character carries it
void inventory_set_count(client *c, item_id id, uint32_t count); // and tells the client
void inventory_send_all(client *c);
