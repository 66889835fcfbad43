// Learns that a file may have been written, replaced or created. Reading the file does not count.
#pragma once

#include "common/base/paths.h"

typedef struct {
    int fd; // readable after a change
    int watches[2];
    file_path path;
} file_watch;

// Makes the file's folder, so that what other programs do in the folders above does not count.
bool file_watch_open(file_watch *w, const char *path, failure *why);
void file_watch_close(file_watch *w);

// Forgets the changes so far, and watches whatever is now at the path. Look at the file after this call.
void file_watch_renew(file_watch *w);
