// The logs of this instance's programs, as the launcher and `arwic logs` use them.
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "common/base/paths.h"

file_path logs_path(const char *program);

// Opens it for appending, after rotating it if it is full.
// Where no log can be written, this gives /dev/null.
int logs_open(const char *program);

void logs_append(const char *program, const char *text);

// Adds a dated line of the launcher's own.
void logs_note(const char *program, const char *text);

// The last line written since the offset `start`, without its time and program name. False if there is none.
bool logs_last_line(const char *program, off_t start, failure *out);

// 0 lines is all of them. Returns the offset that it read up to.
off_t logs_print_tail(const char *program, size_t lines, FILE *out);
