// Examining, which works at any distance.
#pragma once

#include "scripts/practice_server/client.h"

void appraisals_answer(client *c, uint32_t guid);
