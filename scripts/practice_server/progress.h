// How far a character has come in the village's quests, which is all in its flags.
#pragma once

#include "scripts/practice_server/client.h"

bool progress_has(const client *c, quest_id id, flag_role role);
uint32_t progress_count(const client *c, quest_id id, flag_role role); // 0 for a flag that is not held
void progress_set(client *c, quest_id id, flag_role role, uint32_t count);

void progress_start(client *c, quest_id id);
void progress_finish(client *c, quest_id id);
void progress_drop(client *c, quest_id id); // the wait from an earlier time stays

// Until the quest can be taken again: 0 or less if it can be now, or NEVER.
seconds progress_wait_left(const client *c, quest_id id);

bool progress_is_late(const client *c, quest_id id); // its time limit, if it has one, has run out
