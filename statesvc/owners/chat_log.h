// Adds lines to the chat, for any owner.
#pragma once

#include "statesvc/machine.h"
#include "statesvc/owners/chat_builder.h"

// A line in Arwic's own words, in the local channel.
__attribute__((format(printf, 3, 4))) void chat_log_tell(machine *m, chat_kind kind, const char *format, ...);

// `line` gives the kind, the channel, the speaker, `own` and `unrelated`; the rest is filled in.
void chat_log_add(machine *m, chat_line line, chat_builder *text);
void chat_log_add_plain(machine *m, chat_line line, const char *text);

void chat_log_clear(machine *m);

// Whether words of this NPC's are late for an earlier action, and so no answer to the latest.
bool chat_log_is_late(const machine *m, uint32_t speaker_id);
