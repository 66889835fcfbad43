#include "tests/support/ledger.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/random.h"
#include "ledger_fixture.h"

static arena memory;
static const dat_contract rats = {.id = 1,
                                  .name = "Rats",
                                  .progress = "%d/5",
                                  .npc_start = "Ilsa",
                                  .npc_end = "",
                                  .flag_timer = "",
                                  .flag_repeat_time = "Wait",
                                  .npc_start_pos.cell = 0xA9B40019};

static const dat_contract_table game_data = {&rats, 1};

static void store_done(const char *server, held_contract held, const dat_contract_table *table) {
    app_state *s = state_new();
    state_set(
        s, PART_connection,
        &(connection_state){.server = server, .account = "ann", .character = 1, .character_name = "Aria"});
    held.id = rats.id;
    held.stage = STAGE_DONE;
    state_put(s, PART_contracts, &held);
    store_in_ledger(s, table);
    state_free(s);
}

static file_path beside_database(const char *suffix) {
    return path_format("%s%s", database_path().text, suffix);
}

static void deadlines_run_on_the_wall_clock_from_arrival(void **state) {
    (void)state;
    scratch_home();
    store_done("a/../b", (held_contract){.repeats_in = 7200, .arrived = clock_now() - 3600}, &game_data);
    store_done("other", (held_contract){.repeats_in = 922337203685.4775}, &game_data);
    seconds later = clock_wall() + 600;
    ledger l = ledger_read(later, &memory);
    require(l.count == 2 && l.characters == 2);
    assert_string_equal(l.items[0].character->server, "a/../b");
    assert_string_equal(l.items[0].character->account, "ann");
    assert_true(fabs(l.items[0].character->last_seen - clock_wall()) < 60);
    assert_float_equal(ledger_describe(&l.items[0], later).wait, 3000, 60);
    assert_string_equal(ledger_describe(&l.items[1], later).status.text, "Done");
    assert_int_equal(ledger_read_character("other", 1, 0, &memory).count, 1);
    assert_int_equal(ledger_read_character("other", 2, 0, &memory).characters, 0);
}

static void a_write_without_game_data_keeps_the_names(void **state) {
    (void)state;
    scratch_home();
    store_done("home", (held_contract){0}, &game_data);
    store_done("home", (held_contract){.repeats_in = 7200, .arrived = clock_now()}, NULL);
    ledger l = ledger_read(clock_wall(), &memory);
    require(l.waiting == 1);
    assert_string_equal(l.items[0].wording->name.text, "Rats");
    assert_string_equal(l.items[0].wording->contact, "Ilsa");
}

static void reading_creates_nothing_and_writing_is_private(void **state) {
    (void)state;
    scratch_home();
    assert_string_equal(ledger_read(0, &memory).problems, "");
    assert_false(file_exists(path_in_data("").text));
    require(store_stage(1, 2, NULL));
    const char *suffixes[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        struct stat about;
        require(stat(beside_database(suffixes[i]).text, &about) == 0);
        assert_int_equal(about.st_mode & 0777, 0600);
    }
}

static void it_is_read_on_a_full_or_read_only_disk(void **state) {
    (void)state;
    int (*const count_rows[])(void) = {count_rows_on_read_only_disk, count_rows_on_full_disk};
    for (size_t i = 0; i < COUNT_OF(count_rows); i++) {
        scratch_home();
        require(store_stage(1, 2, NULL));
        assert_int_equal(count_rows[i](), 1);
        require(unlink(beside_database("-shm").text) == 0);
        assert_int_equal(count_rows[i](), 1);
        run_sql("SELECT * FROM ledger"); // which folds the log in, and removes it
        require(!file_exists(beside_database("-wal").text));
        assert_int_equal(count_rows[i](), 1);
    }
}

static void a_reader_loads_only_the_characters_that_changed(void **state) {
    (void)state;
    scratch_home();
    ledger_reader *r = ledger_reader_new();
    seconds now = clock_wall();
    ledger l;
    ledger_reader_refresh(r, now, &l);
    for (uint32_t id = 1; id <= 5; id++) require(store_stage(id, STAGE_IN_PROGRESS, NULL));
    assert_true(ledger_reader_refresh(r, now, &l));
    assert_int_equal(l.count, 5);
    assert_false(ledger_reader_refresh(r, now, &l));

    store_done("home", (held_contract){.repeats_in = 100, .arrived = clock_now()}, &game_data);
    require(ledger_forget(&(ledger_writer){0}, "home", 3, NULL));
    assert_true(ledger_reader_refresh(r, now, &l));
    assert_true(l.count == 4 && l.waiting == 1);
    assert_true(ledger_reader_refresh(r, now + 1000, &l));
    assert_true(l.ready == 1 && l.waiting == 0);
    assert_int_equal(ledger_reader_loads(r), 6);
    assert_int_equal(run_sql("SELECT * FROM held_contracts"), 4);
    ledger_reader_free(r);
}

static void a_damaged_database_is_set_aside_and_reported(void **state) {
    (void)state;
    const off_t sizes[] = {50, 5000}; // within its header, and among its tables
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        scratch_home();
        require(store_stage(1, 2, NULL));
        run_sql("PRAGMA wal_checkpoint(TRUNCATE)");
        require(truncate(database_path().text, sizes[i / 2]) == 0);
        bool writing = i % 2;
        ledger_writer w = {0};
        if (writing) require(ledger_forget(&w, "home", 2, NULL));
        assert_contains(writing ? w.notice.text : ledger_read(0, &memory).problems, "is damaged");
        assert_true(file_exists(beside_database(".damaged").text));
        require(store_stage(1, 2, NULL));
        assert_int_equal(ledger_read(0, &memory).count, 1);
    }
}

static void a_later_version_is_left_alone(void **state) {
    (void)state;
    scratch_home();
    require(store_stage(1, 2, NULL));
    run_sql("PRAGMA user_version = 1000");
    failure why;
    assert_false(store_stage(1, 3, &why));
    assert_contains(why.text, "later version");
    ledger l = ledger_read(0, &memory);
    assert_true(l.incomplete);
    assert_contains(l.problems, "later version");
    assert_int_equal(run_sql("SELECT * FROM contracts WHERE stage = 2"), 1);
}

static void the_manuals_queries_each_find_their_row(void **state) {
    (void)state;
    scratch_home();
    store_done("ready", (held_contract){.repeats_in = 1, .arrived = clock_now() - 100}, &game_data);
    store_done("waiting", (held_contract){.repeats_in = 7200, .arrived = clock_now()}, &game_data);
    store_done("never", (held_contract){.repeats_in = 922337203685.4775}, &game_data);
    run_sql("UPDATE characters SET last_seen = 1 WHERE server = 'never'");
    buffer page = {0};
    require(file_read(ARWIC_SOURCE_DIR "/docs/ledger.md", 1 << 20, &page, NULL));
    char *rest = strstr((char *)page.data, "```sql\n");
    require(rest);
    strsep(&rest, "\n");
    for (int i = 0; i < 3; i++) assert_int_equal(run_sql(strsep(&rest, ";")), 1);
    buffer_free(&page);
}

enum { WRITERS = 50, KILLS = 100 };

// Returns the writer that made it.
static uint32_t wait_for_commit(_Atomic uint32_t *committed) {
    uint32_t before[WRITERS];
    for (uint32_t id = 0; id < WRITERS; id++) before[id] = committed[id];
    for (seconds deadline = clock_now() + 60; clock_now() < deadline; usleep(1000))
        for (uint32_t id = 0; id < WRITERS; id++)
            if (committed[id] != before[id]) return id;
    fail_test("no writer made progress");
}

// Raises its character's stage for ever, and notes each that the ledger took.
static pid_t start_writer(uint32_t id, _Atomic uint32_t *committed) {
    pid_t child = fork();
    require(child >= 0);
    if (child) return child;
    for (pid_t parent = getppid(); getppid() == parent;) {
        failure why;
        if (!store_stage(id + 1, *committed + 1, &why)) _exit(failure_report("writer", &why, 1));
        *committed += 1;
    }
    _exit(1);
}

static void kill_writer(pid_t writer) {
    int status;
    kill(writer, SIGKILL);
    require(waitpid(writer, &status, 0) == writer);
    assert_true(WIFSIGNALED(status));
}

static void assert_stored(uint32_t id, uint32_t committed) {
    ledger l = ledger_read_character("home", id + 1, 0, &memory);
    assert_string_equal(l.problems, "");
    assert_in_range(l.count ? l.items[0].stage : 0, committed, committed + 1);
}

static void fifty_writers_killed_at_random_lose_no_committed_change(void **state) {
    (void)state;

    scratch_home();
    size_t size = WRITERS * sizeof(uint32_t);
    _Atomic uint32_t *committed = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(committed != MAP_FAILED);
    pid_t writers[WRITERS];
    for (uint32_t id = 0; id < WRITERS; id++) writers[id] = start_writer(id, &committed[id]);
    rng random = {1};
    for (int kills = 0; kills < KILLS; kills++) {
        // Most writers are waiting for the lock. The one that has just committed is likely to hold it again.
        uint32_t active = wait_for_commit(committed);
        uint32_t victim = kills % 2 ? active : rng_below(&random, WRITERS);
        usleep(rng_below(&random, 5000));
        kill_writer(writers[victim]);
        assert_stored(victim, committed[victim]);
        writers[victim] = start_writer(victim, &committed[victim]);
    }
    for (uint32_t id = 0; id < WRITERS; id++) kill_writer(writers[id]);
    for (uint32_t id = 0; id < WRITERS; id++) assert_stored(id, committed[id]);
    assert_int_equal(run_sql("SELECT * FROM pragma_integrity_check WHERE integrity_check = 'ok'"), 1);
    munmap((void *)committed, size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deadlines_run_on_the_wall_clock_from_arrival),
        cmocka_unit_test(a_write_without_game_data_keeps_the_names),
        cmocka_unit_test(reading_creates_nothing_and_writing_is_private),
        cmocka_unit_test(it_is_read_on_a_full_or_read_only_disk),
        cmocka_unit_test(a_reader_loads_only_the_characters_that_changed),
        cmocka_unit_test(a_damaged_database_is_set_aside_and_reported),
        cmocka_unit_test(a_later_version_is_left_alone),
        cmocka_unit_test(the_manuals_queries_each_find_their_row),
        cmocka_unit_test(fifty_writers_killed_at_random_lose_no_committed_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
