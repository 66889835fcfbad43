// What benchmarks share: fresh seeds, samples, and the rows that scripts/bench prints as a Markdown table.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/base/bytes.h"
#include "common/base/clock.h"
#include "common/base/vector.h"

// $ARWIC_BENCH_SEED, or a fresh one. Printed on standard error, so that a run can be repeated.
uint64_t bench_seed(void);

// A zeroed one is empty.
typedef VECTOR(double) samples;

void samples_add(samples *s, double value);
double samples_at(samples *s, double fraction); // 0.5 is the median
void samples_free(samples *s);

typedef struct {
    const char *path;       // what was measured, with its size
    double value;           // in `unit`
    const char *unit;       // "ms", "M/s", "MB"
    double floor;           // the same unit, measured in the same run; 0 when there is none
    const char *floor_name; // "a bare window"
} bench_row;

void bench_print(bench_row row);

// Keeps the compiler from dropping the work that led to `value`.
static inline void bench_keep(uint64_t value) { __asm__ volatile("" : : "r"(value) : "memory"); }
