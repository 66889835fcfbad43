// Reads the plain lines that most of a recording consists of, several times as fast as through a parsed tree.
#pragma once

#include "proto/bus/message.h"

// Gives what message_from_json would, for a line of ASCII that starts with its "type", spells each name as
// it is declared, and has no list with items. False for any other line, right or wrong: message_from_json
// then reads it or names its mistake. `has_time` tells an "at" of 0 from none.
bool message_from_plain_json(const char *line, size_t length, message *m, bool *has_time, arena *memory);
