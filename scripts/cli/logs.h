// The logs of this instance's programs, as the launcher and `arwic logs` use them.
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "common/base/failure.h"

// For appending; a full log is first moved aside. Where no log can be written, this gives /dev/null.
int logs_open(const char *program);

// Adds a dated line of the launcher's own.
void logs_note(const char *program, const char *text);

// The last line written since `start`, less its time and program. False if there is none.
bool logs_last_words(const char *program, off_t start, failure *out);

// 0 lines is all of them.
void logs_print_tail(const char *program, size_t lines, FILE *out);
