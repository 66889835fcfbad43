// Whole instances: starting one with its window, one idle in the world, and fifty on one realm.
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

#include "display.h"
#include "product.h"
#include "scripts/cli/supervisor/control.h"
#include "scripts/cli/supervisor/logs.h"
#include "tests/support/support.h"

enum { STARTS = 7, IDLE_MS = 4000, CLIENTS = 50 };

static void measure_start(void) {
    pid_t xvfb = display_start();
    samples times = {0};
    for (int i = 0; i <= STARTS; i++) {
        remove(logs_path("uiproc").text);
        seconds began = clock_now();
        pid_t play = product_play("--practice");
        product_await_text(logs_path("uiproc").text, "drew the select screen");
        if (i) samples_add(&times, 1000 * (clock_now() - began)); // the first fills the shader cache
        product_stop(play);
    }
    bench_print((bench_row){.path = "`arwic play --practice` to character select drawn",
                            .value = samples_at(&times, 0.5),
                            .unit = "ms"});
    samples_free(&times);
    product_stop(xvfb);
}

static double pss(pid_t pid) { return proc_megabytes(pid, "smaps_rollup", "\nPss:"); }

static void measure_idle(void) {
    pid_t play = product_play("--practice", "--headless");
    arwic("wait", "select");
    product_create_character("Wren");
    arwic("say", "@contracts 100");
    pid_t netd = product_pid("netd"), statesvc = product_pid("statesvc");
    seconds began = clock_now(), used = processor_time(netd) + processor_time(statesvc);
    poll(NULL, 0, IDLE_MS);
    used = processor_time(netd) + processor_time(statesvc) - used;
    bench_print((bench_row){.path = "Idle with 100 contracts: CPU of netd and statesvc",
                            .value = 100 * used / (clock_now() - began),
                            .unit = "% of a core"});
    bench_print((bench_row){.path = "Idle with 100 contracts: PSS of netd and statesvc",
                            .value = pss(netd) + pss(statesvc),
                            .unit = "MB"});
    product_stop(play);
}

static const char *choose_client(int number) {
    static char name[16];
    snprintf(name, sizeof name, "Hero%c%c", 'a' + number / 26, 'a' + number % 26);
    setenv("ARWIC_INSTANCE", name, 1);
    return name;
}

static void measure_many_clients(void) {
    long port;
    pid_t realm = product_serve(product_path(), ARGUMENTS("realm"), &port), commands[CLIENTS];
    setenv("ARWIC_PASSWORD", "bench", 1);
    seconds began = clock_now();
    for (int i = 0; i < CLIENTS; i++) {
        const char *name = choose_client(i);
        commands[i] = product_play("--server", path_format("127.0.0.1:%ld", port).text, "--account", name,
                                   "--headless", "--dat-dir", path_of_sample_data().text);
    }
    for (int i = 0; i < CLIENTS; i++) {
        const char *name = choose_client(i);
        arwic("wait", "select");
        product_create_character(name);
    }
    bench_print((bench_row){.path = "50 headless clients on one realm: all created and in the world",
                            .value = clock_now() - began,
                            .unit = "s"});
    poll(NULL, 0, IDLE_MS);
    double megabytes = pss(realm);
    for (int i = 0; i < CLIENTS; i++) {
        choose_client(i);
        arwic("wait", "world", "--timeout", "1"); // fails if it was dropped
        megabytes += pss(commands[i]) + pss(control_launcher_pid());
        megabytes += pss(product_pid("netd")) + pss(product_pid("statesvc"));
    }
    bench_print(
        (bench_row){.path = "50 headless clients on one realm, none dropped: PSS of all 201 processes",
                    .value = megabytes,
                    .unit = "MB"});
    for (int i = 0; i < CLIENTS; i++) product_stop(commands[i]);
    product_stop(realm);
}

int main(void) {
    scratch_home();
    measure_start();
    measure_idle();
    measure_many_clients();
    return EXIT_SUCCESS;
}
