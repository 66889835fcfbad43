#include "uiproc/timeline/source.h"

#include <errno.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/recording/journal_history.h"
#include "common/recording/writing.h"
#include "common/store/journal_file.h"

static bool is_ordinary_file(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

// Those of pcap, with microseconds or nanoseconds, and of pcapng; in either byte order.
static bool is_capture(const char *path) {
    static const uint32_t MAGIC_NUMBERS[] = {0xA1B2C3D4, 0xA1B23C4D, 0x0A0D0D0A};
    FILE *file = is_ordinary_file(path) ? fopen(path, "re") : NULL;
    if (!file) return false;
    uint32_t start[3] = {0};
    bool read = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    // pcapng's is also two blank lines, so its mark of the byte order has to follow.
    bool has_mark = start[2] == 0x1A2B3C4D || start[2] == 0x4D3C2B1A;
    for (size_t i = 0; read && i < COUNT_OF(MAGIC_NUMBERS); i++)
        if (start[0] == MAGIC_NUMBERS[i] || start[0] == __builtin_bswap32(MAGIC_NUMBERS[i]))
            return start[0] != 0x0A0D0D0A || has_mark;
    return false;
}

static bool write_capture(const char *path, FILE *out, failure *why) {
    file_path netd = path_of_program("netd"), absolute;
    if (!realpath(path, absolute.text)) return failed(why, "cannot read %s: %s", path, strerror(errno));
    recording_write_header(out, (recording_header){0});
    fflush(out);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    pid_t pid;
    int error = posix_spawn(&pid, netd.text, &actions, NULL,
                            (char *[]){netd.text, (char[]){"--recording"}, absolute.text, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error) return failed(why, "cannot start %s: %s", netd.text, strerror(error));
    int status;
    return (waitpid(pid, &status, 0) == pid && status == 0) || failed(why, "netd could not decode %s", path);
}

static void write_history(source *s, const journal_history *history) {
    const app_state *own = sessions_own(&history->sessions);
    s->dat_dir =
        path_format("%s", own->connection->dat_dir[0] ? own->connection->dat_dir : own->relay->dat_dir);
    recording_write_header(s->lines, recording_header_for(own->connection, true));
    EACH (const message, m, history->messages) recording_write_message(s->lines, m);
}

static bool write_journal(source *s, failure *why) {
    file_path folder;
    if (!instance_folder(&folder, why)) return false;
    journal_history history;
    bool read = journal_history_read(&history, folder.text, why);
    if (read && !history.messages.count)
        read = failed(why, "Arwic is not running (instance \"%s\"), so there is no journal; name a file",
                      instance_name());
    if (read) write_history(s, &history);
    journal_history_free(&history);
    return read;
}

bool source_open(source *s, const char *path, failure *why) {
    *s = (source){.kind = !path ? SOURCE_JOURNAL : is_capture(path) ? SOURCE_CAPTURE : SOURCE_RECORDING};
    if (s->kind == SOURCE_RECORDING) return true;
    s->lines = tmpfile();
    if (!s->lines) return failed(why, "cannot make a temporary file: %s", strerror(errno));
    if (!(path ? write_capture(path, s->lines, why) : write_journal(s, why))) return false;
    if (ferror(s->lines) || fseek(s->lines, 0, SEEK_SET) != 0)
        return failed(why, "cannot write a temporary file: %s", strerror(errno));
    return true;
}

void source_close(source *s) {
    if (s->lines) fclose(s->lines);
    s->lines = NULL;
}

int64_t source_modified(const char *path) {
    if (path) return is_ordinary_file(path) ? file_modified_ns(path) : 0;
    file_path folder;
    return instance_folder(&folder, NULL) ? file_modified_ns(journal_file_path(folder.text).text) : 0;
}
