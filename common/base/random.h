// Seeded random numbers (SplitMix64): one seed gives one series, on every machine.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; // the seed
} rng;

static inline uint64_t rng_next(rng *r) {
    r->state += 0x9E3779B97F4A7C15u;
    uint64_t z = r->state;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

// 0 to count - 1; 0 when count is 0.
static inline uint32_t rng_below(rng *r, uint32_t count) {
    return (uint32_t)((rng_next(r) >> 32) * count >> 32);
}

// At least 0 and below 1.
static inline double rng_unit(rng *r) { return (double)(rng_next(r) >> 11) * 0x1p-53; }

// A fresh seed or id from the kernel: never 0, and of 53 bits, so that every JSON reader keeps it exactly.
uint64_t random_seed(void);
