// A process's log: standard error, until log_to_file.
#pragma once

// Sends the log and standard error to `path`. Past 1 MB the file becomes `path`.1 and starts again.
void log_to_file(const char *path);

// One stamped line, made safe for a terminal.
__attribute__((format(printf, 1, 2))) void log_line(const char *format, ...);
