// What passes with time: spells, items' cooldowns and the recovery of vitals, all on a heartbeat; and vitae.
#pragma once

#include "scripts/practice_server/client.h"

void effects_wake(client *c); // starts the heartbeat, which stops by itself when it has nothing to do
void effects_beat(client *c);

void effects_cast(client *c, uint32_t spell, const char *caster);
bool effects_start_cooldown(client *c, const possession *used); // false if it is running

void effects_die(client *c); // adds to vitae, and ends every spell
void effects_recover_vitae(client *c, uint32_t xp);
