// What comes back after statesvc is killed.
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/store/journal_file.h"
#include "simulation.h"

static void chat(const char *text) { sim_event(event_of(system_chat, .text = text)); }

static int set_up(void **state) {
    sim_set_up(state);
    sim_log_in("home", sim.data.text);
    sim_enter(ARIA);
    return 0;
}

static uint64_t last_request_id(void) {
    message m = {0};
    const buffer *requests = &sim.core.machine->requests;
    for (reader in = reader_of(requests->data, requests->size); reader_left(&in);)
        require(message_unpack(&in, &m, &sim.memory, NULL));
    return m.serial;
}

static void assert_recovers_unchanged(void) {
    snapshot_event snapshot = state_snapshot(SIM_STATE, &sim.memory);
    void *before = record_clone(snapshot_event_schema(), &snapshot);
    uint64_t request_id = last_request_id();
    sim_kill();
    core_open(&sim.core, sim.folder.text);
    snapshot = state_snapshot(SIM_STATE, &sim.memory);
    assert_true(record_equal(snapshot_event_schema(), before, &snapshot));
    assert_true(request_id && last_request_id() == request_id);
    assert_true(sim.core.journal.netd.epoch == NETD_EPOCH &&
                sim.core.journal.netd.position == sim.events.count);
    free(before);
}

static void force_checkpoint(void) {
    sim.core.journal.limit = 0;
    chat("checkpoint");
}

static void recovery_repeats_state_request_ids_and_replies_without_the_password(void **state) {
    (void)state;
    sim_command(command_of(use, .id = 5));
    for (int round = 0; round < 2; round++) { // from records, then from a checkpoint
        buffer file = {0};
        require(file_read(journal_file_path(sim.folder.text).text, 1 << 20, &file, NULL));
        assert_null(memmem(file.data, file.size, "hunter2", 7));
        buffer_free(&file);
        assert_recovers_unchanged();
        const senders *known = &sim.core.journal.senders;
        const call_result *again =
            senders_repeat(known, &(message){.sender = CLIENT_ID, .serial = sim.client_serial});
        require(again && again->refused == REFUSAL_NOT_FOUND);
        assert_null(senders_repeat(known, &(message){.sender = CLIENT_ID, .serial = sim.client_serial + 1}));
        force_checkpoint();
    }
}

static void the_journal_stays_bounded(void **state) {
    (void)state;
    static char line[100000];
    memset(line, 'x', sizeof line - 1);
    for (int i = 0; i < 150; i++) chat(line);
    assert_in_range(lseek(sim.core.journal.fd, 0, SEEK_END), 1, 5 << 20);
    assert_recovers_unchanged();
}

static void a_torn_last_record_is_dropped(void **state) {
    (void)state;
    chat("whole");
    chat("torn");
    require(ftruncate(sim.core.journal.fd, lseek(sim.core.journal.fd, 0, SEEK_END) - 2) == 0);
    sim_kill();
    core_open(&sim.core, sim.folder.text);
    assert_true(SIM_STATE->chat.count == 1 && sim.core.journal.netd.position == sim.events.count - 1);
    sim.confirmed--;
    chat("next");
    assert_recovers_unchanged();
}

static void a_damaged_journal_is_set_aside_and_request_ids_still_rise(void **state) {
    (void)state;
    uint64_t request_id = last_request_id();
    require(ftruncate(sim.core.journal.fd, 9) == 0);
    sim_kill();
    sim.now += 0.001;
    core_open(&sim.core, sim.folder.text);
    assert_true(file_exists(path_format("%s.damaged", journal_file_path(sim.folder.text).text).text));
    assert_true(SIM_STATE->connection->phase == PHASE_LOGIN && sim.core.machine->request_serial > request_id);
}

static void crash_on_chat(machine *m, const message *entry) {
    (void)m;
    if (entry->type == EVENT_system_chat) abort();
}

static void an_entry_that_crashes_twice_is_set_aside_and_reported(void **state) {
    (void)state;
    chat("before");
    sim_kill();
    for (int crash = 0; crash < 2; crash++) {
        if (!fork()) {
            signal(SIGABRT, SIG_DFL);
            core_open(&sim.core, sim.folder.text);
            sim.core.machine->owners = (const owner *const[]){&(owner){.apply = crash_on_chat}, NULL};
            chat("poison");
            _exit(0);
        }
        int status;
        wait(&status);
        require(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    }
    file_path earlier = path_in_state("set-aside/default-system_chat.jsonl");
    require(file_replace_text_if_different(earlier.text, "earlier", NULL));
    sim_start();
    chat("poison");
    require(SIM_STATE->chat.count == 1 && SIM_STATE->toasts.count == 1);
    assert_contains(sim_last_toast(), "system_chat crashed statesvc twice");
    assert_true(file_exists(path_in_state("set-aside/default-system_chat-2.jsonl").text));
    assert_true(file_holds_text(earlier.text, "earlier"));
    assert_int_equal(sim.confirmed, sim.events.count); // so netd is not asked for it again
}

static void losing_the_game_data_ends_the_session_and_leaves_the_ledger_whole(void **state) {
    (void)state;
    sim_event(event_of(contract_update, .id = 1, .stage = 2));
    force_checkpoint();
    const char *ledger = sim_ledger_text();
    uint32_t generation = SIM_STATE->connection->generation;
    require(unlink(sim.data.text) == 0);
    sim_restart();

    const connection_state *c = SIM_STATE->connection;
    assert_true(c->phase == PHASE_LOGIN && !c->live && c->generation == generation + 1);
    assert_contains(c->error, "The game data is gone");
    assert_contains(c->error, sim.data.text);
    assert_contains(ledger, "Water for the Garden");
    assert_string_equal(sim_ledger_text(), ledger);
}

static void a_refused_login_stays_refused(void **state) {
    (void)state;
    file_path late = path_format("%s/late", sim.folder.text);
    sim_command(command_of(logout, 0));
    assert_int_equal(
        sim_command(command_of(login, .address = "other", .account = "ann", .dat_dir = late.text)),
        REFUSAL_NO_DATA);
    sim_log_in("home", sim.data.text);
    sim_enter(ARIA);
    require(symlink(sim.data.text, late.text) == 0);
    assert_recovers_unchanged();
    assert_string_equal(SIM_STATE->connection->server, "home");
}

static void nothing_is_confirmed_while_the_journal_cannot_be_written(void **state) {
    (void)state;
    sim_event(event_of(contract_update, .id = 1, .stage = 2));
    uint64_t confirmed = sim.confirmed;
    sim_fill_disk(true);
    sim_event(event_of(contract_update, .id = 1, .stage = 5));
    sim_event(event_of(contract_update, .id = 1, .stage = 6));
    assert_int_equal(sim.confirmed, confirmed);
    assert_contains(SIM_STATE->storage->problem, "keeps trying");
    assert_true(core_deadline(&sim.core) >= sim.now + 0.5); // it does not spin

    sim_kill();
    sim_fill_disk(false);
    sim_start();
    assert_int_equal(SIM_STATE->contracts.rows[0]->stage, 6);
    assert_contains(sim_ledger_text(), "2/3");
    assert_string_equal(SIM_STATE->storage->problem, "");
}

#define journal_test(test) cmocka_unit_test_setup_teardown(test, set_up, sim_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        journal_test(recovery_repeats_state_request_ids_and_replies_without_the_password),
        journal_test(the_journal_stays_bounded),
        journal_test(a_torn_last_record_is_dropped),
        journal_test(a_damaged_journal_is_set_aside_and_request_ids_still_rise),
        journal_test(an_entry_that_crashes_twice_is_set_aside_and_reported),
        journal_test(losing_the_game_data_ends_the_session_and_leaves_the_ledger_whole),
        journal_test(a_refused_login_stays_refused),
        journal_test(nothing_is_confirmed_while_the_journal_cannot_be_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
