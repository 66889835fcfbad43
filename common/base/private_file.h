// An output file that holds the user's state. Only the user can read it, it replaces nothing unless forced,
// and until it is kept a failure leaves the path as it was.
#pragma once

#include <stdio.h>

#include "common/base/paths.h"

typedef struct {
    FILE *stream;
    file_path path;
    file_path unkept; // the file that closing removes: `path`, or its replacement beside it; else empty
} private_file;

// "-" is standard output. A pipe or a device is written to as it is.
bool private_file_open(private_file *f, const char *path, bool force, failure *why);

// Fails if anything written so far was lost, and otherwise puts the file in place. Writing may go on.
bool private_file_keep(private_file *f, failure *why);

void private_file_close(private_file *f);
