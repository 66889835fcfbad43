// Recordings: JSON lines. An optional header, then one event or command a line, usually a snapshot first.
#pragma once

#include <stdio.h>

#include "common/bus/client.h"

enum { RECORDING_VERSION = 1, RECORDING_LINE_LIMIT = 64 << 20 };

// Writing.

typedef struct {
    FILE *out; // NULL until it is opened
    bus_client *bus;
    size_t lines, interruptions;
} recorder;

// For bus_open. They write nothing until recorder_start.
bus_client_desc recorder_callbacks(recorder *r);

// Writes the header and a snapshot of the bus's state.
void recorder_start(recorder *r, FILE *out, bus_client *bus);

// Writes a tick, so that the recording ends now rather than at its last event.
void recorder_mark_time(recorder *r);

// Reading.

typedef struct {
    FILE *spool; // the checked messages, packed, in a file with no name
    size_t count;
    seconds first_at, last_at; // the earliest and latest stamps; both 0 if no line has one
    bool has_identity;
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
