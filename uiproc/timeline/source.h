// What a timeline is of: a recording, a packet capture, or the journal of the running instance.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "common/base/paths.h"

typedef enum { SOURCE_RECORDING, SOURCE_CAPTURE, SOURCE_JOURNAL } source_kind;

typedef struct {
    source_kind kind;
    FILE *lines;       // of a capture or the journal, made into a recording; otherwise NULL
    file_path dat_dir; // that the journal names; otherwise empty
} source;

// A NULL path is the journal. Call source_close whatever the outcome.
bool source_open(source *s, const char *path, failure *why);
void source_close(source *s);

// When the file or the journal was last written, in nanoseconds; 0 for a pipe, which can be read only once.
int64_t source_modified(const char *path);
