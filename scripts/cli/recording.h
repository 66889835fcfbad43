// Reads recordings, which are JSON lines: an optional header, then one event or command a line, usually a
// snapshot first.
#pragma once

#include <stdio.h>

#include "common/base/clock.h"
#include "proto/bus/message.h"

enum { RECORDING_VERSION = 1, RECORDING_LINE_LIMIT = 64 << 20 };
enum { RECORDING_VALUE_LIMIT = 2000000 }; // commas and opening brackets in one line, outside its strings

typedef struct {
    FILE *spool; // the checked messages, packed, in a file with no name
    size_t count;
    seconds first_at, last_at; // the earliest and latest stamps; both 0 if no line has one
    bool has_iterations;       // the header names the game data
    uint32_t portal_iteration, language_iteration;
    buffer packed;
} recording;

typedef void recording_progress(void *user, size_t bytes_read);

// Checks every line, and fails naming the line and field. `progress` may be NULL.
// Call recording_close whatever the outcome.
bool recording_read(recording *r, FILE *in, recording_progress *progress, void *user, failure *why);

// The next of r->count messages. Its body is writable, and lives in `memory`.
bool recording_next(recording *r, message *m, arena *memory, failure *why);

void recording_close(recording *r);
