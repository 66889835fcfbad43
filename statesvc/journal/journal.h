// The machine made durable. Each entry is written to the journal before anything it led to is seen outside,
// so a statesvc that is killed comes back to the same state and repeats or loses nothing.
#pragma once

#include "common/base/paths.h"
#include "statesvc/journal/senders.h"
#include "statesvc/machine.h"

typedef void apply_function(machine *m, const message *entry);

typedef struct {
    machine *machine;
    apply_function *apply;
    senders senders;
    uint64_t netd_epoch, netd_position;

    file_path path;
    int fd;
    buffer unwritten;
    size_t written, limit; // bytes in the file, and how many call for a new checkpoint
} journal;

// Recovers from the journal in `folder`, or starts one. Requests that netd may lack are in machine->requests.
// `j` must not move afterwards.
bool journal_open(journal *j, const char *folder, apply_function *apply, failure *why);
void journal_close(journal *j);

// Applies an entry, and returns it as packed until the next call. The sender of netd's events is its epoch.
span journal_apply(journal *j, const message *entry);

// Writes out the entries applied so far, or a new checkpoint once they are many.
bool journal_commit(journal *j, failure *why);

// netd has had every request, or never will.
void journal_forget_requests(journal *j);
