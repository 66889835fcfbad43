// The quest loop's actions on the attached instance. Each returns when the server has answered and what came
// of it has arrived, and prints what was said meanwhile.
#pragma once

#include "scripts/cli/command.h"

// A name is matched in any letter case: whole, or as part of only one name. It may also be an id.
bool quest_use(call *c, const char *name, failure *why);
bool quest_give(call *c, const char *item, const char *receiver, uint32_t amount, failure *why);
bool quest_answer(call *c, bool yes, failure *why);
bool quest_say(call *c, const char *text, failure *why);

bool has_question(const app_state *s, const void *unused); // a state_test

void print_chat_after(const app_state *s, uint32_t last_number_seen);
