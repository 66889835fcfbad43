// Sends the player's words. Each function may refuse the command being applied.
#pragma once

#include "statesvc/machine.h"

// Whether the channel can carry the text.
bool speech_require_text(machine *m, chat_channel channel, const char *text);

// In the tell channel, to the partner of the tells tab.
void speech_send(machine *m, chat_channel channel, const char *text);

void speech_tell(machine *m, const char *name, const char *text); // an NPC in sight, or else a player
void speech_tell_player(machine *m, const char *name, const char *text);

// "NAME, TEXT", where an NPC's name may have commas of its own.
void speech_tell_as_typed(machine *m, const char *typed);
