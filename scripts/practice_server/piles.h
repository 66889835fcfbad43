// Items that nobody carries: in a chest, on a corpse, or loose on the ground.
#pragma once

#include "scripts/practice_server/client.h"
#include "scripts/practice_server/ground.h"

void piles_add_chests(realm *r);
void piles_free(realm *r);    // what is on a corpse goes back to its owner
seconds piles_step(realm *r); // removes what has decayed, and gives the time of the next

// Moves the items out of `from`. A corpse takes them all.
void piles_drop(client *c, possessions *from, uint32_t guid);
void piles_leave_corpse(client *c, possessions *from);

pile *piles_find(const realm *r, uint32_t guid); // or NULL
void piles_describe(client *to, const pile *p);  // a corpse or a loose item
const char *piles_corpse_name(realm *r, const pile *p);

// The open container that holds the item, or the pile that is the item; NULL unless the player knows of it.
pile *piles_holding(const client *c, uint32_t item);
void piles_lift(client *c, pile *loose); // once its item has been moved out; frees it

void piles_use(client *c, pile *p); // opens or closes a container
void piles_close(client *c);        // whatever it has open
void piles_close_if_left_behind(client *c);
