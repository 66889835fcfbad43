// The real programs while their disk fills, their folders go away or cannot be written, or have odd names.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"
#include "tests/e2e/harness.h"

// With a limit of 0 on file size, every write of that process fails, to its log as well.
static void limit_files(pid_t pid, rlim_t size) {
    struct rlimit limit;
    require(prlimit(pid, RLIMIT_FSIZE, NULL, &limit) == 0);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    require(prlimit(pid, RLIMIT_FSIZE, &limit, NULL) == 0);
}

static void fill_disk(void) { limit_files(pid_of("statesvc"), 0); }
static void free_disk(void) { limit_files(pid_of("statesvc"), RLIM_INFINITY); }

static const char *status_text(const char *key) { return text_at(arwic_json("status", "--json"), key); }

static const char *in_ledger(const char *key) {
    return text_at(arwic_json("contracts", "--all", "--json"), textf("0.%s", key));
}

static void accept_quest(void) {
    create_and_enter("Wren");
    arwic("use", "Warden Maren");
    arwic("answer", "yes");
    eventually(strstr(arwic("contracts", "--all"), "In Progress"));
}

static void draw_buckets(int count) {
    for (int i = 0; i < count; i++) arwic("use", "Village Well");
}

static process play_in_foreground(void) {
    process launcher = arwic_start("play", "--practice", "--headless");
    eventually(arwic_try("wait", "select").status == 0);
    return launcher;
}

static const char *copy_game_data(const char *name) {
    output_of(start_program(WORDS("cp", "-rL", path_of_sample_data().text, in_home(name)), NULL));
    return in_home(name);
}

// Measures over long enough for a retry to fall within it.
static void assert_idle(pid_t pid) {
    const seconds period = 1.5, before = processor_time(pid), end = clock_now() + period;
    eventually(clock_now() >= end);
    seconds used = processor_time(pid) - before;
    if (used > period / 20) fail_test("it used %.2f s of the processor in %g s", used, period);
}

static void a_restart_without_the_game_data_ends_the_session_and_keeps_the_ledger(void **state) {
    (void)state;
    const char *data = copy_game_data("data files");
    arwic("play", "--practice", "--headless", "--detach", "--dat-dir", data);
    accept_quest();
    uint32_t generation = latest_state()->connection->generation;
    arwic("restart", "statesvc");
    assert_string_equal(status_text("phase"), "world");
    assert_int_equal(latest_state()->connection->generation, generation);

    require(rename(data, in_home("moved")) == 0);
    arwic("restart", "statesvc");
    await_state(s->connection->phase == PHASE_LOGIN);
    assert_contains(status_text("error"), data);
    assert_true(latest_state()->connection->generation > generation);
    await_text(in_home("state/arwic/logs/default/realm.log"), "Wren left the world");
    arwic("stop");
    assert_string_equal(in_ledger("name"), "Water for the Garden");
    assert_string_equal(in_ledger("contact"), "Warden Maren");
}

static void a_contract_finished_on_a_full_disk_is_reported_and_then_saved(void **state) {
    (void)state;
    process launcher = play_in_foreground();
    accept_quest();
    assert_string_equal(status_text("unsaved"), "");
    fill_disk();
    draw_buckets(3);
    arwic("use", "Warden Maren");
    eventually(strstr(status_text("unsaved"), "Not saved yet"));
    assert_contains(arwic("status"), "unsaved     Not saved yet");
    assert_idle(pid_of("statesvc"));

    free_disk();
    arwic("logoff");
    await_text(launcher.err_path, "Everything is saved now");
    assert_string_equal(status_text("unsaved"), "");
    arwic("stop");
    assert_int_equal(number_at(arwic_json("contracts", "--all", "--json"), "0.stage"), 3);
    outcome ended = finish(launcher);
    assert_int_equal(ended.status, 0);
    const char *warning = strstr(ended.err, "keeps trying");
    require(warning);
    assert_null(strstr(warning + 1, "keeps trying"));
}

static void updates_that_could_not_be_journalled_outlast_a_restart(void **state) {
    (void)state;
    play_practice();
    accept_quest();
    fill_disk();
    draw_buckets(2);
    free_disk();
    arwic("restart", "statesvc");
    eventually(strstr(arwic("contracts"), "2/3 Buckets drawn"));

    fill_disk();
    draw_buckets(1);
    end_program("statesvc", SIGKILL);
    eventually(strstr(arwic("contracts"), "3/3 Buckets drawn"));
    arwic("stop");
    assert_string_equal(in_ledger("status"), "3/3 Buckets drawn");
}

static void stop_and_the_launcher_fail_when_changes_stay_unsaved(void **state) {
    (void)state;
    process launcher = play_in_foreground();
    accept_quest();
    fill_disk();
    draw_buckets(1);
    arwic_fails(1, "stopped with changes unsaved: ", "stop");
    outcome ended = finish(launcher);
    assert_int_equal(ended.status, 1);
    assert_contains(ended.err, "stopped with changes unsaved: ");
    assert_int_equal(processes_left(), 0);
}

// A folder stands in the ledger's place meanwhile, which leaves the runtime folder writable.
static void stop_with_a_bucket_unsaved(void) {
    play_practice();
    accept_quest();
    const char *path = in_home("data/arwic/ledger.sqlite");
    require(rename(path, in_home("ledger")) == 0);
    require(mkdir(path, 0700) == 0);
    draw_buckets(1);
    arwic_fails(1, "it tries once more", "stop");
    play_offline();
    arwic("stop");
    require(rmdir(path) == 0);
    require(rename(in_home("ledger"), path) == 0);
    assert_string_equal(in_ledger("status"), "In Progress");
}

static void the_next_start_saves_what_stop_could_not(void **state) {
    (void)state;
    stop_with_a_bucket_unsaved();
    play_offline();
    assert_string_equal(in_ledger("status"), "1/3 Buckets drawn");
}

static void what_stop_could_not_save_replaces_nothing_newer(void **state) {
    (void)state;
    stop_with_a_bucket_unsaved();
    require(rename(in_home("run/arwic/default/kept-saves"), in_home("kept")) == 0);
    play_practice();
    arwic("enter", "Wren");
    draw_buckets(1);
    arwic("stop");
    require(rename(in_home("kept"), in_home("run/arwic/default/kept-saves")) == 0);
    play_offline();
    assert_string_equal(in_ledger("status"), "2/3 Buckets drawn");
    assert_contains(log_of("statesvc"), "out of date");
}

static void no_program_dies_when_its_log_cannot_be_written(void **state) {
    (void)state;
    play_practice();
    accept_quest();
    json_t *before = arwic_json("status", "--json");
    const char *const *programs = WORDS("launcher_pid", "realm_pid", "pids.netd", "pids.statesvc");
    for (size_t i = 0; programs[i]; i++) limit_files((pid_t)number_at(before, programs[i]), 0);
    draw_buckets(1);
    arwic("send", "logout");
    arwic("login", "--practice");
    arwic("enter", "Wren");
    json_t *after = arwic_json("status", "--json");
    for (size_t i = 0; programs[i]; i++) {
        assert_int_equal(number_at(after, programs[i]), number_at(before, programs[i]));
        limit_files((pid_t)number_at(after, programs[i]), RLIM_INFINITY);
    }
    arwic("stop");
}

static void a_draft_saved_by_another_client_is_offered(void **state) {
    (void)state;
    const char *address = start_realm(NULL);
    setenv("ARWIC_INSTANCE", "a", 1);
    play_server(address, "ann", "secret");
    arwic("wait", "select");
    arwic("send", "begin_creation");
    arwic("send", "leave_creation", "{\"confirmed\": true}");
    arwic("send", "logout");

    setenv("ARWIC_INSTANCE", "b", 1);
    play_server(address, "ann", "secret");
    arwic("wait", "select");
    arwic("send", "begin_creation");
    arwic("send", "set_name", "{\"name\": \"Theirs\"}");
    arwic("stop");

    setenv("ARWIC_INSTANCE", "a", 1);
    setenv("ARWIC_PASSWORD", "secret", 1);
    arwic("login", "--server", address, "--account", "ann");
    unsetenv("ARWIC_PASSWORD");
    arwic("send", "begin_creation");
    assert_string_equal(latest_state()->creation->draft.name, "Theirs");
}

static void removing_the_runtime_folder_logs_off_saves_and_ends(void **state) {
    (void)state;
    process launcher = play_in_foreground();
    accept_quest();
    draw_buckets(1);
    finish(start_program(WORDS("rm", "-rf", in_home("run")), NULL));
    outcome ended = finish(launcher);
    assert_int_equal(ended.status, 0);
    assert_contains(ended.err, "was removed");
    assert_int_equal(processes_left(), 0);
    assert_contains(log_of("realm"), "Wren left the world");
    assert_string_equal(in_ledger("status"), "1/3 Buckets drawn");
}

// A file stands where each folder should be, since no permission stops root.
static void a_home_that_cannot_be_written_is_named_as_the_cause(void **state) {
    (void)state;
    file_path obstacle = scratch_file("home", "");
    setenv("XDG_DATA_HOME", obstacle.text, 1);
    setenv("XDG_STATE_HOME", obstacle.text, 1);
    arwic_fails(1, obstacle.text, "play", "--practice", "--headless");
    arwic_fails(1, "Not a directory", "play", "--practice", "--headless", "--detach");
}

static void game_data_in_a_folder_with_an_odd_name_is_found(void **state) {
    (void)state;
    const char *data = copy_game_data("Jeux ;vid\xE9o");
    arwic("settings", "dat_dir", data);
    assert_contains(arwic("settings"), "/Jeux ;vid\\xE9o\n");
    const char *build = arwic("build", "new", "--name", "Wren", "--heritage", "Aluvian", "--seed", "1");
    const char *address = start_realm(WORDS("--dat-dir", data));
    setenv("ARWIC_PASSWORD", "secret", 1);
    arwic("play", "--server", address, "--account", "ann", "--headless", "--detach");
    arwic("create", scratch_file("build.json", build).text);
    arwic("restart", "statesvc");
    assert_string_equal(status_text("phase"), "world");
    assert_contains(latest_state()->connection->dat_dir, "/Jeux ;vid\\xE9o");
    arwic("send", "logout");
    arwic("login", "--server", address, "--account", "bob", "--dat-dir", data);
    unsetenv("ARWIC_PASSWORD");
    arwic("stop");

    arwic("play", "--practice", "--headless", "--detach", "--dat-dir", data);
    arwic("wait", "select");
}

static void settings_of_a_later_version_are_left_alone(void **state) {
    (void)state;
    file_path path = path_in_config("settings.ini");
    require(file_replace_text_if_different(path.text, "version = 2\n", NULL));
    arwic_fails(1, "is left as it is", "settings", "skin", "retail");
    assert_string_equal(contents_of(path.text), "version = 2\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(a_restart_without_the_game_data_ends_the_session_and_keeps_the_ledger),
        e2e_test(a_contract_finished_on_a_full_disk_is_reported_and_then_saved),
        e2e_test(updates_that_could_not_be_journalled_outlast_a_restart),
        e2e_test(stop_and_the_launcher_fail_when_changes_stay_unsaved),
        e2e_test(the_next_start_saves_what_stop_could_not),
        e2e_test(what_stop_could_not_save_replaces_nothing_newer),
        e2e_test(no_program_dies_when_its_log_cannot_be_written),
        e2e_test(a_draft_saved_by_another_client_is_offered),
        e2e_test(removing_the_runtime_folder_logs_off_saves_and_ends),
        e2e_test(a_home_that_cannot_be_written_is_named_as_the_cause),
        e2e_test(game_data_in_a_folder_with_an_odd_name_is_found),
        e2e_test(settings_of_a_later_version_are_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
