// A process's log: standard error, until log_to_file.
#pragma once

enum { LOG_SIZE_LIMIT = 1 << 20 };

// Opens a log file for appending, or returns -1. One that has reached the limit is first renamed to `path`.1.
int log_open_file(const char *path);

// Sends the log and standard error to `path`, which is rotated whenever it reaches the limit.
void log_to_file(const char *path);

// One line with the time and the program's name, made safe for a terminal.
__attribute__((format(printf, 1, 2))) void log_line(const char *format, ...);
