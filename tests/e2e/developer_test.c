// The developer's loop: restarts that lose nothing and miss nothing, and logs that explain a crash.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/instance.h"
#include "tests/e2e/window.h"

#define run(...) output_of(start_program(WORDS(__VA_ARGS__), NULL))

// Programs of the test's own, which it may mark as rebuilt. Gives their `arwic`.
static const char *copy_programs(void) {
    run("mkdir", "-p", in_home("build/bin"), in_home("build/libexec/arwic"), in_home("build/share/arwic"));
    run("cp", arwic_path(), in_home("build/bin"));
    run("cp", path_of_program("netd").text, path_of_program("statesvc").text, path_of_program("uiproc").text,
        in_home("build/libexec/arwic"));
    run("ln", "-s", path_of_sample_data().text, in_home("build/share/arwic"));
    return in_home("build/bin/arwic");
}

static void mark_rebuilt(const char *file) { require(utimensat(AT_FDCWD, in_home(file), NULL, 0) == 0); }

static void restart_replaces_or_names_every_stale_process(void **state) {
    (void)state;
    open_display();
    run(copy_programs(), "play", "--offline", "--detach");
    pid_t netd = pid_of("netd"), statesvc = pid_of("statesvc"), window = pid_of("uiproc");
    assert_string_equal(arwic_try("restart").err, "");
    assert_true(pid_of("statesvc") == statesvc && pid_of("uiproc") == window);

    mark_rebuilt("build/libexec/arwic/statesvc");
    mark_rebuilt("build/libexec/arwic/netd");
    mark_rebuilt("build/bin/arwic");
    outcome restarted = arwic_try("restart", "uiproc");
    assert_int_equal(restarted.status, 0);
    assert_contains(restarted.err, "Restarted statesvc");
    assert_contains(restarted.err, "netd is out of date");
    assert_contains(restarted.err, "The launcher is out of date");
    assert_true(pid_of("netd") == netd && pid_of("statesvc") != statesvc && pid_of("uiproc") != window);

    mark_rebuilt("build/libexec/arwic/statesvc");
    mark_rebuilt("build/libexec/arwic/uiproc");
    restarted = arwic_try("restart", "netd");
    assert_int_equal(restarted.status, 0);
    assert_contains(restarted.err, "Restarted uiproc");
    assert_null(strstr(arwic_try("restart").err, "netd"));
}

static const char *environment_of(const char *program) {
    return run("sh", "-c", "tr '\\0' '\\n' <\"$0\"", textf("/proc/%d/environ", pid_of(program)));
}

static const char *window_geometry(void) {
    return strchr(run("xdotool", "search", "--onlyvisible", "--class", "arwic", "getwindowgeometry"), '\n');
}

static const char *handover(void) {
    file_path folder;
    require(instance_folder(&folder, NULL));
    return contents_of(textf("%s/window.json", folder.text));
}

static void the_new_window_has_the_old_place_and_the_callers_environment(void **state) {
    (void)state;
    start_window_manager();
    arwic("play", "--offline", "--detach");
    run("xdotool", "search", "--sync", "--onlyvisible", "--class", "arwic", "windowsize", "--sync", "%1",
        "900", "640", "windowmove", "--sync", "%1", "210", "130");
    eventually(strstr(handover(), "\"width\":900") && strstr(handover(), "\"x\":21"));
    const char *before = window_geometry();
    run("env", "LAYERS=checked", "XDG_DATA_HOME=/elsewhere", "ARWIC_PASSWORD=hunter2", arwic_path(),
        "restart", "uiproc");
    assert_string_equal(window_geometry(), before);
    const char *variables = environment_of("uiproc");
    assert_contains(variables, "LAYERS=checked");
    assert_true(!strstr(variables, "/elsewhere") && !strstr(variables, "hunter2"));
    arwic("restart", "uiproc");
    assert_string_equal(window_geometry(), before);
    assert_null(strstr(environment_of("uiproc"), "LAYERS=checked"));
}

static process open_successor(void) {
    file_path folder;
    require(instance_folder(&folder, NULL));
    return open_window(WORDS("--handover", textf("%s/window.json", folder.text)));
}

static void typed_text_survives_and_passwords_do_not(void **state) {
    (void)state;
    play_offline();
    process window = open_successor();
    click_on(.id = LOGIN_PASSWORD);
    type_text("hunter2");
    click_on(.id = LOGIN_ACCOUNT);
    type_text("ann:hunter2");
    click_on(.id = LOGIN_ADDRESS);
    type_text("realm.example");
    eventually(strstr(handover(), "realm.example"));
    assert_null(strstr(handover(), "hunter2"));
    interrupt(window, SIGKILL);
    open_successor();
    see(.id = LOGIN_ADDRESS, .text = "realm.example");
    type_text(":9000");
    see(.id = LOGIN_ADDRESS, .text = "realm.example:9000");
}

static void scrolling_and_the_chat_line_survive(void **state) {
    (void)state;
    play_offline();
    const char *lines = "";
    for (int id = 1001; id <= 1060; id++)
        lines = textf("%s{\"type\":\"contract_update\",\"id\":%d,\"stage\":2}\n", lines, id);
    inject_lines(lines);
    process window = open_successor();
    click_on(.id = CHAT_ENTRY);
    type_text("@passwd hunter2 hunter3");
    see(.id = CHAT_ENTRY, .part = "hunter3");
    click_on(.id = CONTRACTS_ROW);
    run("xdotool", "click", "--delay", "1", "--repeat", "60", "5");
    see(.within = CONTRACTS_ROW, .part = "1060");
    eventually(strstr(handover(), "scroll"));
    assert_null(strstr(handover(), "hunter"));
    click_on(.id = CHAT_ENTRY);
    press_keys("ctrl+a");
    type_text("half a thought");
    eventually(strstr(handover(), "half a thought"));
    interrupt(window, SIGTERM);
    open_successor();
    see(.id = CHAT_ENTRY, .text = "half a thought");
    see(.within = CONTRACTS_ROW, .part = "1060");
}

static void a_crash_leaves_a_backtrace_in_a_log_that_can_be_followed(void **state) {
    (void)state;
    play_offline();
    process follower = arwic_start("logs", "--follow");
    await_text(follower.out_path, "statesvc.log");
    end_program("statesvc", SIGABRT);
    await_text(follower.out_path, "statesvc crashed with SIGABRT");
    eventually(strstr(log_of("statesvc"), " main"));

    const char *log = textf("%s", path_in_state(textf("logs/%s/netd.log", instance_name())).text);
    require(rename(log, textf("%s.1", log)) == 0);
    arwic("restart", "netd");
    end_program("netd", SIGABRT);
    await_text(follower.out_path, " service_run");
    interrupt(follower, SIGTERM);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(restart_replaces_or_names_every_stale_process),
        e2e_test(the_new_window_has_the_old_place_and_the_callers_environment),
        e2e_test(typed_text_survives_and_passwords_do_not),
        e2e_test(scrolling_and_the_chat_line_survive),
        e2e_test(a_crash_leaves_a_backtrace_in_a_log_that_can_be_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
