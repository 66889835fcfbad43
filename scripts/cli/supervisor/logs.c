#include "scripts/cli/supervisor/logs.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/base/log.h"
#include "scripts/cli/print.h"

file_path logs_path(const char *program) {
    return path_in_state(path_format("logs/%s/%s.log", instance_name(), program).text);
}

int logs_open(const char *program) {
    file_path path = logs_path(program);
    file_make_folders(path_parent(path.text).text, NULL);
    int fd = log_open_file(path.text);
    if (fd < 0) fd = open("/dev/null", O_WRONLY | O_CLOEXEC);
    return fd;
}

void logs_append(const char *program, const char *text) {
    int fd = logs_open(program);
    dprintf(fd, "%s", text);
    close(fd);
}

void logs_note(const char *program, const char *text) {
    char date[32];
    struct tm local;
    strftime(date, sizeof date, "%F %T", localtime_r(&(time_t){time(NULL)}, &local));
    logs_append(program, path_format("%s launcher: %s\n", date, text).text);
}

// The last `lines` lines after `offset`, with no final newline. They live in `contents`, and `offset` moves
// past them.
static char *read_tail(const char *program, off_t *offset, size_t lines, buffer *contents) {
    off_t start = *offset;
    int fd = open(logs_path(program).text, O_RDONLY | O_CLOEXEC);
    off_t end = lseek(fd, 0, SEEK_END);
    if (start > end) start = 0; // it was rotated meanwhile
    if (end - start > LOG_SIZE_LIMIT) start = end - LOG_SIZE_LIMIT;
    char *text = (char *)buffer_extend(contents, LOG_SIZE_LIMIT + 1);
    ssize_t size = pread(fd, text, LOG_SIZE_LIMIT, start);
    if (fd >= 0) close(fd);
    if (size < 0) size = 0;
    *offset = start + size;
    char *at = text + size;
    while (at > text && at[-1] == '\n') at--;
    *at = '\0';
    for (size_t found = 0; at > text; at--) {
        if (at[-1] != '\n') continue;
        found++;
        if (found == lines) break;
    }
    return at;
}

bool logs_last_line(const char *program, off_t start, failure *out) {
    buffer contents = {0};
    const char *line = read_tail(program, &start, 1, &contents);
    file_path prefix = path_format("%s: ", program);
    const char *found = strstr(line, prefix.text);
    failure_set(out, "%s", found ? found + strlen(prefix.text) : line);
    buffer_free(&contents);
    return out->text[0];
}

off_t logs_print_tail(const char *program, size_t lines, FILE *out) {
    buffer contents = {0};
    off_t offset = 0;
    print_lines(out, "", "", read_tail(program, &offset, lines, &contents));
    buffer_free(&contents);
    return offset;
}
