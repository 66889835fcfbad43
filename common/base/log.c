#include "common/base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "common/base/text.h"

enum { LOG_LIMIT = 1 << 20 };

static char log_path[PATH_MAX];

void log_to_file(const char *path) {
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (fd < 0) return;
    text_copy(log_path, sizeof log_path, path);
    dup2(fd, STDERR_FILENO);
    close(fd);
}

static void rotate_if_full(void) {
    if (!log_path[0] || lseek(STDERR_FILENO, 0, SEEK_END) < LOG_LIMIT) return;
    char older[PATH_MAX + 2];
    snprintf(older, sizeof older, "%s.1", log_path);
    rename(log_path, older);
    log_to_file(log_path);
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
