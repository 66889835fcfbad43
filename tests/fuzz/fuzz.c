#include "fuzz.h"

#include <stdlib.h>

#include "common/base/files.h"
#include "common/base/memory.h"
#include "common/base/random.h"
#include "tests/support/support.h"

enum { MAX_SEEDS = 4096 };

static buffer seeds[MAX_SEEDS];
static size_t seed_count;

const char *__asan_default_options(void);
const char *__asan_default_options(void) { return "max_allocation_size_mb=512"; }

void fuzz_add_seed(span input) {
    if (seed_count == MAX_SEEDS || !input.size) return;
    buffer_add(&seeds[seed_count], input.data, input.size);
    seed_count++;
}

void fuzz_add_seed_text(const char *text) { fuzz_add_seed((span){(const uint8_t *)text, strlen(text)}); }

void fuzz_add_seed_file(const char *path) {
    buffer contents = {0};
    failure why;
    require_ok(file_read(path, 16 << 20, &contents, &why), why);
    fuzz_add_seed(buffer_span(&contents));
    buffer_free(&contents);
}

#ifdef ARWIC_FUZZ

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The last argument is the corpus folder, which gets the seeds.
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    fuzz_seeds();
    for (size_t i = 0; i < seed_count; i++)
        file_replace(path_format("%s/seed-%zu", (*argv)[*argc - 1], i).text, buffer_span(&seeds[i]), NULL);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_one((span){data, size});
    return 0;
}

#else

enum { MAX_RUNS = 3000, MAX_BYTES = 24 << 20 };

static void mutate(buffer *input, rng *random) {
    static const uint32_t edges[] = {0,      1,      0x7F,       0x80,       0xFF,
                                     0x7FFF, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
    size_t at = rng_below(random, (uint32_t)input->size), left = input->size - at;
    switch (rng_below(random, 8)) {
    case 0: input->size = at + 1; break;
    case 1:
    case 2: memcpy(input->data + at, &edges[rng_below(random, COUNT_OF(edges))], left < 4 ? left : 4); break;
    case 3:
        memmove(input->data + rng_below(random, (uint32_t)at), input->data + at, left < 16 ? left : 16);
        break;
    case 4: input->data[at] = (uint8_t)rng_next(random); break;
    default: input->data[at] ^= 1 << rng_below(random, 8); break;
    }
}

// The copy has the exact size, so that AddressSanitizer catches a read past the end.
static void run_on_copy(span input) {
    uint8_t *copy = memcpy(memory_resize(NULL, input.size, 1), input.data, input.size);
    fuzz_one((span){copy, input.size});
    free(copy);
}

static void mutated_seeds_do_no_harm(void **state) {
    (void)state;
    fuzz_seeds();
    require(seed_count > 0);
    for (size_t i = 0; i < seed_count; i++) run_on_copy(buffer_span(&seeds[i]));
    rng random = {1};
    buffer input = {0};
    for (size_t run = 0, bytes = 0; run < MAX_RUNS && bytes < MAX_BYTES; run++) {
        const buffer *seed = &seeds[rng_below(&random, (uint32_t)seed_count)];
        input.size = 0;
        buffer_add(&input, seed->data, seed->size);
        require(input.data);
        uint32_t changes = 1 + rng_below(&random, 4);
        for (uint32_t i = 0; i < changes; i++) mutate(&input, &random);
        bytes += input.size;
        run_on_copy(buffer_span(&input));
    }
    buffer_free(&input);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(mutated_seeds_do_no_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
