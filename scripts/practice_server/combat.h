// Monsters, which stand still and strike whoever comes near; and the death that follows.
#pragma once

#include "scripts/practice_server/client.h"

void combat_notice(client *c); // call it when the player has moved or arrived
void combat_strike(client *c);
void combat_revive(client *c); // at its lifestone

static inline bool combat_is_dead(const client *c) { return !c->character->sheet.health; }
