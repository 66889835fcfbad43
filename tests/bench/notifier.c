// `arwic notify` on the largest ledger: its memory, its wake-ups, and what a change costs it. It has a
// session bus of its own, with no notification daemon.
#include <poll.h>
#include <stdlib.h>

#include "common/base/files.h"
#include "common/base/random.h"
#include "common/store/ledger_writer.h"
#include "product.h"
#include "tests/support/support.h"

enum { CHARACTERS = 500, CONTRACTS = 100, FLAGS = 2000, WAIT = 72000, IDLE_SECONDS = 30, QUIET_MS = 4000 };

// Every contract's wait ends between `soonest` and a whole wait later.
static void store_contracts(uint32_t id, seconds soonest, rng *random, arena *memory) {
    ledger_contract contracts[CONTRACTS];
    for (uint32_t i = 0; i < CONTRACTS; i++)
        contracts[i] = (ledger_contract){.id = i + 1,
                                         .name = arena_format(memory, "The Quest of Number %u", i + 1),
                                         .stage = 3,
                                         .repeats = true,
                                         .repeats_at = clock_now() + soonest + rng_below(random, WAIT)};
    write_ledger_request update = {
        .server = "Bench", .character_id = id, .character = "Wren", .contracts = {contracts, CONTRACTS}};
    require(ledger_store(&(ledger_writer){.patience = 10}, &update, NULL));
}

static void store_flags(uint32_t id, arena *memory) {
    quest_flag *flags = arena_take(memory, FLAGS, sizeof *flags);
    for (uint32_t i = 0; i < FLAGS; i++)
        flags[i] = (quest_flag){.name = arena_format(memory, "benchflag%u", i),
                                .description = "",
                                .changed_at = floor(clock_wall()),
                                .maximum = -1,
                                .wait = WAIT};
    write_flags_request update = {.server = "Bench",
                                  .character_id = id,
                                  .character = "Wren",
                                  .flags = {flags, FLAGS},
                                  .listed = clock_now()};
    require(ledger_store_flags(&(ledger_writer){0}, &update, NULL));
}

static pid_t start_bus(void) {
    file_path folder = scratch_folder();
    file_path address = path_format("unix:path=%s/bus", folder.text);
    file_path policy =
        path_format("<busconfig><listen>%s</listen><policy context='default'>"
                    "<allow send_destination='*'/><allow receive_sender='*'/></policy></busconfig>",
                    address.text);
    file_path option = path_format("--config-file=%s", scratch_file("bus.conf", policy.text).text);
    setenv("DBUS_SESSION_BUS_ADDRESS", address.text, 1);
    return product_serve("/usr/bin/dbus-daemon", ARGUMENTS("--print-address", option.text), &(long){0});
}

// /proc gives kilobytes for most keys, but a plain count for this one.
static double wake_ups(pid_t pid) {
    return 1024 * proc_megabytes(pid, "status", "\nvoluntary_ctxt_switches:");
}

static void await_sleep(pid_t pid) {
    seconds used;
    do {
        used = processor_time(pid);
        poll(NULL, 0, QUIET_MS);
    } while (processor_time(pid) != used);
}

static void print_memory(pid_t pid, const char *when) {
    bench_print((bench_row){.path = path_format("`notify`'s own memory, %s", when).text,
                            .value = proc_megabytes(pid, "status", "\nRssAnon:"),
                            .unit = "MB"});
    bench_print((bench_row){.path = "The most it has had resident, libraries included",
                            .value = proc_megabytes(pid, "status", "\nVmHWM:"),
                            .unit = "MB"});
}

static pid_t start_notifier(void) {
    pid_t pid = product_start(product_path(), ARGUMENTS("notify"), NULL);
    await_sleep(pid);
    return pid;
}

static void measure_waiting(rng *random, arena *memory) {
    pid_t pid = start_notifier();
    print_memory(pid, "with 50,000 waits running: 500 characters of 2,000 flags");
    double before = wake_ups(pid);
    for (int i = 0; i < IDLE_SECONDS; i++) {
        arwic("contracts", "--all", "--ready");
        poll(NULL, 0, 1000);
    }
    bench_print((bench_row){.path = "Its wake-ups in 30 s, while the ledger is read each second",
                            .value = wake_ups(pid) - before,
                            .unit = ""});
    before = wake_ups(pid);
    seconds used = processor_time(pid);
    store_contracts(1, 3600, random, memory);
    await_sleep(pid);
    require(wake_ups(pid) > before); // so this kernel does count them
    bench_print((bench_row){.path = "Its CPU time after a write to the ledger",
                            .value = 1000 * (processor_time(pid) - used),
                            .unit = "ms"});
    product_stop(pid);
}

static void measure_all_due(rng *random, arena *memory) {
    for (uint32_t id = 1; id <= CHARACTERS; id++) store_contracts(id, -WAIT, random, memory);
    pid_t pid = start_notifier();
    print_memory(pid, "after all 50,000 fell due at once");
    product_stop(pid);
}

int main(void) {
    rng random = {bench_seed()};
    arena memory = {0};
    scratch_home();
    for (uint32_t id = 1; id <= CHARACTERS; id++) {
        store_contracts(id, 3600, &random, &memory);
        store_flags(id, &memory);
        arena_reset(&memory);
    }
    pid_t bus = start_bus();
    measure_waiting(&random, &memory);
    bench_print((bench_row){.path = "`contracts --all --ics`, 50,000 events",
                            .value = 1000 * arwic("contracts", "--all", "--ics"),
                            .unit = "ms"});
    measure_all_due(&random, &memory);
    product_stop(bus);
    arena_free(&memory);
    return EXIT_SUCCESS;
}
