// Runs one recording as a test.
#pragma once

#include "uiproc/painter.h"
#include "uiproc/stage/stage.h"

typedef struct {
    bool update;         // pictures that differ are replaced
    const char *out;     // the folder for the pictures of a failure; NULL is beside the one expected
    const char *dat_dir; // may be NULL
} test_options;

// It holds no pointer, so that it can be sent between processes.
typedef struct {
    bool passed;
    uint32_t line; // that failed; 0 if the file could not be read, and then `why` names the place
    failure why;
    failure expected, got; // empty if it was no comparison
    file_path difference;  // the picture that shows it; may be empty
    unsigned expectations, updated;
    seconds took;
} test_result;

// What a process keeps from one test to the next. Give it the options, and zero the rest.
typedef struct {
    const test_options *options;
    font_library *fonts;
    painter painter; // its renderer starts with the first picture
    const char *path;
    test_result *result;
} test_bench;

void test_file_run(test_bench *bench, const char *path, test_result *result);
void test_bench_close(test_bench *bench);
