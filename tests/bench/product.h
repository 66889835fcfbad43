// For benchmarks of the whole product: running its programs in a scratch home, and reading /proc.
#pragma once

#include <sys/types.h>

#include "bench.h"
#include "common/base/paths.h"
#include "common/bus/client.h"
#include "scripts/cli/process.h"

// Standard output goes nowhere, or to `out_path`. Any failure ends the benchmark, here and below.
pid_t product_start(const char *path, const char *const *arguments, const char *out_path);
seconds product_time(const char *path, const char *const *arguments);

const char *product_path(void); // this build's arwic
#define arwic(...) product_time(product_path(), ARGUMENTS(__VA_ARGS__))

// Runs `arwic play` in the foreground, so that it ends with the benchmark.
#define product_play(...) product_start(product_path(), ARGUMENTS("play", __VA_ARGS__), NULL)
void product_stop(pid_t pid);

// Starts a server, and waits for the number that it prints when it is ready.
pid_t product_serve(const char *path, const char *const *arguments, long *number);

void product_await_text(const char *path, const char *text);
void product_create_character(const char *name);

pid_t product_pid(const char *program);                              // "netd" or "statesvc"
double proc_megabytes(pid_t pid, const char *file, const char *key); // ("smaps_rollup", "\nPss:")
