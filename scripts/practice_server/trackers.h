// Contract trackers: a character's contracts, as the client is told of them.
#pragma once

#include "scripts/practice_server/client.h"

void trackers_choose(realm *r); // picks a contract from the game data for each quest
void trackers_send_table(client *c);
bool trackers_add(client *c, const dat_contract *contract); // takes NULL; false when there is no room
void trackers_update(client *c, quest_id id); // resends the held contracts that name a flag of the quest
void trackers_abandon(client *c, uint32_t contract_id);
void trackers_grant(client *c, uint32_t count);
