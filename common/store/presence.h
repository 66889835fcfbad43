// The file by which an instance tells the user's others which accounts it is using.
#pragma once

#include "proto/bus/state.h"

// Appends what the file should hold, for this state of Arwic's own session.
void presence_pack(const app_state *own, buffer *out);

// These take an instance's runtime folder. The file outlasts an instance that was killed.
bool presence_write(const char *folder, span packed);
bool presence_read(const char *folder, instance_presence *out, arena *memory);
