// What a character carries, and the messages that keep its client up to date with that.
#pragma once

#include "scripts/practice_server/client.h"

void inventory_outfit(saved_character *who); // with what a new character has
void inventory_send_all(client *c);          // as it enters

possession *inventory_find(const client *c, uint32_t guid); // NULL unless the character carries it
uint32_t inventory_count(const client *c, item_id kind);
bool inventory_can_lift(const client *c, uint32_t burden);

// Each of these tells the client. They put items in the main pack, whether or not it has room.
void inventory_add(client *c, item_id kind, uint32_t count);            // first onto stacks that have room
void inventory_add_stacks(client *c, item_id kind, uint32_t count);     // as new stacks
void inventory_set_count(client *c, possession *stack, uint32_t count); // 0 removes it
void inventory_spend(client *c, item_id kind, uint32_t count);

// For an item that is in the list already, but that the client does not know.
void inventory_announce(client *c, const possession *one);
void inventory_send_contained(client *c, const possession *one);

// Call it after any other change: it marks the character for saving, and sends its new burden, coins and
// looks.
void inventory_changed(client *c);
