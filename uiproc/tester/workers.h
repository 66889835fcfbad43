// Runs tests in several processes. One that crashes or hangs fails its test, and is replaced.
#pragma once

#include "uiproc/tester/test_file.h"

typedef struct {
    const test_options *options;
    char *const *paths;
    size_t count;
    uint32_t jobs;
    seconds timeout;                                                              // of one test
    void (*on_result)(size_t index, const char *path, const test_result *result); // in the order of the paths
} workers_desc;

// Fills in `results`, one for each path. It fails only if a process cannot be started or does not end
// cleanly.
bool workers_run(const workers_desc *desc, test_result *results, failure *why);
