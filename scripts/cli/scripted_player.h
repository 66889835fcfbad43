// The scripted player, who stands in for a game on the practice realm.
#pragma once

#include "scripts/cli/invocation.h"

// Logs the instance in to the practice realm at `address`, and plays its quests at a pace that can be
// watched. Returns once inv->stop_signals is readable, or fails if it cannot log in or is disconnected.
bool scripted_player_play(invocation *inv, const char *address, failure *why);
