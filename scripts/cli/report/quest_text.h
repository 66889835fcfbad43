// The part of a quest line that a report can show: what Arwic reads from it, and none of the words around.
#pragma once

#include "proto/bus/messages.h"

// Each gives a line that reads as `line` does, in `memory`; or NULL for one that tells nothing of quests.

const char *quest_text_of_wait(const char *line, arena *memory);

// `shown` is asked for each text in the line that the server chose, and gives what to put in its place.
const char *quest_text_of_system_line(const system_chat_event *line,
                                      const char *(*shown)(void *user, const char *text), void *user,
                                      arena *memory);

const char *quest_text_of_request(const char *line,
                                  arena *memory); // as the player typed it, or as it was sent
