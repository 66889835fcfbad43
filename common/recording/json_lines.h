// Splits a file into JSON values: one a line, or one that runs from a line "{" to a line "}".
#pragma once

#include "common/recording/recording.h"

typedef struct {
    void *user;
    bool (*on_value)(void *user, json_t *json, size_t line, failure *why);
    // Is offered each line first. If it sets *taken, the line is not parsed.
    bool (*on_line)(void *user, const char *text, size_t length, size_t line, bool *taken, failure *why);
    recording_progress *progress; // may be NULL
    void *progress_user;
} json_lines_desc;

// Fails at the first line that is no JSON or that on_value refuses, and names it.
bool json_lines_read(FILE *in, const json_lines_desc *desc, failure *why);
