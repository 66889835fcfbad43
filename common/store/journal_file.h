// statesvc's journal on disk, in the instance's folder: a checkpoint, and the records written since. The file
// that the last checkpoint replaced is kept beside it, so that there is always some history to report.
#pragma once

#include "common/base/paths.h"
#include "proto/bus/messages.h"

enum { JOURNAL_VERSION = 2 };

file_path journal_file_path(const char *folder);
file_path journal_file_previous_path(const char *folder);

typedef void journal_visitor(void *user, const journal_record *record);

typedef enum {
    JOURNAL_READ,
    JOURNAL_ABSENT, // or of another version, whose state means nothing to this one
    JOURNAL_DAMAGED,
} journal_outcome;

// Visits the records in order. A last one that a kill tore is left out: nothing in it was confirmed.
// *length, which may be NULL, is set to the size of the whole records.
journal_outcome journal_file_read(const char *path, journal_visitor *visit, void *user, size_t *length,
                                  failure *why);
