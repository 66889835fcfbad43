#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/store/ledger.h"
#include "tests/support/support.h"

static arena memory;
static const dat_contract rats = {.id = 1,
                                  .name = "Rats",
                                  .progress = "%d/5",
                                  .npc_start = "Ilsa",
                                  .npc_end = "",
                                  .flag_timer = "",
                                  .flag_repeat_time = "Wait",
                                  .npc_start_pos.cell = 0xA9B40019};

static bool write_character(const char *server, uint32_t id, held_contract held, failure *why) {
    app_state *s = state_new();
    state_set(s, PART_connection,
              &(connection_state){.server = server, .character = id, .character_name = "Aria"});
    state_put(s, PART_contracts, &held);
    bool written = ledger_write(s, &(dat_contract_table){&rats, 1}, why);
    state_free(s);
    return written;
}

static file_path put_bytes(span contents) {
    file_path path = path_in_data("ledger/home-00000001.msgpack");
    require(file_replace(path.text, contents, NULL));
    return path;
}

static file_path put_file(const char *text) { return put_bytes((span){(const uint8_t *)text, strlen(text)}); }

static void version_1_opens_whole(void **state) {
    (void)state;
    scratch_home();
    buffer file = {0};
    require(file_read(test_data("ledger/version-1.msgpack").text, 4096, &file, NULL));
    put_bytes(buffer_span(&file));
    buffer_free(&file);

    ledger l = ledger_read(1800000000, &memory);
    static const char *const rows[][5] = {
        {"Contract 999", "Available", "None", "", ""},
        {"Cellar Rats", "Done (1h 2m 5s to Repeat)", "None", "42.1N, 33.6E", "Indoors"},
        {"Hot Bread", "3/5 Loaves", "1m 30s", "", ""},
        {"The Locket", "Done", "None", "", ""}};
    require(l.count == COUNT_OF(rows));
    for (size_t i = 0; i < l.count; i++) {
        const contract_row *c = &l.items[i].contract;
        const char *texts[] = {c->name.text, c->status.text, c->timed.text, c->contact_location.text,
                               c->quest_location.text};
        for (size_t k = 0; k < COUNT_OF(texts); k++) assert_string_equal(texts[k], rows[i][k]);
        assert_string_equal(l.items[i].server, "play.example.net");
        assert_string_equal(l.items[i].character, "Aria Vale");
    }
    ledger_advance(&l, 1800003726);
    assert_string_equal(l.items[0].contract.name.text, "Cellar Rats");
    assert_string_equal(l.items[0].contract.status.text, "Available");
}

static void deadlines_run_on_the_wall_clock_from_arrival(void **state) {
    (void)state;
    scratch_home();
    failure why;
    require_ok(
        write_character("a/../b", 1, (held_contract){1, 0, 3, 0, 7200, .arrived = clock_now() - 3600}, &why),
        why);
    require_ok(write_character("other", 1, (held_contract){1, 0, 3, 0, 922337203685.4775}, &why), why);
    ledger l = ledger_read(clock_wall() + 600, &memory);
    require(l.count == 2 && l.characters == 2);
    assert_string_equal(l.items[0].server, "a/../b");
    assert_float_equal(l.items[0].contract.wait, 3000, 60);
    assert_string_equal(l.items[1].contract.status.text, "Done");
    assert_int_equal(ledger_read_character("other", 1, 0, &memory).count, 1);
    assert_int_equal(ledger_read_character("other", 2, 0, &memory).characters, 0);
}

static void a_damaged_entry_is_set_aside_and_reported(void **state) {
    (void)state;
    // Empty, cut short, no version, contracts that are a number, and something else altogether.
    static const char *const damaged[] = {"", "\x82\xA7version\1", "\x80", "\x82\xA7version\1\251contracts\7",
                                          "{}"};
    for (size_t i = 0; i < 2 * COUNT_OF(damaged); i++) {
        scratch_home();
        file_path path = put_file(damaged[i / 2]);
        failure why;
        if (i % 2) assert_false(write_character("home", 1, (held_contract){1, 0, 2}, &why));
        ledger l = ledger_read(0, &memory);
        assert_contains(i % 2 ? why.text : l.problems, "is damaged");
        assert_int_equal(l.count, i % 2);
        assert_true(file_exists(path_format("%s.damaged", path.text).text));
    }
}

static void an_entry_from_a_later_version_is_left_alone(void **state) {
    (void)state;
    scratch_home();
    put_file("\x82\xA7version\2\251contracts\7");
    failure why;
    assert_false(write_character("home", 1, (held_contract){1, 0, 2}, &why));
    assert_contains(ledger_read(0, &memory).problems, "later version");
}

static void clients_writing_at_once_damage_nothing(void **state) {
    (void)state;
    scratch_home();
    for (uint32_t client = 0; client < 4; client++) {
        if (fork()) continue;
        bool ok = true;
        for (uint32_t stage = 1; stage <= 20; stage++)
            ok &= write_character("home", client / 2, (held_contract){1, 0, stage}, NULL);
        _exit(!ok);
    }
    for (int status; wait(&status) > 0;) assert_int_equal(status, 0);
    ledger l = ledger_read(0, &memory);
    assert_string_equal(l.problems, "");
    require(l.count == 2);
    assert_true(l.items[0].held.stage == 20 && l.items[1].held.stage == 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_opens_whole),
        cmocka_unit_test(deadlines_run_on_the_wall_clock_from_arrival),
        cmocka_unit_test(a_damaged_entry_is_set_aside_and_reported),
        cmocka_unit_test(an_entry_from_a_later_version_is_left_alone),
        cmocka_unit_test(clients_writing_at_once_damage_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
