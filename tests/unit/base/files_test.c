#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/base/log.h"
#include "tests/support/support.h"

static void assert_holds(const char *path, const char *text) {
    buffer contents = {0};
    failure why;
    require_ok(file_read_text(path, 100, &contents, &why), why);
    assert_string_equal((const char *)contents.data, text);
    buffer_free(&contents);
}

static void a_byte_order_mark_is_dropped_and_utf16_is_named(void **state) {
    (void)state;
    assert_holds(scratch_file("a", "\uFEFFhello").text, "hello");
    buffer contents = {0};
    failure why;
    assert_false(file_read_text(scratch_file("b", "\xFF\xFEh").text, 100, &contents, &why));
    assert_contains(why.text, "not UTF-8");
    assert_false(file_read("/dev/zero", 4096, &contents, &why));
    assert_contains(why.text, "limit of 4 KB");
    buffer_free(&contents);
}

static void a_write_that_runs_out_of_room_loses_nothing(void **state) {
    (void)state;
    file_path path = scratch_file("saved", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    failure why;
    bool written = file_replace(path.text, (span){(const uint8_t *)"much longer", 11}, &why);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(written);
    assert_contains(why.text, "cannot write");
    assert_holds(path.text, "old");
    DIR *folder = opendir(path_parent(path.text).text);
    int entries = 0;
    while (readdir(folder)) entries++;
    closedir(folder);
    assert_int_equal(entries, 3); // ".", ".." and the file: nothing half written is left
}

static void replacing_keeps_permissions_and_spares_special_files(void **state) {
    (void)state;
    file_path path = scratch_file("settings", "old"), pipe = path_format("%s.fifo", path.text);
    struct stat about;
    require(chmod(path.text, 0640) == 0 && file_replace(path.text, (span){0}, NULL) &&
            stat(path.text, &about) == 0);
    assert_int_equal(about.st_mode & 0777, 0640);
    require(mkfifo(pipe.text, 0600) == 0);
    assert_false(file_replace(pipe.text, (span){0}, NULL));
}

static void setting_aside_never_overwrites(void **state) {
    (void)state;
    file_path path = scratch_file("entry", "first"), one, two;
    require(file_set_aside(path.text, "damaged", &one));
    require(file_replace(path.text, (span){(const uint8_t *)"second", 6}, NULL));
    require(file_set_aside(path.text, "damaged", &two));
    assert_holds(one.text, "first");
    assert_holds(two.text, "second");
}

static void names_cannot_leave_their_folder(void **state) {
    (void)state;
    assert_string_equal(path_escape("../a b%").text, "%2E.%2Fa%20b%25");
    scratch_home();
    file_path folder;
    failure why;
    struct stat about;
    require_ok(instance_folder(&folder, &why), why);
    require(stat(folder.text, &about) == 0);
    assert_int_equal(about.st_mode & 0777, 0700);
    setenv("ARWIC_INSTANCE", "../other", 1);
    assert_false(instance_folder(&folder, &why));
    assert_contains(why.text, "cannot name an instance");
}

static void the_log_stays_bounded(void **state) {
    (void)state;
    file_path path = path_format("%s/log", scratch_folder().text);
    int terminal = dup(STDERR_FILENO);
    log_to_file(path.text);
    for (int i = 0; i < 4000; i++) log_line("%1000d", i);
    dup2(terminal, STDERR_FILENO);
    struct stat now, older;
    require(stat(path.text, &now) == 0 && stat(path_format("%s.1", path.text).text, &older) == 0);
    assert_in_range(now.st_size + older.st_size, 1 << 20, (2 << 20) + 4096);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_byte_order_mark_is_dropped_and_utf16_is_named),
        cmocka_unit_test(a_write_that_runs_out_of_room_loses_nothing),
        cmocka_unit_test(replacing_keeps_permissions_and_spares_special_files),
        cmocka_unit_test(setting_aside_never_overwrites),
        cmocka_unit_test(names_cannot_leave_their_folder),
        cmocka_unit_test(the_log_stays_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
