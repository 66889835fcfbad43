// record, inject, watch and send, and the recordings that come with Arwic.
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/base/files.h"
#include "tests/e2e/compare.h"
#include "tests/e2e/harness.h"

static const char *shipped(const char *name) {
    return textf("%s/%s.jsonl", test_data("recordings").text, name);
}

static void a_wrong_line_stops_the_whole_file(void **state) {
    (void)state;
    play_offline();
    file_path file =
        scratch_file("bad.jsonl", "{\"type\": \"contract_update\", \"id\": 1}\n"
                                  "{\"type\": \"contract_update\", \"id\": 2, \"stage\": \"done\"}\n");
    arwic_fails(1, "bad.jsonl: line 2: stage:", "inject", file.text);
    assert_int_equal(latest_state()->contracts.count, 0);
}

static void countdowns_read_as_they_did(void **state) {
    (void)state;
    file_path file = scratch_file(
        "old.jsonl",
        "{\"type\": \"recording\", \"portal_iteration\": 123456}\n"
        "{\"type\": \"snapshot\", \"at\": 5000, \"connection\": {\"phase\": \"world\"}, "
        "\"contracts\": [{\"id\": 1, \"stage\": 3, \"repeats_in\": 9000, \"arrived\": 4000}]}\n"
        "{\"type\": \"contract_update\", \"at\": 5600, \"id\": 2, \"stage\": 3, \"repeats_in\": 9000}\n"
        "{\"type\": \"tick\", \"at\": 6000}\n");
    play_offline();
    seconds before = clock_now();
    outcome injected = arwic_try("inject", file.text);
    assert_int_equal(injected.status, 0);
    assert_contains(injected.err, "other game data");
    const held_contract **rows = latest_state()->contracts.rows;
    assert_true(rows[0]->arrived + 2000 >= before && rows[0]->arrived + 2000 <= clock_now());
    assert_true(fabs(rows[1]->arrived - rows[0]->arrived - 1600) < 1e-3);

    before = clock_now();
    arwic("inject", file.text, "--speed", "2000");
    assert_true(clock_now() - before >= 0.5);
    rows = latest_state()->contracts.rows;
    assert_true(rows[0]->arrived + 2000 >= before && rows[0]->arrived + 2000 <= clock_now());
    assert_true(fabs(rows[1]->arrived - rows[0]->arrived - 1600) < 1e-3);
}

static void each_shipped_recording_reaches_its_state(void **state) {
    (void)state;
    static const char *const refusals[] = {"creation-declined", "name-in-use",   "name-banned",
                                           "creation-corrupt",  "database-down", "admin-denied"};
    play_offline();
    process watcher = arwic_start("watch", "creation_failed");
    await_text(watcher.err_path, "Watching");
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        arwic("inject", shipped(refusals[i]));
        const app_state *s = latest_state();
        assert_true(s->connection->phase == PHASE_CREATE && s->connection->pending == PENDING_NONE);
        assert_int_equal(s->dialog->kind, i ? DIALOG_MESSAGE : DIALOG_NONE);
        await_text(watcher.out_path, textf("\"code\":%zu", i + 2));
    }
    assert_null(strstr(interrupt(watcher, SIGINT).out, "character_list"));
    arwic("inject", shipped("full-tracker"));
    assert_int_equal(json_array_size(arwic_json("contracts", "--json")), 100);
    arwic("inject", shipped("booted"));
    arwic_fails(1, "maintenance", "wait", "world");
}

static void a_made_up_roster_cannot_delete_a_real_character(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Wren");
    arwic("logoff");
    uint32_t id = latest_state()->roster->characters.items[0].id;
    const char *lines =
        textf("{\"type\": \"snapshot\", \"connection\": {\"phase\": \"select\", \"live\": true}}\n"
              "{\"type\": \"character_list\", \"characters\": [{\"id\": %u, \"name\": \"Junk\"}]}\n"
              "{\"type\": \"delete_character\", \"name\": \"Junk\", \"confirmed\": true}\n"
              "{\"type\": \"delete_sent\", \"id\": %u}\n{\"type\": \"delete_accepted\"}\n"
              "{\"type\": \"character_list\", \"characters\": [{\"id\": %u, \"name\": \"Junk\"}]}\n",
              id, id, id);
    arwic("inject", scratch_file("roster.jsonl", lines).text, "--into-live");
    arwic_fails(1, "njected", "delete", "Junk", "--yes");
    arwic("stop");
    play_practice();
    assert_false(json_is_true(json_at(arwic_json("characters", "--json"), "0.deleting")));
}

static void a_recording_begun_midway_gives_the_same_state_across_a_restart(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Wren");
    arwic("use", "Warden Maren");
    process recorder = arwic_start("record", in_home("quest.jsonl"));
    await_text(recorder.err_path, "Recording");
    arwic("answer", "yes");
    arwic("restart", "statesvc");
    arwic("use", "Village Well");
    json_t *live = arwic_json("state");
    assert_int_equal(interrupt(recorder, SIGINT).status, 0);

    setenv("ARWIC_INSTANCE", "copy", 1);
    play_offline();
    arwic("inject", in_home("quest.jsonl"));
    assert_same_state(live, arwic_json("state"), WORDS("setup", "connection.live"));
}

static void a_live_connection_takes_nothing_unless_asked(void **state) {
    (void)state;
    play_practice();
    create_and_enter("Wren");
    file_path line = scratch_file("line.jsonl", "{\"type\": \"contract_update\", \"id\": 1}\n");
    arwic_fails(1, "--into-live", "inject", line.text);
    arwic_fails(1, "--into-live", "replay", test_data("ace/01_play.pcap").text);
    assert_false(latest_state()->connection->tainted);
    assert_int_equal(latest_state()->contracts.count, 0);
    arwic("replay", test_data("ace/01_play.pcap").text, "--until", "5", "--into-live");
    assert_true(latest_state()->connection->tainted);
}

static unsigned mode_of(const char *path) {
    struct stat info;
    require(stat(path, &info) == 0);
    return info.st_mode & 0777;
}

static void record_briefly(process recorder) {
    await_text(recorder.err_path, "Recording");
    assert_int_equal(interrupt(recorder, SIGINT).status, 0);
}

static void a_recording_is_private_and_replaces_nothing_unless_forced(void **state) {
    (void)state;
    umask(0);
    const char *fresh = in_home("fresh.jsonl");
    file_path old = scratch_file("old.jsonl", "precious");
    require(chmod(old.text, 0644) == 0);
    arwic_fails(1, "not running", "record", fresh);
    arwic_fails(1, "not running", "record", old.text, "--force");
    assert_false(file_exists(fresh));

    play_offline();
    arwic_fails(1, "--force", "record", old.text);
    outcome full = finish(start_program(
        WORDS("sh", "-c", "trap '' XFSZ; ulimit -f 1; \"$0\" record \"$1\" --force || \"$0\" record \"$2\"",
              arwic_path(), old.text, fresh),
        NULL));
    assert_contains(full.err, "File too large");
    assert_false(file_exists(fresh));
    assert_string_equal(contents_of(old.text), "precious");

    record_briefly(arwic_start("record", fresh));
    record_briefly(arwic_start("record", old.text, "--force"));
    assert_int_equal(mode_of(fresh), 0600);
    assert_int_equal(mode_of(old.text), 0600);
    assert_contains(contents_of(old.text), "\"snapshot\"");
    umask(022);
}

static void a_recording_by_the_first_release_opens_whole(void **state) {
    (void)state;
    play_offline();
    arwic("inject", test_data("releases/0.1.0/quest.jsonl").text);
    assert_string_equal(text_at(arwic_json("status", "--json"), "character"), "Wren");
    assert_string_equal(text_at(arwic_json("contracts", "--json"), "0.status"), "1/3 Buckets drawn");
    assert_contains(arwic("chat"), "You say, \"Good morning\"");
    assert_contains(arwic("nearby"), "Village Well");
}

static void no_control_character_reaches_a_terminal(void **state) {
    (void)state;
    static const char *const controls[] = {"\x7F",         "\x1B",         "\xC2\x9B",
                                           "\xE2\x80\xAE", "\xE2\x81\xA6", "\xE2\x80\x8F"};
    static const char text[] = "\"a\\u007f\\u001b\\u009b\\u202e\\u2066\\u200fz\"";
    play_offline();
    process watcher = arwic_start("watch");
    await_text(watcher.err_path, "Watching");
    inject_lines(
        textf("{\"type\": \"tell\", \"speaker\": %s, \"text\": %s}\n"
              "{\"type\": \"server_name\", \"name\": %s}\n"
              "{\"type\": \"object_created\", \"id\": 9, \"name\": %s, \"place\": {\"cell\": 65537}}\n"
              "{\"type\": \"system_chat\", \"text\": \"only\\u007f\"}\n",
              text, text, text, text));
    const char *const outputs[] = {
        interrupt(watcher, SIGINT).out,
        arwic("state"),
        arwic("chat"),
        arwic("chat", "--json"),
        arwic("nearby"),
        arwic("nearby", "--json"),
        arwic("status"),
        arwic("status", "--json"),
        arwic_try("inject", scratch_file("key.jsonl", textf("{\"type\": %s}", text)).text).err,
        arwic_try("decode", "a\x7F\x1B\xC2\x9Bz").err};
    assert_contains(outputs[0], "only\\u007F");
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        for (size_t c = 0; c < COUNT_OF(controls); c++)
            if (strstr(outputs[i], controls[c])) fail_test("output %zu holds control %zu", i, c);
}

typedef struct {
    uint32_t next;
    bool out_of_order;
} counter;

static void count_in_order(void *user, const message *m) {
    counter *c = user;
    if (m->type != EVENT_contract_update) return;
    if (m->contract_update->stage != c->next) c->out_of_order = true;
    c->next++;
}

static long peak_megabytes(pid_t pid) {
    const char *line = strstr(contents_of(textf("/proc/%d/status", pid)), "VmHWM:");
    require(line);
    return strtol(line + strlen("VmHWM:"), NULL, 10) / 1024;
}

static void a_million_events_arrive_in_order_past_a_pause_in_bounded_memory(void **state) {
    (void)state;
    enum { EVENTS = 1000000, PAUSE_MS = 2000, MEMORY_LIMIT_MB = 64 };
    FILE *file = fopen(in_home("million.jsonl"), "we");
    for (int i = 1; i <= EVENTS; i++)
        fprintf(file, "{\"type\":\"contract_update\",\"id\":1,\"stage\":%d}\n", i);
    fclose(file);
    // Without this, the peak would mostly be the sanitizer's own memory.
    setenv("ASAN_OPTIONS", "quarantine_size_mb=1:malloc_context_size=0", 1);
    play_offline();
    pid_t statesvc = pid_of("statesvc");
    counter seen = {.next = 1};
    failure why;
    bus_client *bus =
        bus_open(&(bus_client_desc){.user = &seen, .on_message = count_in_order, .lossless = true}, &why);
    require_ok(bus && bus_sync(bus, clock_now() + WAIT_TIMEOUT, &why), why);
    process injector = arwic_start("inject", in_home("million.jsonl"));
    unsetenv("ASAN_OPTIONS");

    seconds deadline = clock_now() + 4 * WAIT_TIMEOUT;
    while (seen.next < EVENTS / 2) require(bus_wait(bus, deadline));
    send_signal(statesvc, SIGSTOP);
    poll(NULL, 0, PAUSE_MS);
    assert_in_range(peak_megabytes(injector.pid), 0, MEMORY_LIMIT_MB);
    send_signal(statesvc, SIGCONT);
    while (seen.next <= EVENTS && !seen.out_of_order) require(bus_wait(bus, deadline));
    bus_close(bus);
    output_of(injector);
    assert_false(seen.out_of_order);
    assert_int_equal(latest_state()->contracts.rows[0]->stage, EVENTS);
    assert_in_range(peak_megabytes(statesvc), 0, MEMORY_LIMIT_MB);
}

static void assert_two_games_are_back(void) {
    const app_state *shown = latest_state();
    const app_state *first = bus_session_state(test_bus(), 7);
    require(first && shown->relay->clients.count == 2);
    assert_true(first->contracts.count == 2 && first->contracts.rows[1]->stage == 6);
    assert_true(shown->connection->session == 9 && shown->contracts.count == 1);
}

static void relayed_sessions_are_recorded_and_reported(void **state) {
    (void)state;
    play_offline();
    inject_lines("{\"type\": \"contract_update\", \"session\": 7, \"id\": 1, \"stage\": 2}\n"
                 "{\"type\": \"contract_update\", \"session\": 9, \"id\": 3, \"stage\": 2}\n");
    send_command(command_of(select_session, .id = 9));
    process recording = arwic_start("record", in_home("games.jsonl"));
    await_text(recording.err_path, "Recording");
    inject_lines("{\"type\": \"contract_update\", \"session\": 7, \"id\": 2, \"stage\": 6}\n");
    assert_int_equal(interrupt(recording, SIGINT).status, 0);
    arwic("report", in_home("report.jsonl"));

    const char *files[] = {in_home("games.jsonl"), in_home("report.jsonl")};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        inject_lines("{\"type\": \"snapshot\"}\n");
        assert_int_equal(latest_state()->relay->clients.count, 0);
        arwic("inject", files[i]);
        assert_two_games_are_back();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(a_wrong_line_stops_the_whole_file),
        e2e_test(countdowns_read_as_they_did),
        e2e_test(each_shipped_recording_reaches_its_state),
        e2e_test(a_made_up_roster_cannot_delete_a_real_character),
        e2e_test(a_recording_begun_midway_gives_the_same_state_across_a_restart),
        e2e_test(a_live_connection_takes_nothing_unless_asked),
        e2e_test(a_recording_is_private_and_replaces_nothing_unless_forced),
        e2e_test(a_recording_by_the_first_release_opens_whole),
        e2e_test(relayed_sessions_are_recorded_and_reported),
        e2e_test(no_control_character_reaches_a_terminal),
        e2e_test(a_million_events_arrive_in_order_past_a_pause_in_bounded_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
