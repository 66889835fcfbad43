// One-shot commands against a client in the world with 100 contracts, and the ledger at two sizes.
#include <stdlib.h>

#include "common/base/random.h"
#include "common/dat/set.h"
#include "product.h"
#include "tests/support/ledger.h"
#include "tests/support/support.h"

enum { RUNS = 21, LEDGER_RUNS = 3, CONTRACTS_EACH = 20 };

static double median_ms(const char *path, const char *const *arguments, int runs) {
    samples times = {0};
    for (int i = 0; i < runs; i++) samples_add(&times, 1000 * product_time(path, arguments));
    double median = samples_at(&times, 0.5);
    samples_free(&times);
    return median;
}

static void measure_one_shots(void) {
    const char *const *lines[] = {
        ARGUMENTS("status", "--json"),
        ARGUMENTS("wait", "world"),
        ARGUMENTS("characters", "--json"),
        ARGUMENTS("contracts", "--json"),
        ARGUMENTS("nearby", "--json"),
        ARGUMENTS("chat", "--json"),
        ARGUMENTS("state", "--json"),
        ARGUMENTS("send", "pin_contract"),
        ARGUMENTS("build", "new", "--name", "Wren"),
        ARGUMENTS("dat", "contracts", "--json"),
    };
    const char *script = ARWIC_SOURCE_DIR "/scripts/arwic";
    product_time(script, ARGUMENTS("--version")); // it builds first if it must
    pid_t launcher = product_play("--practice", "--headless");
    arwic("wait", "select");
    product_create_character("Wren");
    arwic("say", "@contracts 100");
    double floor = median_ms("/bin/true", ARGUMENTS(""), RUNS);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        bench_print((bench_row){.path = path_format("`scripts/arwic %s %s`", lines[i][0], lines[i][1]).text,
                                .value = median_ms(script, lines[i], RUNS),
                                .unit = "ms",
                                .floor = floor,
                                .floor_name = "starting /bin/true"});
    bench_print((bench_row){.path = "`arwic status --json`, installed",
                            .value = median_ms(product_path(), lines[0], RUNS),
                            .unit = "ms",
                            .floor = floor,
                            .floor_name = "starting /bin/true"});
    product_stop(launcher);
}

static void fill_ledger(uint32_t characters, rng *random) {
    failure why;
    dat_set *data = dat_set_open(path_of_sample_data().text, &why);
    require_ok(data, why);
    app_state *s = state_new();
    for (uint32_t id = 1; id <= characters; id++) {
        file_path name = path_format("Character %u", id);
        STATE_EDIT(s, connection, next.server = "Bench", next.character = id,
                   next.character_name = name.text);
        state_clear(s, PART_contracts);
        while (s->contracts.count < CONTRACTS_EACH)
            state_put(s, PART_contracts,
                      &(held_contract){.id = 1 + rng_below(random, 100),
                                       .stage = 1 + rng_below(random, 5),
                                       .repeats_in = rng_below(random, 100000),
                                       .arrived = clock_now()});
        store_in_ledger(s, dat_get_contracts(data, NULL));
    }
    state_free(s);
    dat_set_close(data);
}

static void measure_ledger(uint32_t characters, rng *random) {
    scratch_home();
    fill_ledger(characters, random);
    double floor = median_ms(
        "/bin/grep", ARGUMENTS("-rcF", "--binary-files=text", "}", path_in_data("").text), LEDGER_RUNS);
    bench_print((bench_row){
        .path =
            path_format("`contracts --all --json`, %u characters of %d contracts", characters, CONTRACTS_EACH)
                .text,
        .value = median_ms(product_path(), ARGUMENTS("contracts", "--all", "--json"), LEDGER_RUNS),
        .unit = "ms",
        .floor = floor,
        .floor_name = "grep reading the same files"});
}

int main(void) {
    rng random = {bench_seed()};
    scratch_home();
    measure_one_shots();
    measure_ledger(500, &random);
    measure_ledger(5000, &random);
    return EXIT_SUCCESS;
}
