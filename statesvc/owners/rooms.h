// The chat rooms, as typed commands use them. Each function may refuse the command being applied.
#pragma once

#include "statesvc/machine.h"

void rooms_speak(machine *m, chat_channel room, const char *text);
void rooms_listen(machine *m, const char *name, bool on); // `name` as the player types it
