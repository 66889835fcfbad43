#include "common/base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/base/text.h"

static char log_path[PATH_MAX];

int log_open_file(const char *path) {
    struct stat info;
    if (stat(path, &info) == 0 && info.st_size >= LOG_SIZE_LIMIT) {
        char rotated[PATH_MAX + 2];
        snprintf(rotated, sizeof rotated, "%s.1", path);
        rename(path, rotated);
    }
    return open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
}

static bool redirect_stderr(const char *path) {
    int fd = log_open_file(path);
    if (fd < 0) return false;
    dup2(fd, STDERR_FILENO);
    close(fd);
    return true;
}

void log_to_file(const char *path) {
    if (redirect_stderr(path)) text_copy(log_path, sizeof log_path, path);
}

static void rotate_if_full(void) {
    if (log_path[0] && lseek(STDERR_FILENO, 0, SEEK_END) >= LOG_SIZE_LIMIT) redirect_stderr(log_path);
}

void log_line(const char *format, ...) {
    char text[2048];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    text_make_printable(text);

    struct timespec now;
    struct tm local;
    clock_gettime(CLOCK_REALTIME, &now);
    localtime_r(&now.tv_sec, &local);
    rotate_if_full();
    dprintf(STDERR_FILENO, "%02d:%02d:%02d.%03ld %s: %s\n", local.tm_hour, local.tm_min, local.tm_sec,
            now.tv_nsec / 1000000, program_invocation_short_name, text);
}
