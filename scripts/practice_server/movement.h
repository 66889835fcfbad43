// A player's reports of where it is, and what they set off.
#pragma once

#include "scripts/practice_server/client.h"

void movement_take_report(client *c, const position_sent_event *report);
