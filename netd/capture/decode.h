// `arwic decode`: a capture as JSON, a line for each game message.
#pragma once

#include <stdio.h>

#include "common/base/failure.h"

// A capture that cannot be read whole fails, after all that it has is written. Damaged datagrams, which cost
// nothing if they were sent again, are counted on `notes`.
bool decode_capture(const char *path, FILE *out, FILE *notes, failure *why);
