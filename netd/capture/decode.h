// `arwic decode`: a capture as JSON, a line for each game message.
#pragma once

#include <stdio.h>

#include "common/base/failure.h"

// What the capture lacks is noted on `notes`. A damaged file fails after all that could be read is written.
bool decode_capture(const char *path, FILE *out, FILE *notes, failure *why);
