#include "tests/support/support.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/memory.h"

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) fail_test("\"%s\" is not in \"%s\"", part, text);
}

seconds processor_time(pid_t pid) {
    clockid_t id;
    struct timespec used;
    require(clock_getcpuclockid(pid, &id) == 0);
    require(clock_gettime(id, &used) == 0);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

file_path test_data(const char *name) { return path_format("%s/tests/data/%s", ARWIC_SOURCE_DIR, name); }

file_path reference_data(const char *name) {
    const char *folder = getenv("ARWIC_REFERENCE_DATA");
    file_path path = path_format("%s/%s", folder ? folder : ARWIC_SOURCE_DIR "/../shared", name);
    if (!file_exists(path.text)) {
        print_message("skipped: the reference file %s is not here\n", name);
        skip();
    }
    return path;
}

static char scratch_root[] = "/tmp/arwic-test-XXXXXX";
static pid_t scratch_owner;

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

static void remove_scratch(void) {
    if (getpid() == scratch_owner) nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

file_path scratch_folder(void) {
    static unsigned made;
    if (!scratch_owner) {
        require(mkdtemp(scratch_root));
        scratch_owner = getpid();
        atexit(remove_scratch);
    }
    failure why;
    made++;
    file_path folder = path_format("%s/%u", scratch_root, made);
    require_ok(file_make_folders(folder.text, &why), why);
    return folder;
}

file_path scratch_home(void) {
    static const char *const folders[][2] = {{"XDG_CONFIG_HOME", "config"}, {"XDG_DATA_HOME", "data"},
                                             {"XDG_STATE_HOME", "state"},   {"XDG_CACHE_HOME", "cache"},
                                             {"XDG_RUNTIME_DIR", "run"},    {"HOME", "home"}};
    file_path root = scratch_folder();
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        failure why;
        file_path folder = path_format("%s/%s", root.text, folders[i][1]);
        require_ok(file_make_folders(folder.text, &why), why);
        setenv(folders[i][0], folder.text, 1);
    }
    unsetenv("ARWIC_INSTANCE");
    unsetenv("ARWIC_PASSWORD");
    unsetenv("DBUS_SESSION_BUS_ADDRESS");
    return root;
}

file_path scratch_file(const char *name, const char *text) {
    failure why;
    file_path path = path_format("%s/%s", scratch_folder().text, name);
    require_ok(file_replace(path.text, (span){(const uint8_t *)text, strlen(text)}, &why), why);
    return path;
}
