// Whole files: read with a limit, replaced without ever being half written.
#pragma once

#include "common/base/bytes.h"
#include "common/base/failure.h"
#include "common/base/paths.h"

const char *file_display_name(const char *path); // for a message: "-" is "standard input"

// Replaces the contents of `out` with the file ("-" is standard input), followed by a NUL that is not
// counted.
bool file_read(const char *path, size_t limit, buffer *out, failure *why);

// The same for a file that people edit: a byte-order mark is dropped, and anything but UTF-8 is refused.
bool file_read_text(const char *path, size_t limit, buffer *out, failure *why);

// Writes a temporary file beside `path`, flushes it to the disk and renames it over `path`, making folders as
// needed. On failure the old file is untouched. It keeps its permissions, and a new one is private to the
// user. A kill almost never leaves the temporary file, and then the next write in that folder removes it.
bool file_replace(const char *path, span contents, failure *why);

// The same without waiting for the disk, for what need not outlast a power cut.
bool file_replace_unflushed(const char *path, span contents, failure *why);

// Whether the file holds exactly this text; and file_replace, unless it does.
bool file_holds_text(const char *path, const char *text);
bool file_replace_text_if_different(const char *path, const char *text, failure *why);

// Renames a damaged file to a free name ending in ".damaged" or ".damaged-N", and logs why.
bool file_set_aside(const char *path, const char *reason, file_path *moved_to);

bool file_exists(const char *path);
int64_t file_modified_ns(const char *path); // Unix time; 0 if there is no such file

// Like mkdir -p; new folders are private to the user.
bool file_make_folders(const char *path, failure *why);

// Makes the folder of `path` and waits for its lock, which those who edit a file there hold meanwhile.
// Returns a descriptor to close when done, or -1.
int file_lock_folder_of(const char *path, failure *why);

// Makes a write past the limit on file size fail like any other, where it would kill the process.
void file_survive_size_limit(void);

// Writes all of `contents`, or fails with errno set.
bool file_write_all(int fd, span contents);
