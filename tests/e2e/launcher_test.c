// Starting, supervising and stopping an instance with no window.
#include <glob.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/waker.h"
#include "tests/e2e/harness.h"

static const char PASSWORD[] = "correct-horse-7391";

static size_t count_files(const char *pattern) {
    glob_t found;
    glob(in_home(pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static process play_in_foreground(void) {
    process launcher = arwic_start("play", "--practice", "--headless");
    eventually(arwic_try("wait", "select").status == 0);
    return launcher;
}

static void ctrl_c_leaves_no_process_and_no_runtime_file(void **state) {
    (void)state;
    process launcher = play_in_foreground();
    arwic_fails(1, "already running", "play", "--practice", "--headless");
    assert_int_equal(arwic_try("create", scratch_file("taken.json", "{\"name\": \"Taken\"}").text).status, 1);
    create_and_enter("Wren");
    await_text(launcher.out_path, "character_created: Wren");
    outcome ended = interrupt(launcher, SIGINT);
    assert_int_equal(ended.status, 0);
    assert_contains(ended.out, "creation_failed: Taken");
    assert_int_equal(processes_left(), 0);
    assert_int_equal(count_files("run/arwic/default/*"), 0);
}

static void a_killed_launcher_leaves_no_orphan_and_nothing_in_the_way(void **state) {
    (void)state;
    process launcher = play_in_foreground();
    create_and_enter("Wren");
    send_signal((pid_t)number_at(arwic_json("status", "--json"), "launcher_pid"), SIGKILL);
    assert_contains(finish(launcher).err, "the launcher died");
    eventually(processes_left() == 0);
    assert_int_not_equal(count_files("run/arwic/default/statesvc.journal"), 0);
    arwic_fails(1, "not running", "status");
    remove(in_home("run/arwic/default/netd.pub"));
    require(file_make_folders(in_home("run/arwic/default/netd.pub/junk"), NULL));
    play_offline();
    assert_int_equal(latest_state()->connection->phase, PHASE_LOGIN);
    assert_int_equal(latest_state()->objects.count, 0);
}

static void killing_the_foreground_command_stops_the_instance(void **state) {
    (void)state;
    process foreground = play_in_foreground();
    create_and_enter("Wren");
    interrupt(foreground, SIGKILL);
    play_offline();
    assert_int_equal(latest_state()->objects.count, 0);
    arwic("stop");
    eventually(processes_left() == 0);
}

static void detaching_lets_go_of_the_callers_pipes_and_stop_ends_all(void **state) {
    (void)state;
    output_of(start_program(
        WORDS("sh", "-c", "\"$0\" play --offline --headless --detach 2>&1 7>&1 | cat", arwic_path()), NULL));
    json_t *status = arwic_json("status", "--json");
    assert_true(number_at(status, "pids.netd") > 0 && number_at(status, "pids.statesvc") > 0);
    assert_true(json_is_null(json_at(status, "pids.uiproc")));
    arwic_fails(1, "gave up after 0.2 s", "wait", "world", "--timeout", "0.2");
    send_signal((pid_t)number_at(status, "launcher_pid"), SIGSTOP);
    arwic("stop");
    assert_int_equal(processes_left(), 0);
}

static void stop_ends_programs_that_have_no_launcher(void **state) {
    (void)state;
    process netd = start_program(WORDS(textf("%s", path_of_program("netd").text)), NULL),
            statesvc = start_program(WORDS(textf("%s", path_of_program("statesvc").text)), NULL);
    eventually(bus_is_running() && pid_of("netd"));
    arwic("stop");
    assert_true(finish(netd).status == 0 && finish(statesvc).status == 0);
}

static void closed_streams_and_pipes_hold_nothing_up(void **state) {
    (void)state;
    output_of(start_program(
        WORDS("sh", "-c", "\"$0\" play --offline --headless --detach <&- >&- 2>&-", arwic_path()), NULL));
    expect_failure(start_program(WORDS("sh", "-c", "\"$0\" status >&-", arwic_path()), NULL), 1,
                   "cannot write");
    output_of(start_program(WORDS("sh", "-c", "\"$0\" watch | true", arwic_path()), NULL));
}

static void instances_run_side_by_side(void **state) {
    (void)state;
    play_practice();
    setenv("ARWIC_INSTANCE", "second", 1);
    play_practice();
    create_and_enter("Wren");
    assert_string_equal(arwic("characters", "--json", "--instance", "default"), "[]\n");
    arwic("stop", "--instance", "default");
    assert_contains(arwic("say", "Still here"), "Still here");
}

static void a_dead_netd_leads_to_the_login_screen_with_the_reason(void **state) {
    (void)state;
    play_practice();
    send_signal(pid_of("netd"), SIGKILL);
    await_state(s->connection->phase == PHASE_LOGIN);
    assert_contains(text_at(arwic_json("status", "--json"), "error"), "netd");
    arwic("login", "--practice", "--account", "another");
    arwic("restart", "netd");
    arwic_fails(1, "netd", "wait", "select");
    arwic("login", "--practice", "--account", "third");
}

static void kills_are_no_crash_loop_but_crashes_are(void **state) {
    (void)state;
    process launcher = play_in_foreground();
    for (int i = 0; i < 6; i++) {
        end_program("statesvc", i % 2 ? SIGKILL : SIGTERM);
    }
    assert_string_equal(text_at(arwic_json("status", "--json"), "phase"), "select");
    for (int i = 0; i < 5; i++) end_program("statesvc", SIGABRT);
    outcome ended = finish(launcher);
    assert_int_equal(ended.status, 1);
    assert_contains(ended.err, "launcher: statesvc died: Aborted");
    assert_contains(ended.err, "statesvc keeps failing");
    assert_int_equal(processes_left(), 0);
}

static void a_wrong_password_fails_wait_and_a_foreground_play(void **state) {
    (void)state;
    const char *address = start_realm(NULL);
    play_server(address, "ann", PASSWORD);
    arwic("wait", "select");
    arwic("stop");
    play_server(address, "ann", "wrong");
    arwic_fails(1, "password", "wait", "select");
    arwic("stop");

    const char *const *play = WORDS(arwic_path(), "play", "--server", address, "--account", "ann",
                                    "--headless", "--dat-dir", textf("%s", path_of_sample_data().text));
    expect_failure(start_program(play, NULL), 1, "set ARWIC_PASSWORD");
    setenv("ARWIC_PASSWORD", "wrong", 1);
    expect_failure(start_program(play, NULL), 1, "password");
    assert_int_equal(processes_left(), 1); // the realm
    arwic_fails(1, "password", "wait", "select", "--timeout", "0.01");
}

static const char *read_terminal(int terminal) {
    char shown[256] = "";
    require(waker_wait_for(terminal, clock_now() + WAIT_TIMEOUT));
    return textf("%s", read(terminal, shown, sizeof shown - 1) > 0 ? shown : "");
}

static void the_prompt_takes_the_password_without_showing_it(void **state) {
    (void)state;
    const char *address = start_realm(NULL);
    play_server(address, "ann", PASSWORD);
    arwic("wait", "select");
    arwic("send", "logout");
    const char *const *login = WORDS(arwic_path(), "login", "--server", address, "--account", "ann");
    int terminal;
    pid_t pid = forkpty(&terminal, NULL, NULL, NULL);
    if (pid == 0) _exit(execv(login[0], (char *const *)login));
    assert_string_equal(read_terminal(terminal), "Password for ann: ");
    dprintf(terminal, "%s\n", PASSWORD);
    assert_string_equal(read_terminal(terminal), "\r\n");
    await_exit(pid);
    close(terminal);
    assert_int_equal(latest_state()->connection->phase, PHASE_SELECT);
}

static void missing_or_damaged_game_data_is_named(void **state) {
    (void)state;
    arwic_fails(1, ".wine", "play", "--server", "127.0.0.1:1", "--account", "ann", "--headless");
    arwic_fails(1, "/nowhere", "play", "--practice", "--headless", "--dat-dir", in_home("nowhere"));
    arwic_fails(1, "client_portal.dat", "play", "--practice", "--headless", "--dat-dir", in_home("home"));
    file_path damaged = path_parent(scratch_file("client_portal.dat", "not a DAT").text);
    arwic_fails(1, "client_portal.dat", "play", "--offline", "--headless", "--detach", "--dat-dir",
                damaged.text);
    assert_int_equal(processes_left(), 0);
}

static void assert_no_password_in(const char *path) {
    buffer file = {0};
    require(file_read(path, 1 << 20, &file, NULL));
    bool found = memmem(file.data, file.size, PASSWORD, strlen(PASSWORD));
    buffer_free(&file);
    if (found) fail_test("the password is in %s", path);
}

static void the_password_is_in_no_file_and_no_environment(void **state) {
    (void)state;
    play_server(start_realm(NULL), "ann", PASSWORD);
    arwic("wait", "select");
    process recorder = arwic_start("record", in_home("session.jsonl")), watcher = arwic_start("watch");
    await_text(recorder.err_path, "Recording");
    await_text(watcher.err_path, "Watching");
    const char *address = textf("%s", latest_state()->connection->address);
    arwic("send", "logout");
    await_state(s->connection->phase == PHASE_LOGIN);
    setenv("ARWIC_PASSWORD", PASSWORD, 1);
    arwic("send", "login", textf("{\"address\": \"%s\", \"account\": \"ann\"}", address));
    unsetenv("ARWIC_PASSWORD");
    create_and_enter("Wren");
    arwic("restart", "statesvc");
    arwic("state");
    interrupt(recorder, SIGINT);
    assert_contains(interrupt(watcher, SIGINT).out, "\"type\":\"login\"");

    json_t *status = arwic_json("status", "--json");
    for (const char *const *key = WORDS("launcher_pid", "pids.netd", "pids.statesvc"); *key; key++) {
        assert_no_password_in(textf("/proc/%lld/environ", number_at(status, *key)));
        assert_no_password_in(textf("/proc/%lld/cmdline", number_at(status, *key)));
    }
    assert_string_equal(finish(start_program(WORDS("grep", "-rlF", PASSWORD, in_home("")), NULL)).out, "");
    assert_int_equal(finish(start_program(WORDS("grep", "-rqF", "Wren", in_home("run")), NULL)).status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(ctrl_c_leaves_no_process_and_no_runtime_file),
        e2e_test(a_killed_launcher_leaves_no_orphan_and_nothing_in_the_way),
        e2e_test(killing_the_foreground_command_stops_the_instance),
        e2e_test(detaching_lets_go_of_the_callers_pipes_and_stop_ends_all),
        e2e_test(stop_ends_programs_that_have_no_launcher),
        e2e_test(closed_streams_and_pipes_hold_nothing_up),
        e2e_test(instances_run_side_by_side),
        e2e_test(a_dead_netd_leads_to_the_login_screen_with_the_reason),
        e2e_test(kills_are_no_crash_loop_but_crashes_are),
        e2e_test(a_wrong_password_fails_wait_and_a_foreground_play),
        e2e_test(the_prompt_takes_the_password_without_showing_it),
        e2e_test(missing_or_damaged_game_data_is_named),
        e2e_test(the_password_is_in_no_file_and_no_environment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
