// The quest loop's actions on the connected instance. Each returns when the server has answered and the
// action's effects have arrived, and prints what is said meanwhile (follow.h).
#pragma once

#include "scripts/cli/invocation.h"

// Names are matched as in object_search.h.
bool quest_use(invocation *inv, const char *name, failure *why);
bool quest_use_on(invocation *inv, const char *item, const char *target, failure *why); // which may be "me"
bool quest_give(invocation *inv, const char *item, const char *receiver, uint32_t amount, failure *why);
bool quest_answer(invocation *inv, bool yes, failure *why);
bool quest_say(invocation *inv, const char *text, failure *why);

// Waits until the character can act. `id` is then 0 if nothing nearby has that name. With `patient`, it first
// gives the server a moment to send it.
bool quest_find_nearby(invocation *inv, const char *name, bool patient, uint32_t *id, failure *why);

bool quest_has_question(const app_state *s, const void *unused); // a state_test
