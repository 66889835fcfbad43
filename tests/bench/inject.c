// `arwic inject` on 10 and 100 MB: checking, sending and applying every line.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "common/base/random.h"
#include "product.h"
#include "tests/support/support.h"

static void write_recording(const char *path, long bytes, rng *random) {
    FILE *out = fopen(path, "we");
    require(out);
    for (double at = 1; ftell(out) < bytes; at += rng_unit(random)) {
        fprintf(out,
                "{\"type\": \"contract_update\", \"at\": %.6f, \"id\": %u, \"version\": 1, \"stage\": %u}\n",
                at, 1 + rng_below(random, 100), 4 + rng_below(random, 9));
        fprintf(out,
                "{\"type\": \"object_created\", \"at\": %.6f, \"id\": %u, \"name\": \"Hen\", \"place\": "
                "{\"cell\": "
                "\"0xC6A9001C\", \"x\": %.3f, \"y\": %.3f}}\n",
                at, 1 + rng_below(random, 200), 192 * rng_unit(random), 192 * rng_unit(random));
        fprintf(out,
                "{\"type\": \"speech\", \"at\": %.6f, \"speaker\": \"Warden Maren\", \"text\": \"Bucket %u, "
                "please.\"}\n",
                at, rng_below(random, 1000));
    }
    fclose(out);
}

static seconds parse_alone(const char *path) {
    seconds began = clock_now();
    FILE *in = fopen(path, "re");
    require(in);
    for (char line[1024]; fgets(line, sizeof line, in);) json_decref(json_loads(line, 0, NULL));
    fclose(in);
    return clock_now() - began;
}

static void measure(long megabytes, rng *random) {
    file_path path = path_format("%s/long.jsonl", scratch_home().text);
    write_recording(path.text, megabytes << 20, random);
    pid_t launcher = product_play("--offline", "--headless");
    arwic("wait", "login");
    seconds began = clock_now();
    int status;
    struct rusage used;
    pid_t injector = product_start(product_path(), ARGUMENTS("inject", path.text), NULL);
    require(wait4(injector, &status, 0, &used) == injector);
    require(status == 0);
    seconds took = clock_now() - began;
    bench_print((bench_row){.path = path_format("`inject`, %ld MB", megabytes).text,
                            .value = took,
                            .unit = "s",
                            .floor = parse_alone(path.text),
                            .floor_name = "jansson parsing the lines"});
    bench_print((bench_row){
        .path = path_format("`inject`, %ld MB: peak memory of it and statesvc", megabytes).text,
        .value = (double)used.ru_maxrss / 1024 + proc_megabytes(product_pid("statesvc"), "status", "VmHWM:"),
        .unit = "MB"});
    product_stop(launcher);
    remove(path.text);
}

int main(void) {
    rng random = {bench_seed()};
    measure(10, &random);
    measure(100, &random);
    return EXIT_SUCCESS;
}
