// The chat rooms, which a player hears while its option for each is on.
#pragma once

#include "scripts/practice_server/client.h"

void rooms_join_chosen(client *c);
void rooms_leave_all(client *c);
void rooms_take_option(client *c, const option_sent_event *option); // any of the character's options
void rooms_take_line(client *c, const room_chat_sent_event *line);
