// The ledger of release 0.1.0 opens whole. That release wrote the files in tests/data/ledger.
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/random.h"
#include "common/store/ledger_import.h"
#include "ledger_fixture.h"

enum { RELEASED_ROWS = 8, FIRST_ID = 0x50000001 };

static arena memory;

static file_path entry_path(const char *name) {
    return path_format("%s/%s", ledger_import_folder().text, name);
}

static void put_bytes(const char *name, span contents) {
    require(file_replace_unflushed(entry_path(name).text, contents, NULL));
}

static void put_text(const char *name, const char *text) {
    put_bytes(name, (span){(const uint8_t *)text, strlen(text)});
}

static void copy_entry(const char *folder, const char *name) {
    buffer file = {0};
    require(file_read(test_data(path_format("%s/%s", folder, name).text).text, 4096, &file, NULL));
    put_bytes(name, buffer_span(&file));
    buffer_free(&file);
}

// Three characters: one holds nothing, and one's server has an awkward name.
static void start_with_released_files(void) {
    scratch_home();
    copy_entry("ledger/0.1.0", "Bench-50000001.msgpack");
    copy_entry("ledger/0.1.0", "a%2Fb%3A9010-50000002.msgpack");
    copy_entry("ledger/0.1.0", "Bench-50000003.msgpack");
    put_text("Bench-50000001.msgpack.new-a1B2c3", "half");
}

static void every_field_is_kept(void **state) {
    (void)state;
    scratch_home();
    copy_entry("ledger", "version-1.msgpack");
    ledger l = ledger_read(1800000000, &memory);
    static const char *const rows[][5] = {
        {"Contract 999", "Available", "None", "", ""},
        {"Cellar Rats", "Done (1h 2m 5s to Repeat)", "None", "42.1N, 33.6E", "Indoors"},
        {"Hot Bread", "3/5 Loaves", "1m 30s", "", ""},
        {"The Locket", "Done", "None", "", ""}};
    require(l.count == COUNT_OF(rows));
    for (size_t i = 0; i < l.count; i++) {
        contract_row c = ledger_describe(&l.items[i], 1800000000);
        const char *texts[] = {c.name.text, c.status.text, c.timed.text, c.contact_location.text,
                               c.quest_location.text};
        for (size_t k = 0; k < COUNT_OF(texts); k++) assert_string_equal(texts[k], rows[i][k]);
        assert_string_equal(l.items[i].character->server, "play.example.net");
        assert_string_equal(l.items[i].character->name, "Aria Vale");
    }
    l = ledger_read(1800003726, &memory);
    assert_string_equal(l.items[0].wording->name.text, "Cellar Rats");
    assert_string_equal(l.items[0].wording->status.text, "Available");
}

static void a_reader_or_a_writer_imports_and_removes_the_files(void **state) {
    (void)state;
    for (int writing = 0; writing < 2; writing++) {
        start_with_released_files();
        if (writing)
            require(store_stage(1, 2, NULL));
        else
            assert_int_equal(ledger_read(0, &memory).count, RELEASED_ROWS);
        assert_false(file_exists(ledger_import_folder().text));
        assert_int_equal(run_sql("SELECT * FROM contracts"), RELEASED_ROWS + writing);
        assert_int_equal(run_sql("SELECT * FROM characters WHERE name LIKE 'Zoë _'"), 3);
        assert_int_equal(run_sql("SELECT * FROM contracts WHERE repeats_at = 9e999"), 1);
    }
    start_with_released_files();
    assert_int_equal(ledger_read_character("a/b:9010", FIRST_ID + 1, 0, &memory).count, 3);
}

static void where_nothing_can_be_written_they_are_read_in_place(void **state) {
    (void)state;
    start_with_released_files();
    assert_int_equal(count_rows_on_read_only_disk(), RELEASED_ROWS);
    assert_int_equal(count_rows_on_full_disk(), RELEASED_ROWS);
    assert_int_equal(ledger_read_character("Bench", FIRST_ID, 0, &memory).count,
                     5); // and now some are imported
    assert_int_equal(count_rows_on_read_only_disk(), RELEASED_ROWS);
    assert_int_equal(count_rows_on_full_disk(), RELEASED_ROWS);
}

static void a_file_that_outlasts_its_import_undoes_nothing(void **state) {
    (void)state;
    start_with_released_files();
    file_path original = entry_path("Bench-50000001.msgpack");
    file_path spare = path_in_data("spare");
    require(link(original.text, spare.text) == 0);
    require(ledger_forget(&(ledger_writer){0}, "Bench", FIRST_ID, NULL));
    require(file_make_folders(ledger_import_folder().text, NULL));
    require(rename(spare.text, original.text) == 0);
    assert_int_equal(ledger_read(0, &memory).count, 3);
    assert_false(file_exists(original.text));
}

static pid_t start_reader(void) {
    pid_t child = fork();
    require(child >= 0);
    if (!child) _exit(ledger_read(0, &memory).count != RELEASED_ROWS);
    return child;
}

static void a_kill_among_several_importers_loses_nothing(void **state) {
    (void)state;
    rng random = {1};
    for (int round = 0; round < 30; round++) {
        start_with_released_files();
        pid_t victim = start_reader();
        pid_t survivors[] = {start_reader(), start_reader()};
        usleep(rng_below(&random, 20000));
        kill(victim, SIGKILL);
        waitpid(victim, NULL, 0);
        for (size_t i = 0; i < COUNT_OF(survivors); i++) {
            int status;
            waitpid(survivors[i], &status, 0);
            assert_int_equal(status, 0);
        }
        assert_int_equal(ledger_read(0, &memory).count, RELEASED_ROWS);
        assert_int_equal(run_sql("SELECT * FROM contracts"), RELEASED_ROWS);
    }
}

static void a_damaged_file_is_left_and_reported(void **state) {
    (void)state;
    // Empty, cut short, no version, contracts that are a number, and something else altogether.
    static const char *const damaged[] = {"", "\x82\xA7version\1", "\x80", "\x82\xA7version\1\251contracts\7",
                                          "{}"};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        start_with_released_files();
        put_text("home-00000001.msgpack", damaged[i]);
        ledger_writer w = {0};
        require(ledger_forget(&w, "home", 1, NULL));
        assert_contains(w.notice.text, "home-00000001.msgpack is damaged");
        ledger l = ledger_read(0, &memory);
        assert_contains(l.problems, "home-00000001.msgpack is damaged");
        assert_int_equal(l.count, RELEASED_ROWS);
        assert_true(file_holds_text(entry_path("home-00000001.msgpack").text, damaged[i]));
    }
}

static void thousands_from_a_later_version_are_left_and_make_a_short_failure(void **state) {
    (void)state;
    scratch_home();
    put_text("later", "\x82\xA7version\2\251contracts\7");
    for (int i = 0; i < 5500; i++)
        require(link(entry_path("later").text, entry_path(path_format("home-%08X.msgpack", i).text).text) ==
                0);
    ledger l = ledger_read(0, &memory);
    assert_true(l.incomplete);
    assert_contains(l.problems, "later version");
    assert_contains(l.problems, "5497 more files");
    assert_true(file_exists(entry_path("home-00000000.msgpack").text));
    assert_false(file_exists(database_path().text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_is_kept),
        cmocka_unit_test(a_reader_or_a_writer_imports_and_removes_the_files),
        cmocka_unit_test(where_nothing_can_be_written_they_are_read_in_place),
        cmocka_unit_test(a_file_that_outlasts_its_import_undoes_nothing),
        cmocka_unit_test(a_kill_among_several_importers_loses_nothing),
        cmocka_unit_test(a_damaged_file_is_left_and_reported),
        cmocka_unit_test(thousands_from_a_later_version_are_left_and_make_a_short_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
