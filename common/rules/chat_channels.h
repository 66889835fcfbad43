// The chat's channels and tabs: what each is called, how it travels, and what text it can carry.
#pragma once

#include "common/base/failure.h"
#include "proto/bus/state.h"

enum { CHAT_CHANNELS = CHAT_CHANNEL_ANNOUNCEMENT + 1, CHAT_TABS = CHAT_TAB_OLTHOI + 1 };
enum { CHAT_LINES_KEPT = 1000 };

typedef struct {
    const char *label;     // in brackets before its lines; NULL for none
    chat_tab tab;          // that shows it
    uint32_t room_type;    // if it is a room
    uint32_t option;       // the character's option that joins that room; 0 if none does
    uint32_t game_channel; // if it travels as a channel_chat
} chat_channel_desc;

const chat_channel_desc *chat_channel_describe(chat_channel channel);

// The room that the server or the player calls so; the local channel if there is none.
chat_channel chat_channel_of_room(const char *name);

// The most characters that a line may have there. A room counts an emoji and the like as two.
size_t chat_channel_limit(chat_channel channel);

// Fails with the reason if the channel cannot carry this text as it is.
bool chat_channel_check_text(chat_channel channel, const char *text, failure *why);

const char *chat_tab_title(chat_tab tab);
chat_channel chat_tab_channel(chat_tab tab); // where its plain text goes
bool chat_tab_shows(chat_tab tab, const chat_line *line);

// Whether the character can speak there: it is in that room, fellowship or allegiance.
bool chat_tab_is_usable(const app_state *s, chat_tab tab);

// The number of the latest line, even if that has been cleared; 0 before the first.
uint32_t chat_last_number(const app_state *s);
