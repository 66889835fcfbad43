// The quest log at its largest: reading it, and what a write costs.
#include <stdlib.h>
#include <unistd.h>

#include "common/base/random.h"
#include "common/rules/quest_flags.h"
#include "common/store/ledger.h"
#include "product.h"
#include "tests/support/ledger.h"

// The game has 322 contracts. Each character holds 100, and has the flags of 100 more.
enum { CHARACTERS = 500, CONTRACTS = 322, HELD = 100, UNHELD = 100, FLAGS = 2000, READY_EACH = 2 };
enum { RUNS = 11, WAIT = 72000, NOTIFIER_MEGABYTES = 2 };

static dat_contract_table make_contracts(arena *memory) {
    dat_contract *contracts = arena_take(memory, CONTRACTS, sizeof *contracts);
    for (uint32_t i = 0; i < CONTRACTS; i++)
        contracts[i] = (dat_contract){.id = i + 1,
                                      .name = arena_format(memory, "The Quest of Number %u", i + 1),
                                      .progress = "%d/25 Drudges",
                                      .npc_start = "Warden Maren",
                                      .npc_end = "Warden Maren",
                                      .flag_stamped = "",
                                      .flag_started = "",
                                      .flag_finished = "",
                                      .flag_timer = "",
                                      .flag_progress = arena_format(memory, "BenchQuestCount%u", i + 1),
                                      .flag_repeat_time = arena_format(memory, "BenchQuestWait%u", i + 1),
                                      .npc_start_pos.cell = 0xA9B40019};
    return (dat_contract_table){contracts, CONTRACTS};
}

static void put_flag(app_state *s, const char *kind, uint32_t number, seconds changed_at) {
    file_path name = path_format("benchquest%s%u", kind, number);
    state_put(s, PART_flags,
              &(quest_flag){.key = quest_flags_key(s, name.text),
                            .name = name.text,
                            .description = "Player has finished one step of a quest",
                            .count = 1,
                            .changed_at = floor(changed_at),
                            .maximum = -1,
                            .wait = WAIT});
}

// A few contracts are ready, and the rest are waiting or under way in equal parts.
static void make_character(app_state *s, uint32_t id, rng *random) {
    file_path name = path_format("Character %u", id);
    STATE_EDIT(s, connection, next.server = "Bench", next.character = id, next.character_name = name.text);
    STATE_EDIT(s, quests, next.listed = clock_now());
    state_clear(s, PART_contracts);
    state_clear(s, PART_flags);
    uint32_t first = rng_below(random, CONTRACTS);
    for (uint32_t i = 0; i < HELD + UNHELD; i++) {
        uint32_t contract = 1 + (first + i) % CONTRACTS;
        seconds left = WAIT / 2.0 + rng_below(random, WAIT / 2);
        bool waiting = i % 2;
        held_contract held = {.id = contract, .stage = STAGE_COUNTER + 1, .arrived = clock_now()};
        if (waiting) held.stage = STAGE_DONE;
        if (waiting) held.repeats_in = left;
        if (i < READY_EACH) held = (held_contract){.id = contract, .stage = STAGE_AVAILABLE};
        if (i < HELD) state_put(s, PART_contracts, &held);
        put_flag(s, waiting ? "wait" : "count", contract, clock_wall() + left - WAIT);
    }
    for (uint32_t i = 0; s->flags.count < FLAGS; i++) put_flag(s, "other", i, clock_wall() - WAIT);
}

static void store_flags(const app_state *s, const dat_contract_table *table) {
    arena memory = {0};
    write_flags_request update = ledger_flags_update_of(s, table, &memory);
    failure why;
    require_ok(ledger_store_flags(&(ledger_writer){0}, &update, &why), why);
    arena_free(&memory);
}

static void print_median(const char *path, samples *times) {
    bench_print((bench_row){.path = path, .value = 1000 * samples_at(times, 0.5), .unit = "ms"});
    samples_free(times);
}

static void measure_writes(app_state *s, const dat_contract_table *table) {
    samples flags = {0}, contracts = {0};
    for (int i = 0; i < RUNS; i++) {
        put_flag(s, "other", 0, clock_wall() + i);
        seconds start = clock_now();
        store_flags(s, table);
        samples_add(&flags, clock_now() - start);
        start = clock_now();
        store_in_ledger(s, table);
        samples_add(&contracts, clock_now() - start);
    }
    print_median("Writing a list of 2,000 flags of which one changed, with the flush", &flags);
    print_median("Writing a character's 100 contracts, with the flush", &contracts);
}

// These two run in a new process, whose memory is as cold as the window's or the notifier's would be.
static int open_board(void) {
    ledger_reader *r = ledger_reader_new();
    ledger l;
    ledger_reader_refresh(r, clock_wall(), &l);
    require(l.count == (size_t)CHARACTERS * (HELD + UNHELD) && l.ready == (size_t)CHARACTERS * READY_EACH);
    ledger_reader_free(r);
    return EXIT_SUCCESS;
}

static int find_deadline(void) {
    arena memory = {0};
    require(ledger_read_deadlines(clock_wall(), clock_wall() + 60, &memory).next != NEVER);
    require(proc_megabytes(getpid(), "status", "\nRssAnon:") < NOTIFIER_MEGABYTES);
    arena_free(&memory);
    return EXIT_SUCCESS;
}

static void measure_program(const char *what, const char *path, const char *const *arguments) {
    samples times = {0};
    for (int i = 0; i < RUNS; i++) samples_add(&times, product_time(path, arguments));
    print_median(what, &times);
}

int main(int argc, char **argv) {
    if (argc > 1) return strcmp(argv[1], "board") == 0 ? open_board() : find_deadline();
    rng random = {bench_seed()};
    arena memory = {0};
    dat_contract_table table = make_contracts(&memory);
    app_state *s = state_new();
    scratch_home();
    for (uint32_t id = 1; id <= CHARACTERS; id++) {
        make_character(s, id, &random);
        store_in_ledger(s, &table);
        store_flags(s, &table);
    }
    measure_writes(s, &table);
    measure_program("Starting and reading the board's 100,000 rows: 500 characters of 2,000 flags", argv[0],
                    ARGUMENTS("board"));
    measure_program("`contracts --all --ready`, listing 1,000 of those", product_path(),
                    ARGUMENTS("contracts", "--all", "--ready"));
    measure_program("Starting and finding their next deadline", argv[0], ARGUMENTS("deadline"));
    state_free(s);
    arena_free(&memory);
    return EXIT_SUCCESS;
}
