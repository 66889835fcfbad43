// The village's quests, as one character plays them.
#pragma once

#include "scripts/practice_server/client.h"

void quests_talk_to(client *c, object_id villager);
void quests_use_object(client *c, object_id where);

// Whether the villager wants the item; if so, for which quest and how many at most.
bool quests_want_gift(const client *c, object_id villager, item_id gift, quest_id *which, uint32_t *most);
void quests_take_gift(client *c, quest_id id, uint32_t amount);

void quests_answer(client *c, const answer_sent_event *answer);
void quests_close_question(client *c);
void quests_pay(client *c);
