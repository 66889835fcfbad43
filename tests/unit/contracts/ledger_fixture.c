#include "ledger_fixture.h"

#include <fcntl.h>
#include <ftw.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHILD_FAILED = 255 };

bool store_stage(uint32_t id, uint32_t stage, failure *why) {
    ledger_contract rats = {.id = 1, .stage = stage, .name = "Rats"};
    write_ledger_request update = {
        .server = "home", .account = "ann", .character_id = id, .character = "Aria", .contracts = {&rats, 1}};
    return ledger_store(&(ledger_writer){.patience = 60}, &update, why);
}

static int count_row(void *count, int columns, char **values, char **names) {
    (void)columns;
    (void)values;
    (void)names;
    *(int *)count += 1;
    return 0;
}

int run_sql(const char *sql) {
    sqlite3 *connection;
    require(sqlite3_open(database_path().text, &connection) == SQLITE_OK);
    int count = 0;
    if (sqlite3_exec(connection, sql, count_row, &count, NULL) != SQLITE_OK)
        fail_test("%s", sqlite3_errmsg(connection));
    sqlite3_close(connection);
    return count;
}

static int count_rows_in_child(bool (*restrict_writing)(void)) {
    pid_t child = fork();
    require(child >= 0);
    if (!child) {
        if (!restrict_writing()) _exit(CHILD_FAILED);
        ledger l = ledger_read(0, &(arena){0});
        fputs(l.problems, stderr);
        _exit(l.problems[0] ? CHILD_FAILED : (int)l.count);
    }
    int status;
    require(waitpid(child, &status, 0) == child);
    require(WIFEXITED(status) && WEXITSTATUS(status) != CHILD_FAILED);
    return WEXITSTATUS(status);
}

// Permissions bind root too, once it has given up its capabilities.
static bool obey_permissions(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[2] = {0};
    return syscall(SYS_capset, &header, none) == 0 &&
           faccessat(AT_FDCWD, path_in_data("").text, W_OK, AT_EACCESS) != 0;
}

static int toggle_writable(const char *path, const struct stat *about, int kind, struct FTW *position) {
    (void)kind;
    (void)position;
    return chmod(path, (about->st_mode & 0777) ^ S_IWUSR);
}

int count_rows_on_read_only_disk(void) {
    require(nftw(path_in_data("").text, toggle_writable, 4, 0) == 0);
    int count = count_rows_in_child(obey_permissions);
    require(nftw(path_in_data("").text, toggle_writable, 4, 0) == 0);
    return count;
}

static bool fill_disk(void) {
    signal(SIGXFSZ, SIG_IGN);
    return setrlimit(RLIMIT_FSIZE, &(struct rlimit){0}) == 0;
}

int count_rows_on_full_disk(void) { return count_rows_in_child(fill_disk); }
