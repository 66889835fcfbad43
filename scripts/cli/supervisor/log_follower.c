#include "scripts/cli/supervisor/log_follower.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"
#include "scripts/cli/print.h"
#include "scripts/cli/supervisor/logs.h"

enum { CHUNK = 64 << 10 };

typedef struct {
    bool headed;
    const followed_log *last; // the one whose heading is the latest
} printer;

// A line that is still being written waits for its end.
static void print_new_lines(printer *p, followed_log *log) {
    for (;;) {
        char text[CHUNK + 1];
        ssize_t size = log->fd < 0 ? 0 : pread(log->fd, text, CHUNK, log->printed);
        char *end = size > 0 ? memrchr(text, '\n', (size_t)size) : NULL;
        if (!end && size < CHUNK) return;
        log->printed += end ? end + 1 - text : CHUNK;
        text[end ? end - text : CHUNK] = '\0';
        if (p->headed && p->last != log) print_line("==> %s <==", logs_path(log->program).text);
        p->last = log;
        print_lines(stdout, "", "", text);
    }
}

static int open_log(const followed_log *log) {
    return open(logs_path(log->program).text, O_RDONLY | O_CLOEXEC);
}

static bool has_new_file(const followed_log *log) {
    struct stat named, held;
    if (stat(logs_path(log->program).text, &named) != 0) return false;
    return fstat(log->fd, &held) != 0 || held.st_ino != named.st_ino;
}

static void catch_up(printer *p, followed_log *log) {
    bool replaced = has_new_file(log);
    print_new_lines(p, log);
    if (!replaced) return;
    if (log->fd >= 0) close(log->fd);
    log->fd = open_log(log);
    log->printed = 0;
    print_new_lines(p, log);
}

bool log_follower_run(followed_log *logs, size_t count, failure *why) {
    file_path folder = path_parent(logs_path(logs[0].program).text);
    if (!file_make_folders(folder.text, why)) return false;
    int changes = inotify_init1(IN_CLOEXEC);
    if (inotify_add_watch(changes, folder.text, IN_MODIFY | IN_CREATE) < 0)
        return failed(why, "cannot watch %s: %s", folder.text, strerror(errno));
    for (size_t i = 0; i < count; i++) logs[i].fd = open_log(&logs[i]);
    printer p = {.headed = count > 1};
    char events[CHUNK];
    do {
        for (size_t i = 0; i < count; i++) catch_up(&p, &logs[i]);
        if (fflush(stdout) != 0) return failed(why, "cannot write the output: %s", strerror(errno));
    } while (TEMP_FAILURE_RETRY(read(changes, events, sizeof events)) > 0);
    return failed(why, "cannot watch %s: %s", folder.text, strerror(errno));
}
