// Whether an NPC has heeded a use. ACE drops the use of one that is still speaking, and says only that it is
// done.
#pragma once

#include "statesvc/machine.h"

#define CONVERSATION_TURN_WAIT 0.3 // seconds after UseDone, since a motion is in a later queue

void conversation_begin(machine *m, uint32_t npc); // as the use is sent

// The NPC answered somebody at once a short while ago, so its silence now would mean that it is busy.
bool conversation_expects_reply(const machine *m, uint32_t npc);

// The NPC that has yet to heed the use under way, so that what it says belongs to its earlier speech; or 0.
uint32_t conversation_busy_npc(const machine *m);

bool conversation_is_reply(const machine *m, const message *entry); // to the use last sent
