// What is announced and when, on a real ledger. Each look is a new notifier's, at a time of the test's
// choosing.
#include "scripts/notifier/announcer.h"

#include <unistd.h>

#include "common/store/database.h"
#include "common/store/ledger_notices.h"
#include "common/store/ledger_writer.h"
#include "tests/support/support.h"

enum { HOUR = 3600, WREN = 0x50000001 };

static struct {
    seconds start, boot_start; // the same moment on the two clocks
    seconds next;              // from the start
    bool refuses;
    char shown[2000];
} test;

static int set_up(void **state) {
    (void)state;
    scratch_home();
    test = (__typeof__(test)){.start = clock_wall(), .boot_start = clock_now()};
    return 0;
}

static bool show(const notification *n, void *user, failure *why) {
    (void)user;
    if (test.refuses) return failed(why, "refused");
    assert_string_equal(test.shown, "");
    snprintf(test.shown, sizeof test.shown, "%s|%s", n->title, n->body);
    return true;
}

// "TITLE|BODY", or empty.
static const char *look_at(seconds elapsed) {
    failure why;
    test.shown[0] = '\0';
    bool done = announcer_run(&(announcer){.deliver = show}, test.start + elapsed, &test.next, &why);
    if (done == test.refuses) fail_test("%s", done ? "a refusal went unreported" : why.text);
    test.next -= test.start;
    return test.shown;
}

static ledger_contract waiting(uint32_t id, const char *name, seconds wait) {
    return (ledger_contract){
        .id = id, .name = name, .stage = STAGE_DONE, .repeats = true, .repeats_at = test.boot_start + wait};
}

static ledger_contract timed(uint32_t id, const char *name, seconds limit) {
    return (ledger_contract){.id = id,
                             .name = name,
                             .stage = STAGE_IN_PROGRESS,
                             .timed = true,
                             .done_at = test.boot_start + limit};
}

#define hold(...)                                                                                            \
    hold_contracts((const ledger_contract[]){__VA_ARGS__}, COUNT_OF(((ledger_contract[]){__VA_ARGS__})))

static void hold_contracts(const ledger_contract *contracts, size_t count) {
    failure why;
    write_ledger_request update = {.server = "ace.test",
                                   .account = "a",
                                   .character_id = WREN,
                                   .character = "Wren",
                                   .contracts = {contracts, count}};
    require_ok(ledger_store(&(ledger_writer){0}, &update, &why), why);
}

// A contract that Wren does not hold, and that a flag shows to be waiting for this long.
static void list_flag(seconds left) {
    failure why;
    quest_flag flag = {.name = "ratwait",
                       .description = "",
                       .count = 1,
                       .changed_at = test.start + left - HOUR,
                       .maximum = -1,
                       .wait = HOUR};
    ledger_contract rats = {.id = 9, .name = "Rats", .repeats = true, .flag_repeat_time = "RatWait"};
    write_flags_request update = {.server = "ace.test",
                                  .account = "a",
                                  .character_id = WREN,
                                  .character = "Wren",
                                  .flags = {&flag, 1},
                                  .listed = clock_now(),
                                  .server_clock = test.start - test.boot_start,
                                  .definitions = {&rats, 1}};
    require_ok(ledger_store_flags(&(ledger_writer){0}, &update, &why), why);
}

static void set_timer(const char *name, seconds wait) {
    failure why;
    require_ok(ledger_edit(&(ledger_writer){0},
                           command_of(add_timer, .name = name, .ready_at = test.start + wait, .server = ""),
                           &why),
               why);
}

static int64_t run_sql(const char *sql) {
    sqlite3 *db;
    sqlite3_stmt *query;
    sqlite3_open(database_path().text, &db);
    require(sqlite3_prepare_v2(db, sql, -1, &query, NULL) == SQLITE_OK);
    int64_t result = sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int64(query, 0) : 0;
    require(sqlite3_finalize(query) == SQLITE_OK);
    sqlite3_close(db);
    return result;
}

static void no_ledger_is_made_and_nothing_is_due(void **state) {
    (void)state;
    assert_string_equal(look_at(0), "");
    assert_true(test.next == NEVER);
    assert_int_not_equal(access(database_path().text, F_OK), 0);
}

static void a_wait_is_announced_once_though_its_time_wavers(void **state) {
    (void)state;
    hold(waiting(1, "Well", HOUR));
    assert_string_equal(look_at(0), "");
    assert_float_equal(test.next, HOUR, 0.1);
    assert_string_equal(look_at(HOUR - 1), "");
    assert_string_equal(look_at(HOUR + 0.5), "Well is ready|Wren, on ace.test");
    hold(waiting(1, "Well", HOUR + 2));
    assert_string_equal(look_at(HOUR + 3), "");
    hold(waiting(1, "Well", 2 * HOUR));
    assert_string_equal(look_at(2 * HOUR + 1), "Well is ready|Wren, on ace.test");
    assert_true(test.next == NEVER);
}

static void a_time_limit_is_warned_of_once_and_not_after_it(void **state) {
    (void)state;
    hold(waiting(1, "Well", HOUR), timed(2, "Letter", HOUR + 300), timed(3, "Parcel", 5 * HOUR));
    look_at(0);
    assert_float_equal(test.next, HOUR + 300 - NOTICE_LEAD, 0.1);
    assert_string_equal(look_at(test.next + 1), "Letter runs out in 15 min|Wren, on ace.test");
    assert_float_equal(test.next, HOUR, 0.1);
    assert_string_equal(look_at(HOUR + 1), "Well is ready|Wren, on ace.test");
    assert_string_equal(look_at(6 * HOUR), "");
}

static void what_falls_due_together_is_one_summary(void **state) {
    (void)state;
    hold(waiting(1, "A", 100), waiting(2, "B", 103), waiting(3, "C", 200), waiting(4, "D", 300),
         waiting(5, "E", 400), timed(6, "F", 50 * HOUR + 30));
    set_timer("Tea", 150);
    look_at(0);
    assert_float_equal(test.next, 103, 0.1);
    assert_string_equal(look_at(50 * HOUR),
                        "6 quests are ready, and 1 runs out soon|Wren: F (under a minute left)\n"
                        "Wren: A\nWren: B\nTea\nWren: C\nand 2 more");
    assert_string_equal(look_at(50 * HOUR + 1), "");
}

static void a_derived_wait_counts_only_if_it_was_learned_in_time(void **state) {
    (void)state;
    list_flag(-30);
    assert_string_equal(look_at(1), "");
    list_flag(100);
    assert_string_equal(look_at(101), "Rats is ready|Wren, on ace.test");
}

static void what_was_not_delivered_stays_owed(void **state) {
    (void)state;
    list_flag(100);
    test.refuses = true;
    look_at(101);
    test.refuses = false;
    run_sql("UPDATE flag_lists SET listed_at = listed_at + 200"); // the character has played since
    assert_string_equal(look_at(9 * HOUR), "Rats is ready|Wren, on ace.test");
    assert_string_equal(look_at(9 * HOUR), "");
}

static void a_short_timer_set_again_is_announced_again(void **state) {
    (void)state;
    set_timer("Tea", 100);
    assert_string_equal(look_at(101), "Tea is ready|Your timer has ended.");
    run_sql("UPDATE timers SET set_at = ready_at + 1, ready_at = ready_at + 3");
    assert_string_equal(look_at(104), "Tea is ready|Your timer has ended.");
}

// Makes the ledger as it would be had the wall clock been `step` behind when it was written.
static void step_clock(int step) {
    static const char *const columns[][2] = {{"characters", "booted_at"}, {"held_contracts", "repeats_at"},
                                             {"timers", "ready_at"},      {"timers", "set_at"},
                                             {"notices", "at"},           {"notified", "booted_at"},
                                             {"notified", "told_until"}};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        run_sql(path_format("UPDATE %s SET %s = %s - %d", columns[i][0], columns[i][1], columns[i][1], step)
                    .text);
}

static void setting_the_clock_repeats_nothing_and_loses_nothing(void **state) {
    static const int steps[] = {3 * HOUR, -3 * HOUR};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        set_up(state);
        hold(waiting(1, "Well", 100), waiting(2, "Rats", 200));
        set_timer("Tea", 100);
        run_sql("UPDATE timers SET boot_id = 'an earlier boot'");
        assert_contains(look_at(101), "2 quests are ready");
        step_clock(steps[i]);
        assert_string_equal(look_at(102), "");
        assert_string_equal(look_at(201), "Rats is ready|Wren, on ace.test");
        assert_string_equal(look_at(9 * HOUR), "");
    }
}

static void notifiers_take_turns(void **state) {
    (void)state;
    failure why;
    hold(waiting(1, "Well", 100));
    int lock = ledger_notices_lock(&why);
    assert_false(announcer_run(&(announcer){.deliver = show}, test.start + 101, &test.next, &why));
    assert_string_equal(why.text, "");
    assert_string_equal(test.shown, "");
    close(lock);
    assert_contains(look_at(101), "Well");
}

static void names_lose_what_is_not_text(void **state) {
    (void)state;
    hold(waiting(1, "a\nb\x1b\xff", 100));
    assert_string_equal(look_at(101), "a b?? is ready|Wren, on ace.test");
}

static void forgetting_a_character_leaves_no_notice(void **state) {
    (void)state;
    failure why;
    hold(waiting(1, "Well", 100));
    look_at(101);
    assert_int_equal(run_sql("SELECT count(*) FROM notices"), 1);
    require_ok(ledger_edit(&(ledger_writer){0},
                           command_of(forget_character, .server = "ace.test", .id = WREN), &why),
               why);
    assert_int_equal(run_sql("SELECT count(*) FROM notices"), 0);
}

#define ledger_test(name) cmocka_unit_test_setup(name, set_up)

int main(void) {
    const struct CMUnitTest tests[] = {
        ledger_test(no_ledger_is_made_and_nothing_is_due),
        ledger_test(a_wait_is_announced_once_though_its_time_wavers),
        ledger_test(a_time_limit_is_warned_of_once_and_not_after_it),
        ledger_test(what_falls_due_together_is_one_summary),
        ledger_test(a_derived_wait_counts_only_if_it_was_learned_in_time),
        ledger_test(what_was_not_delivered_stays_owed),
        ledger_test(a_short_timer_set_again_is_announced_again),
        ledger_test(setting_the_clock_repeats_nothing_and_loses_nothing),
        ledger_test(notifiers_take_turns),
        ledger_test(names_lose_what_is_not_text),
        ledger_test(forgetting_a_character_leaves_no_notice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
