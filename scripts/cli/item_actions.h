// Acts on an item and follows that to its end, for the commands about items and shops.
#pragma once

#include "scripts/cli/invocation.h"

// Sends a command that begins an activity, waits for its effect, and prints what was done.
bool item_actions_perform(invocation *inv, const message *action, failure *why);

// Sends `use`, and prints what that brings up: speech, wares, contents or a text. Unless `force`, it refuses
// what the window would ask about.
bool item_actions_use(invocation *inv, uint32_t id, bool force, failure *why);

// Sends `use` to a vendor and waits for its shop.
bool item_actions_open_shop(invocation *inv, const char *vendor, failure *why);

// Waits for the server's answer, which is then the state's `examination`.
bool item_actions_examine(invocation *inv, uint32_t id, failure *why);

// Whether the session is another client's or a recording, so that it can only be shown.
bool item_actions_only_watching(invocation *inv);
