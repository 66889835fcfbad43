// The game's messages in a pcap or pcapng file, in the order in which their receivers could act on them.
//
//     while (capture_advance(c))
//         for (const observation *item = capture_next(c); item; item = capture_next(c)) ...
#pragma once

#include <stdio.h>

#include "common/base/failure.h"
#include "proto/ace/observer.h"

typedef struct capture capture;

typedef struct {
    uint64_t records, datagrams; // the latter only the game's
    size_t gaps;                 // runs of messages that the capture lacks
    size_t wrong_keys;           // datagrams passed over for their checksums
    size_t clipped;              // records cut to less than the game's packets may need
    seconds marked_time;         // see capture_mark
    bool cut_short;              // the file ends in the middle of a record
    failure damage;              // empty unless reading stopped for another reason
} capture_summary;

// `path` may be "-" for standard input.
capture *capture_open(const char *path, failure *why);

// The same for an open file, which is closed with the capture, or on failure.
capture *capture_open_file(FILE *file, const char *name, failure *why);
void capture_close(capture *c);

// Reads a millisecond's worth of records. False once there is nothing more to be had.
bool capture_advance(capture *c);

// The next item that is ready, which lasts until capture_advance; or NULL. Times count from the first record
// and never fall.
const observation *capture_next(capture *c);

// Makes the summary's marked_time the time of this record. By default it is that of the last.
void capture_mark(capture *c, uint64_t record);

capture_summary capture_summary_of(const capture *c);

// Once it has been read to its end: fails with what it lacks, if it lacks anything after its start.
bool capture_check_whole(const capture *c, failure *why);
