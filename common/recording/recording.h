// Reads recordings, which are JSON lines: an optional header, then one event, command or test step a line,
// usually a snapshot first. The entries are kept in a temporary file, and can be read in any order.
#pragma once

#include <stdio.h>

#include "common/base/vector.h"
#include "proto/bus/message.h"

enum { RECORDING_VERSION = 1, RECORDING_LINE_LIMIT = 64 << 20, RECORDING_ENTRY_LIMIT = 20000000 };
enum { RECORDING_VALUE_LIMIT = 2000000 }; // commas and opening brackets in one line, outside its strings

typedef struct {
    seconds at;            // a line that gives none has the time of the line before
    uint64_t offset;       // in the temporary file
    uint32_t line;         // from 1
    uint16_t type;         // a message_type; MESSAGE_UNKNOWN for a test step
    bool is_step : 1;      // input or an expectation, which changes nothing unless a test runs it
    bool is_input : 1;     // a step that works the window
    bool has_time : 1;     // its line gave one
    bool was_recorded : 1; // it has a time, and a header before it or more than three decimals
    bool may_fail : 1;     // it was recorded, or an expect_refused follows, so a refusal is no mistake
} recording_entry;

typedef struct {
    VECTOR(recording_entry) entries;
    seconds first_at, last_at; // the earliest and latest times

    // From the header.
    bool has_header, has_iterations;
    uint32_t portal_iteration, language_iteration;
    seconds boot_time;  // the Unix time of `at` 0; by default the first entry is at noon on 2000-01-01
    int32_t utc_offset; // seconds east of Greenwich
    char *dat_dir;      // as written, so from the file's own folder unless it is absolute; or NULL

    FILE *spool;
    uint64_t spool_size, window_offset;
    buffer window; // the part of the spool that was read last
} recording;

typedef void recording_progress(void *user, size_t bytes_read);

// Checks every line, and fails naming the line and field. `progress` may be NULL.
// Call recording_close whatever the outcome.
bool recording_read(recording *r, FILE *in, recording_progress *progress, void *user, failure *why);

// The same for a file, or standard input for "-". The failure names the file too.
bool recording_open(recording *r, const char *path, recording_progress *progress, void *user, failure *why);

void recording_close(recording *r);

// An entry that is no step, ready to apply: with its time, an origin that is not live, and a seed if it is a
// command. Its body is writable, and lives in `memory`.
bool recording_message(recording *r, size_t index, message *m, arena *memory, failure *why);

// An entry that is a step, as its line of JSON in `memory`; or NULL.
const char *recording_step(recording *r, size_t index, arena *memory, failure *why);

// How many entries there are up to and including that line.
size_t recording_count_through(const recording *r, size_t line);

// How many there are before the `arwic stop` that ended the recording; all of them if none did.
size_t recording_count_in_play(recording *r);

// False, saying so, if the header names other game data than this connection's.
bool recording_fits_game_data(const recording *r, const connection_state *connection, failure *why);
