#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "rig.h"
#include "statesvc/journal/journal.h"

enum { NETD = 77, CLIENT = 88 };

static file_path folder;
static journal j;
static uint64_t serial;

static void open_with(apply_function *apply) {
    failure why;
    require_ok(journal_open(&j, folder.text, apply, &why), why);
}

static void record(uint64_t sender, const message *entry) {
    message stamped = *entry;
    stamped.at = 1000;
    stamped.sender = sender;
    stamped.serial = ++serial;
    journal_apply(&j, &stamped);
    require(journal_commit(&j, NULL));
}

static void chat(const char *text) { record(NETD, event_of(system_chat, .text = text)); }

static int set_up(void **state) {
    (void)state;
    folder = scratch_home();
    open_with(machine_apply);
    login_command login = *login_to_fixture()->login;
    login.server = "home";
    record(CLIENT, &(message){.type = COMMAND_login, .body = &login});
    record(NETD, event_of(connecting, .address = "", .account = ""));
    record(NETD, event_of(enter_sent, .id = ARIA, .account = ""));
    record(NETD, event_of(object_created, .id = ARIA, .name = "Aria"));
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    journal_close(&j);
    return 0;
}

static uint64_t last_request_id(void) {
    message m = {0};
    arena memory = {0};
    for (reader in = reader_of(j.machine->requests.data, j.machine->requests.size); reader_left(&in);)
        require(message_unpack(&in, &m, &memory, NULL));
    arena_free(&memory);
    return m.serial;
}

static void assert_recovers_unchanged(void) {
    arena memory = {0};
    snapshot_event snapshot = state_snapshot(j.machine->state, &memory);
    void *before = record_clone(snapshot_event_schema(), &snapshot);
    uint64_t request_id = last_request_id(), netd_position = j.netd_position;
    journal_close(&j);
    open_with(machine_apply);
    snapshot = state_snapshot(j.machine->state, &memory);
    assert_true(record_equal(snapshot_event_schema(), before, &snapshot));
    assert_true(request_id && last_request_id() == request_id);
    assert_true(j.netd_epoch == NETD && j.netd_position == netd_position);
    free(before);
    arena_free(&memory);
}

static void recovery_repeats_state_request_ids_and_replies_without_the_password(void **state) {
    (void)state;
    record(CLIENT, command_of(use, .id = 5));
    for (int round = 0; round < 2; round++) { // from entries, then from the checkpoint that recovery wrote
        buffer file = {0};
        require(file_read(j.path.text, 1 << 20, &file, NULL));
        assert_null(memmem(file.data, file.size, "hunter2", 7));
        buffer_free(&file);
        assert_recovers_unchanged();
        const call_result *again = senders_repeat(&j.senders, &(message){.sender = CLIENT, .serial = serial});
        require(again && again->refused == REFUSAL_NOT_FOUND);
        assert_null(senders_repeat(&j.senders, &(message){.sender = CLIENT, .serial = serial + 1}));
    }
}

static void the_journal_stays_bounded(void **state) {
    (void)state;
    static char line[100000];
    memset(line, 'x', sizeof line - 1);
    for (int i = 0; i < 150; i++) chat(line);
    assert_in_range(lseek(j.fd, 0, SEEK_END), 1, 5 << 20);
    assert_recovers_unchanged();
}

static void a_torn_last_entry_is_dropped(void **state) {
    (void)state;
    chat("whole");
    chat("torn");
    require(ftruncate(j.fd, lseek(j.fd, 0, SEEK_END) - 2) == 0);
    journal_close(&j);
    open_with(machine_apply);
    assert_true(j.machine->state->chat.count == 1 && j.netd_position == serial - 1);
    chat("next");
    assert_recovers_unchanged();
}

static void a_damaged_journal_is_set_aside_and_request_ids_still_rise(void **state) {
    (void)state;
    uint64_t position = j.machine->position;
    require(ftruncate(j.fd, 9) == 0);
    journal_close(&j);
    open_with(machine_apply);
    assert_true(file_exists(path_format("%s.damaged", j.path.text).text));
    assert_true(j.machine->state->connection->phase == PHASE_LOGIN && j.machine->position > position);
}

static void apply_but_crash_on_poison(machine *m, const message *entry) {
    if (entry->type == EVENT_system_chat && strcmp(entry->system_chat->text, "poison") == 0) abort();
    machine_apply(m, entry);
}

static void an_entry_that_crashes_twice_is_set_aside_and_reported(void **state) {
    (void)state;
    chat("before");
    journal_close(&j);
    for (int crash = 0; crash < 2; crash++) {
        if (!fork()) {
            open_with(apply_but_crash_on_poison);
            if (crash == 0) chat("poison");
            _exit(0);
        }
        int status;
        wait(&status);
        require(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    }
    open_with(apply_but_crash_on_poison);
    const app_state *s = j.machine->state;
    require(s->chat.count == 1 && s->toasts.count == 1);
    assert_contains(s->toasts.rows[0]->text, "system_chat crashed statesvc twice");
    assert_true(file_exists(path_in_state("set-aside/default-system_chat.jsonl").text));
    assert_int_equal(j.netd_position, serial + 1); // so netd is not asked for it again
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(recovery_repeats_state_request_ids_and_replies_without_the_password,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_journal_stays_bounded, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_torn_last_entry_is_dropped, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_damaged_journal_is_set_aside_and_request_ids_still_rise, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(an_entry_that_crashes_twice_is_set_aside_and_reported, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
