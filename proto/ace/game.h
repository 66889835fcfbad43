// Game messages, to and from the bus's events. The client's are the events named *_sent.
#pragma once

#include "proto/ace/datagram.h"
#include "proto/ace/opcodes.h"
#include "proto/bus/codes.h"
#include "proto/bus/message.h"

// The start of a message. `player` is set for events; `counter` and `type` for events and actions.
typedef struct {
    uint32_t opcode, player, counter, type;
    bool typed; // an event or an action
} game_header;

game_header game_header_of(span payload);

// Sets m->type and m->body, which lives in `memory`. The type is MESSAGE_UNKNOWN for a message that Arwic has
// no use for. False if a known one is cut short or malformed; bytes left over are allowed.
bool game_decode(side from, span payload, message *m, arena *memory);

// The same, but what cannot be decoded becomes a message_unknown or a message_unreadable.
void game_event_of(side from, span payload, message *m, arena *memory);

// The header values for one side's events or actions. Encoding one increments `counter` first.
typedef struct {
    uint32_t player, counter;
} game_stamp;

// Replaces the contents of `out` with the message, from its opcode on. Fails for an event that is no message
// of that side's, for text that is too long, and for client text that is not ASCII, which ACE misreads.
bool game_encode(side from, const message *m, game_stamp *stamp, buffer *out, game_queue *queue,
                 failure *why);

// Whether the server ends the session, or can be of no further use, after this message.
bool game_is_fatal(const message *m);

// Who sent a message. False unless its opcode is known, and of one side only.
bool game_sender_of(span payload, side *from);
