// Reads the plain lines that most of a recording consists of with yajl, straight into the message. That is
// several times as fast as through jansson's tree.
#pragma once

#include "proto/bus/message.h"

// Gives what message_from_json would, for a line that starts with its "type", spells each name as
// it is declared, and has no \u and no list with items. False for any other line, right or wrong:
// message_from_json then reads it or names its mistake. `has_time` tells an "at" of 0 from none.
bool message_from_plain_json(const char *line, size_t length, message *m, bool *has_time, arena *memory);
