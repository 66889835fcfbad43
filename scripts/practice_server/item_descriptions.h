// Items, as a client is told of them.
#pragma once

#include "scripts/practice_server/client.h"

// A contract is named after the one that it gives, which on other game data is a borrowed one.
const char *item_descriptions_name(realm *r, item_id kind);

// `holder` is the character, chest or corpse that has it; 0 for none.
object_created_event item_descriptions_of(realm *r, const possession *one, uint32_t holder);
void item_descriptions_send(client *to, const possession *one, uint32_t holder);

// Lists the items of `all` that are in `pack`, which may be 0, as the contents of `container`.
void item_descriptions_send_contents(client *to, const possessions *all, uint32_t pack, uint32_t container);
