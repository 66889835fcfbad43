// The machine made durable. The journal holds entries together with all that they led to: changes to the
// state, replies, requests to netd and queued writes. Recovery applies those outcomes and decides nothing
// again, so it does not depend on the disk, the clock or the code being as they were.
#pragma once

#include "common/base/paths.h"
#include "statesvc/journal/senders.h"
#include "statesvc/machine.h"

typedef struct {
    machine *machine;
    senders senders;
    feed_position netd, relay;
    uint64_t number; // of the last record

    file_path folder;
    int fd;
    size_t size, limit;    // bytes in the file, and how many call for a new checkpoint
    buffer unwritten;      // whole records
    bool needs_checkpoint; // records were dropped, so the file cannot be added to

    // As of the last record.
    feed_position recorded_netd;
    uint64_t recorded_saves;
    size_t recorded_requests;
} journal;

// Recovers from the journal in `folder`, or starts one. Requests that netd may lack are in machine->requests.
// It writes nothing, so it works on a full disk.
void journal_open(journal *j, const char *folder);
void journal_close(journal *j);

// Makes a record of what has changed since the last one, if anything. `packed` is their revision, and may be
// empty.
void journal_add(journal *j, span packed);

// Writes out the records made so far, or a new checkpoint once they are many. They are kept if it fails.
bool journal_write(journal *j, failure *why);
bool journal_is_written(const journal *j);

// netd has had every request, or never will.
void journal_forget_requests(journal *j);
