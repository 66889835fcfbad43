// Moving items: into packs, onto the body, to the ground and between stacks. No UseDone follows any of these.
#pragma once

#include "scripts/practice_server/client.h"

// A loose item must be within reach. The container is the player, one of its packs, or the open chest.
void item_moves_put(client *c, uint32_t item, uint32_t container);

void item_moves_equip(client *c, const equip_sent_event *request);
void item_moves_drop(client *c, uint32_t item);
void item_moves_drop_part(client *c, const drop_part_sent_event *request);
void item_moves_split(client *c, const split_sent_event *request);
void item_moves_merge(client *c, const merge_sent_event *request);

// As ACE refuses most moves: in passing, and with no code.
void item_moves_refuse(client *c, uint32_t item, const char *text);
