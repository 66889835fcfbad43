// Using a carried item, alone or on a target. Both end with a UseDone.
#pragma once

#include "scripts/practice_server/client.h"

void item_uses_use(client *c, possession *used);
void item_uses_use_on(client *c, possession *used, uint32_t target); // which is within reach

// Also a sign's. `texts`, one a page, ends with NULL.
void item_uses_show_text(client *c, uint32_t guid, const char *const *texts, const char *author);
