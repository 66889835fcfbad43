#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/random.h"

uint64_t bench_seed(void) {
    const char *given = getenv("ARWIC_BENCH_SEED");
    uint64_t seed = given ? strtoull(given, NULL, 0) : random_seed();
    fprintf(stderr, "seed %llu\n", (unsigned long long)seed);
    return seed;
}

void samples_add(samples *s, double value) { vector_push(s, value); }

static int compare(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double samples_at(samples *s, double fraction) {
    if (!s->count) return NAN;
    qsort(s->items, s->count, sizeof *s->items, compare);
    return s->items[(size_t)(fraction * (double)(s->count - 1) + 0.5)];
}

void samples_free(samples *s) { vector_free(s); }

static void print_figure(double value, const char *unit) {
    int decimals = 3;
    if (value >= 0.1) decimals = 2;
    if (value >= 10) decimals = 1;
    if (value >= 100) decimals = 0;
    printf("%.*f %s", decimals, value, unit);
}

void bench_print(bench_row row) {
    printf("| %s | ", row.path);
    print_figure(row.value, row.unit);
    printf(" | ");
    if (row.floor_name) {
        print_figure(row.floor, row.unit);
        printf(" (%s) ", row.floor_name);
    }
    printf("|\n");
    fflush(stdout);
}
