// Writes the lines of a recording.
#pragma once

#include <stdio.h>

#include "proto/bus/message.h"

typedef struct {
    uint32_t portal_iteration, language_iteration; // 0 when unknown
    seconds boot_time;                             // 0 leaves out the date and the time zone
    int32_t utc_offset;
    const char *dat_dir; // may be NULL
} recording_header;

// Names the game data that `connection` uses. If `dated`, it also has this process's date and time zone.
recording_header recording_header_for(const connection_state *connection, bool dated);

void recording_write_header(FILE *out, recording_header header);

// Leaves out the fields that are not set.
void recording_write_message(FILE *out, const message *m);
