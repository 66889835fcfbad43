// The lines in which a server tells of quests, as ACE words them. Texts that come out live in `memory`.
#pragma once

#include "proto/bus/messages.h"

#define MYQUESTS_NAME "myquests"
#define MYQUESTS_COMMAND "@" MYQUESTS_NAME
#define UNNAMED_TIMER "Unnamed quest" // the name of a wait when nothing is known to have told of it
#define SAME_TIMER 60.0               // seconds between the ends of one wait that was told twice

// Whether a line that the player typed in Arwic, where a slash does for an @, is that command.
bool quest_lines_is_request(const char *typed);

// One line of its answer. `key` and `list` are left 0.
bool quest_lines_read_flag(const char *line, quest_flag *flag, arena *memory);

bool quest_lines_says_empty(const char *line);
bool quest_lines_says_off(const char *line); // or that the server has no such command

// "You have killed 1 Cellar Rats! You must kill 3 to complete your task." Sets `creatures`, `count` and
// `goal`.
bool quest_lines_read_kill(const char *line, kill_task *task, arena *memory);

// "You may complete this quest again in 5d 23h 59m 50s.", alone or within other words.
bool quest_lines_read_wait(const char *line, seconds *wait);
