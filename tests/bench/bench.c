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

void samples_add(samples *s, double value) { buffer_add_f64(&s->values, value); }

static int compare(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double samples_at(samples *s, double fraction) {
    size_t count = s->values.size / sizeof(double);
    if (!count) return NAN;
    qsort(s->values.data, count, sizeof(double), compare);
    return ((double *)s->values.data)[(size_t)(fraction * (double)(count - 1) + 0.5)];
}

void samples_free(samples *s) { buffer_free(&s->values); }

static void print_figure(double value, const char *unit) {
    printf("%.*f %s", value >= 100 ? 0 : value >= 10 ? 1 : value >= 0.1 ? 2 : 3, value, unit);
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
