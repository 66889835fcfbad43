// Tests' results as one line, as TAP and as JUnit's XML.
#pragma once

#include "uiproc/tester/test_file.h"

// "FILE: line 4: panel.pinned: expected 1, got 0", safe for a terminal.
char *results_describe(const char *path, const test_result *result, arena *memory);

void results_print_tap_plan(size_t count);
void results_print_tap(size_t index, const char *path, const test_result *result);

bool results_save_junit(const char *file, char *const *paths, const test_result *results, size_t count,
                        failure *why);
