// Why something failed, as one line for the user. Functions that can fail take one as their last argument.
#pragma once

#include <stdbool.h>

typedef struct {
    char text[640];
} failure;

// `return failed(why, "no such file: %s", path);` sets the text and yields false. `why` may be NULL, and
// why->text may be one of the arguments, to add context.
#define failed(why, ...) (failure_set(why, __VA_ARGS__), false)

__attribute__((format(printf, 2, 3))) void failure_set(failure *why, const char *format, ...);

// Prints "PROGRAM: TEXT" on standard error, made safe for a terminal, and returns `status` to exit with.
int failure_report(const char *program, failure *why, int status);
