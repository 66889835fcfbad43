// The user's files: every write is made in the end, and none takes the place of somebody else's.
#include <dirent.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/store/builds.h"
#include "common/store/database.h"
#include "common/store/drafts.h"
#include "common/store/settings.h"
#include "simulation.h"

static creation_rules rules_in_use(void) {
    creation_rules rules;
    require(creation_rules_load(&rules, game_data_get(&sim.core.machine->data, sim.data.text, NULL), NULL));
    return rules;
}

static file_path draft_path(void) {
    return path_format("%s/%s.json", path_in_data("drafts").text, path_escape("ann@home").text);
}

static void start_draft_named(const char *name) {
    require(!sim_command(command_of(begin_creation, 0)));
    require(!sim_command(command_of(set_name, .name = name)));
    sim_pass(1);
}

static void every_kind_of_write_is_retried_and_reported_until_it_succeeds(void **state) {
    (void)state;
    sim_log_in("home", sim.data.text);
    sim_enter(ARIA);
    sim_event(event_of(contract_update, .id = 1, .stage = 2));
    sim_fill_disk(true);
    sim_event(event_of(contract_update, .id = 1, .stage = 3, .repeats_in = 7200));
    sim_event(event_of(logged_off, 0));
    start_draft_named("Unfinished");
    require(!sim_command(command_of(save_build, 0)));
    require(!sim_command(command_of(save_setting, .key = "skin", .value = "retail")));
    sim_command(command_of(logout, 0));
    sim_pass(60);
    assert_contains(SIM_STATE->storage->problem, "Not saved yet");

    sim_fill_disk(false);
    sim_pass(1);
    sim_pass(1);
    assert_string_equal(SIM_STATE->storage->problem, "");
    assert_contains(sim_ledger_text(), "Done (1h 58m");
    settings saved;
    require(settings_load(&saved, &sim.memory, NULL));
    assert_int_equal(saved.skin, SKIN_RETAIL);
    assert_true(file_exists(draft_path().text));
    assert_true(file_exists(path_format("%s/Unfinished.json", builds_folder().text).text));
}

static void a_waiting_write_outlasts_a_restart_and_is_tried_again_at_exit(void **state) {
    (void)state;
    file_path obstacle = path_parent(path_in_config("settings.ini").text);
    require(file_replace(obstacle.text, (span){0}, NULL)); // a file where the folder should be
    require(!sim_command(command_of(save_setting, .key = "skin", .value = "retail")));
    sim_restart();
    failure why;
    assert_false(core_flush(&sim.core, &why));
    assert_contains(why.text, "settings.ini");

    require(unlink(obstacle.text) == 0);
    assert_true(core_flush(&sim.core, &why));
    assert_true(file_exists(path_in_config("settings.ini").text));
}

static void the_ledger_follows_a_step_of_the_wall_clock(void **state) {
    (void)state;
    sim.wall_offset -= 5 * 3600;
    sim_log_in("home", sim.data.text);
    sim_enter(ARIA);
    sim_event(event_of(contract_update, .id = 1, .stage = 3, .repeats_in = 4 * 3600 + 30.5));
    sim.wall_offset += 5 * 3600;
    sim_event(event_of(logged_off, 0));
    assert_contains(sim_ledger_text(), "Done (4h 30s");
}

static sqlite3 *open_ledger(const char *sql) {
    sqlite3 *other;
    require(sqlite3_open(database_path().text, &other) == SQLITE_OK);
    require(sqlite3_exec(other, sql, NULL, NULL, NULL) == SQLITE_OK);
    return other;
}

static void a_clock_corrected_after_logoff_changes_no_wait_even_after_a_reboot(void **state) {
    (void)state;
    sim_log_in("home", sim.data.text);
    sim_enter(ARIA);
    sim_event(event_of(contract_update, .id = 1, .stage = 3, .repeats_in = 4 * 3600 + 30.5));
    sim_event(event_of(logged_off, 0));
    sim.wall_offset += 5 * 3600;
    sim.now += 3600; // as in suspend
    assert_contains(sim_ledger_text(), "Done (3h 30s");

    sim_enter(BRAM); // any write stores the correction
    sqlite3_close(open_ledger("UPDATE characters SET boot_id = 'earlier'"));
    sim.wall_offset += 3600;
    assert_contains(sim_ledger_text(), "Done (2h 30s");
}

static void a_locked_ledger_is_retried_quietly_unless_it_lasts(void **state) {
    (void)state;
    sim_log_in("home", sim.data.text);
    sim_enter(ARIA);
    sqlite3 *other = open_ledger("BEGIN IMMEDIATE");
    sim_event(event_of(contract_update, .id = 1, .stage = 2));
    assert_true(core_deadline(&sim.core) < sim.now + 0.1);
    sim_pass(1);
    assert_string_equal(SIM_STATE->storage->problem, "");
    sim_pass(5);
    assert_contains(SIM_STATE->storage->problem, "locked by another program");

    sqlite3_close(other);
    sim_pass(1);
    assert_string_equal(SIM_STATE->storage->problem, "");
    assert_contains(sim_ledger_text(), "In Progress");
}

static void the_player_is_told_of_a_damaged_ledger(void **state) {
    (void)state;
    require(file_replace_text_if_different(database_path().text, "This is no database.", NULL));
    sim_log_in("home", sim.data.text);
    sim_enter(ARIA);
    assert_contains(sim_last_toast(), "ledger.sqlite.damaged");
    assert_string_equal(SIM_STATE->storage->problem, "");
}

static int count_files(const char *folder) {
    DIR *listing = opendir(folder);
    require(listing);
    int count = 0;
    for (const struct dirent *file = readdir(listing); file; file = readdir(listing))
        count += file->d_type != DT_DIR;
    closedir(listing);
    return count;
}

static void no_temporary_file_outlasts_the_next_write_after_a_kill(void **state) {
    (void)state;
    file_path folder = scratch_folder();
    file_path path = path_format("%s/settings.ini", folder.text);
    require(file_replace_text_if_different(path_format("%s/.arwic-new-1", folder.text).text, "half", NULL));
    for (int round = 0; round < 10; round++) {
        unlink(path.text);
        pid_t writer = fork();
        require(writer >= 0);
        while (!writer)
            if (!file_replace(path.text, (span){(const uint8_t *)"whole", 5}, NULL)) _exit(1);
        while (!file_exists(path.text)) require(waitpid(writer, NULL, WNOHANG) == 0);
        kill(writer, SIGKILL);
        waitpid(writer, NULL, 0);
        assert_true(file_holds_text(path.text, "whole"));
    }
    require(file_replace_text_if_different(path_format("%s/other", folder.text).text, "new", NULL));
    assert_int_equal(count_files(folder.text), 2);
}

static void a_draft_that_another_client_saved_meanwhile_is_offered(void **state) {
    (void)state;
    for (int discarded = 0; discarded < 2; discarded++) {
        sim_log_in("home", sim.data.text);
        start_draft_named("Ours");
        creation_draft theirs = SIM_STATE->creation->draft;
        if (discarded) require(!sim_command(command_of(leave_creation, .confirmed = true)));
        sim_command(command_of(logout, 0));
        sim_pass(1);

        creation_rules rules = rules_in_use();
        require(draft_set_name(&theirs, "Theirs", NULL));
        require(drafts_save(&rules, "ann@home", &theirs, NULL));
        sim_log_in("home", sim.data.text);
        require(!sim_command(command_of(begin_creation, 0)));
        assert_string_equal(SIM_STATE->creation->draft.name, "Theirs");
        sim_command(command_of(logout, 0));
    }
}

static void a_draft_for_other_data_or_from_a_later_version_is_left_alone(void **state) {
    (void)state;
    const char *foreign[] = {"{\"version\": 1, \"heritage\": \"Martian\"}",
                             "{\"version\": 3, \"wings\": true}"};
    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        require(file_replace_text_if_different(draft_path().text, foreign[i], NULL));
        sim_log_in("home", sim.data.text);
        assert_contains(sim_last_toast(), "is left as it is");
        start_draft_named("Beside");

        creation_rules rules = rules_in_use();
        creation_draft saved;
        arena memory = {0};
        failure problem;
        assert_true(drafts_load(&rules, "ann@home", &saved, &memory, &problem));
        assert_string_equal(saved.name, "Beside");
        require(!sim_command(command_of(leave_creation, .confirmed = true)));
        sim_command(command_of(logout, 0));
        sim_pass(1);
        assert_false(drafts_load(&rules, "ann@home", &saved, &memory, &problem));
        assert_true(file_holds_text(draft_path().text, foreign[i]));
        arena_free(&memory);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sim_test(every_kind_of_write_is_retried_and_reported_until_it_succeeds),
        sim_test(a_waiting_write_outlasts_a_restart_and_is_tried_again_at_exit),
        sim_test(the_ledger_follows_a_step_of_the_wall_clock),
        sim_test(a_clock_corrected_after_logoff_changes_no_wait_even_after_a_reboot),
        sim_test(a_locked_ledger_is_retried_quietly_unless_it_lasts),
        sim_test(the_player_is_told_of_a_damaged_ledger),
        cmocka_unit_test(no_temporary_file_outlasts_the_next_write_after_a_kill),
        sim_test(a_draft_that_another_client_saved_meanwhile_is_offered),
        sim_test(a_draft_for_other_data_or_from_a_later_version_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
