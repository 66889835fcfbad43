// The quest log's filters and deadlines, and what the player types or imports into it.
#include "common/rules/duration.h"
#include "common/store/quest_names.h"
#include "ledger_fixture.h"

static arena memory;

static void store(const char *server, const char *account, uint32_t id, ledger_contract c) {
    c.name = "Rats";
    c.repeats = true;
    c.timed = true;
    write_ledger_request update = {
        .server = server, .account = account, .character_id = id, .character = "Aria", .contracts = {&c, 1}};
    require(ledger_store(&(ledger_writer){0}, &update, NULL));
}

static void edit(const message *command) {
    ledger_writer w = {0};
    require(ledger_edit(&w, command, NULL));
    assert_string_equal(w.refusal.text, "");
}

// In order of their ends: a wait that is over, a wait, a deadline, and a timer of no character.
static seconds fill(void) {
    scratch_home();
    store("home", "ann", 1, (ledger_contract){.id = 1, .stage = STAGE_DONE, .repeats_at = clock_now() - 1});
    store("home", "bob", 2,
          (ledger_contract){.id = 2, .stage = STAGE_DONE, .repeats_at = clock_now() + 1000});
    store("away", "ann", 1,
          (ledger_contract){.id = 2, .stage = STAGE_IN_PROGRESS, .done_at = clock_now() + 2000});
    edit(command_of(add_timer, .name = "Tea", .ready_at = clock_wall() + 3000));
    return clock_wall();
}

static void a_reader_filters_without_reading_again(void **state) {
    (void)state;
    static const struct {
        ledger_filter filter;
        size_t count;
    } rows[] = {{{0}, 4},
                {{.server = "home"}, 2},
                {{.account = "ANN"}, 2},
                {{.server = "home", .account = "ann"}, 1},
                {{.favourite = true}, 2},
                {{.held = true}, 3},
                {{.kinds = 1 << LEDGER_KIND_TIMER}, 1},
                {{.ready = true}, 1}};
    seconds now = fill();
    edit(command_of(set_favourite, .contract = 2, .favourite = true));
    ledger_reader *r = ledger_reader_new();
    ledger l;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        ledger_reader_set_filter(r, &rows[i].filter);
        assert_true(ledger_reader_refresh(r, now, &l));
        if (l.count != rows[i].count || l.everyone.count != 3) fail_test("row %zu has %zu", i, l.count);
    }
    assert_string_equal(ledger_row_id(&l.next, &memory), "home/00000002/contract:2");
    assert_int_equal(ledger_reader_loads(r), 3);

    edit(command_of(add_timer, .name = "Tea", .ready_at = now - 1));
    assert_true(ledger_reader_refresh(r, now, &l));
    require(l.count == 2);
    assert_string_equal(ledger_row_id(&l.items[1], &memory), "/00000000/timer:1");
    assert_int_equal(ledger_reader_loads(r), 3);
    ledger_reader_free(r);
}

static void deadlines_come_in_order_with_the_next_after_them(void **state) {
    (void)state;
    seconds now = fill();
    ledger_deadlines d = ledger_read_deadlines(now, now + 2500, &memory);
    require(d.count == 2);
    assert_true(!d.items[0].expires && d.items[1].expires);
    assert_string_equal(d.items[1].row.character->server, "away");
    assert_true(fabs(d.next - (now + 3000)) < 60);
    d = ledger_read_deadlines(0, NEVER, &memory);
    assert_true(d.count == 4 && d.next == NEVER);
}

static void durations_are_read_as_people_type_them(void **state) {
    (void)state;
    static const struct {
        const char *typed;
        seconds want; // 0 is a refusal
    } rows[] = {{"20h", 72000},
                {"1d2h30m", 95400},
                {" 1.5 Hours ", 5400},
                {"1h30", 5400},
                {"19:59:30", 71970},
                {"5d 23h 59m 50s", 518390},
                {"1 week, 2 days and 1 min", 777660},
                {"1mo", 2592000},
                {"", 0},
                {"20", 0},
                {"1:30", 0},
                {"1,5h", 0},
                {"1d 12", 0},
                {"5ms", 0},
                {"-1h", 0},
                {"0s", 0},
                {"1e3s", 0},
                {"3651d", 0},
                {"1:75:00", 0},
                {"1.2.3h", 0}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        seconds got;
        if (!duration_parse(rows[i].typed, &got, NULL)) got = 0;
        if (got != rows[i].want) fail_test("'%s' gave %g", rows[i].typed, got);
    }
}

static void names_are_read_from_a_file_as_it_may_be_saved(void **state) {
    (void)state;
    static const char *const files[] = {
        "QuestFlag,Server,Quest,Url,Hint\nbell,,\"Ring, twice\",https://a.example/b,x\nnameless,,,,y\n",
        "\uFEFFMy quests\r\n\r\nurl;quest;Quest Flag\r\nhttps://a.example/b; Ring, twice ;bell\r\n;;\r\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        quest_names_file file;
        failure why;
        require_ok(quest_names_read(scratch_file("quests.csv", files[i]).text, &file, &memory, &why), why);
        require(file.names.names.count == 1);
        assert_string_equal(file.names.names.items[0].flag, "bell");
        assert_string_equal(file.names.names.items[0].title, "Ring, twice");
        assert_string_equal(file.names.names.items[0].link, "https://a.example/b");
    }
}

static void a_link_that_is_not_http_is_left_out_and_refused_on_the_bus(void **state) {
    (void)state;
    scratch_home();
    quest_names_file file;
    file_path path = scratch_file("quests.csv", "QuestFlag,Quest,Url\na,A,file:///tmp/a\nb,B,http://b -x\n");
    require(quest_names_read(path.text, &file, &memory, NULL));
    EACH (const quest_name, name, file.names.names) assert_string_equal(name->link, "");
    assert_contains(file.summary, ": 2, the first in row 2.");
    ledger_writer w = {0};
    quest_name bad = {.flag = "a", .link = "javascript:1"};
    require(ledger_edit(&w, command_of(import_quest_names, .names = {&bad, 1}), NULL));
    assert_contains(w.refusal.text, "not an http");
    assert_int_equal(run_sql("SELECT * FROM flag_names"), 0);
}

static void a_file_that_cannot_be_imported_names_the_cause(void **state) {
    (void)state;
    buffer many = {0};
    buffer_add(&many, "QuestFlag,Quest\n", 16);
    for (int i = 0; i <= QUEST_NAMES_LIMIT; i++) buffer_add(&many, "a,b\n", 4);
    buffer_add_u8(&many, 0);
    const char *const rows[][2] = {{"Flag,Name\na,b\n", "no header"},
                                   {"QuestFlag,Quest\na,\"b\n", "row 2 has a quote"},
                                   {"QuestFlag,Quest\na,b,c\n", "row 2 has more cells"},
                                   {(const char *)many.data, "more than 20000"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        failure why;
        assert_false(quest_names_read(scratch_file("quests.csv", rows[i][0]).text, &(quest_names_file){0},
                                      &memory, &why));
        assert_contains(why.text, rows[i][1]);
    }
    buffer_free(&many);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_filters_without_reading_again),
        cmocka_unit_test(deadlines_come_in_order_with_the_next_after_them),
        cmocka_unit_test(durations_are_read_as_people_type_them),
        cmocka_unit_test(names_are_read_from_a_file_as_it_may_be_saved),
        cmocka_unit_test(a_link_that_is_not_http_is_left_out_and_refused_on_the_bus),
        cmocka_unit_test(a_file_that_cannot_be_imported_names_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
