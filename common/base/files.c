#include "common/base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/log.h"
#include "common/base/text.h"

enum { READ_STEP = 65536 };

const char *file_display_name(const char *path) { return strcmp(path, "-") == 0 ? "standard input" : path; }

bool file_read(const char *path, size_t limit, buffer *out, failure *why) {
    int fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return failed(why, "cannot read %s: %s", path, strerror(errno));
    out->size = 0;
    ssize_t got;
    do {
        buffer_reserve(out, READ_STEP + 1);
        got = TEMP_FAILURE_RETRY(read(fd, out->data + out->size, READ_STEP));
        if (got > 0) out->size += (size_t)got;
    } while (got > 0 && out->size <= limit);
    int cause = errno;
    close(fd);
    out->data[out->size] = '\0';
    if (got < 0) return failed(why, "cannot read %s: %s", path, strerror(cause));
    if (out->size <= limit) return true;
    bool in_megabytes = limit % (1 << 20) == 0;
    return failed(why, "%s is larger than the limit of %zu %s", file_display_name(path),
                  limit >> (in_megabytes ? 20 : 10), in_megabytes ? "MB" : "KB");
}

bool file_read_text(const char *path, size_t limit, buffer *out, failure *why) {
    if (!file_read(path, limit, out, why)) return false;
    if (strncmp((const char *)out->data, "\uFEFF", 3) == 0) {
        out->size -= 3;
        memmove(out->data, out->data + 3, out->size + 1);
    }
    return text_is_utf8((const char *)out->data, out->size) ||
           failed(why, "%s is not UTF-8 text; save it again with the encoding set to UTF-8", path);
}

bool file_write_all(int fd, span contents) {
    for (size_t done = 0; done < contents.size;) {
        ssize_t wrote = TEMP_FAILURE_RETRY(write(fd, contents.data + done, contents.size - done));
        if (wrote < 0) return false;
        done += (size_t)wrote;
    }
    return true;
}

// Its writer holds a lock on it, so one that can be locked was left by a kill.
typedef struct {
    int fd;
    file_path path; // empty while it has no name
} temporary_file;

static const char TEMPORARY_PREFIX[] = ".arwic-new-";

static void remove_abandoned_temporaries(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *file = readdir(listing); file; file = readdir(listing)) {
        if (strncmp(file->d_name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) != 0) continue;
        int fd = openat(dirfd(listing), file->d_name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (fd < 0) continue;
        if (flock(fd, LOCK_SH | LOCK_NB) == 0) unlinkat(dirfd(listing), file->d_name, 0);
        close(fd);
    }
    closedir(listing);
}

// Where the file system allows, it has no name until it is whole, and so vanishes with a killed process.
static temporary_file open_temporary(const char *folder) {
    temporary_file t = {.fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600)};
    if (t.fd < 0) {
        t.path = path_format("%s/%sXXXXXX", folder, TEMPORARY_PREFIX);
        t.fd = mkostemp(t.path.text, O_CLOEXEC);
    }
    if (t.fd >= 0) flock(t.fd, LOCK_EX | LOCK_NB);
    return t;
}

static bool name_temporary(temporary_file *t, const char *folder) {
    if (t->path.text[0]) return true;
    struct stat about;
    if (fstat(t->fd, &about) != 0) return false;
    t->path = path_format("%s/%s%llu", folder, TEMPORARY_PREFIX, (unsigned long long)about.st_ino);
    file_path unnamed = path_format("/proc/self/fd/%d", t->fd);
    return linkat(AT_FDCWD, unnamed.text, AT_FDCWD, t->path.text, AT_SYMLINK_FOLLOW) == 0;
}

static bool replace(const char *path, span contents, bool flush, failure *why) {
    file_path target = path_format("%s", path);
    char resolved[PATH_MAX];
    if (realpath(path, resolved)) target = path_format("%s", resolved); // keep a symbolic link a link
    struct stat old = {.st_mode = S_IFREG | 0600};
    stat(target.text, &old);
    if (!S_ISREG(old.st_mode)) return failed(why, "cannot write %s: it is not an ordinary file", path);
    file_path folder = path_parent(target.text);
    if (!file_make_folders(folder.text, why)) return false;
    remove_abandoned_temporaries(folder.text);

    temporary_file temporary = open_temporary(folder.text);
    if (temporary.fd < 0) return failed(why, "cannot write %s: %s", path, strerror(errno));
    fchmod(temporary.fd, old.st_mode & 0777);
    bool written = file_write_all(temporary.fd, contents);
    if (written && flush) written = fsync(temporary.fd) == 0;
    if (written) written = name_temporary(&temporary, folder.text);
    if (written) written = rename(temporary.path.text, target.text) == 0;
    int cause = errno;
    if (!written) unlink(temporary.path.text);
    close(temporary.fd);
    return written || failed(why, "cannot write %s: %s", path, strerror(cause));
}

bool file_replace(const char *path, span contents, failure *why) {
    return replace(path, contents, true, why);
}

bool file_replace_unflushed(const char *path, span contents, failure *why) {
    return replace(path, contents, false, why);
}

bool file_holds_text(const char *path, const char *text) {
    buffer old = {0};
    bool same = file_read(path, strlen(text), &old, NULL) && strcmp((const char *)old.data, text) == 0;
    buffer_free(&old);
    return same;
}

bool file_replace_text_if_different(const char *path, const char *text, failure *why) {
    if (file_holds_text(path, text)) return true;
    return file_replace(path, (span){(const uint8_t *)text, strlen(text)}, why);
}

bool file_set_aside(const char *path, const char *reason, file_path *moved_to) {
    *moved_to = path_format("%s.damaged", path);
    for (int n = 2; file_exists(moved_to->text); n++) *moved_to = path_format("%s.damaged-%d", path, n);
    if (rename(path, moved_to->text) != 0) return false;
    log_line("%s; kept it as %s", reason, moved_to->text);
    return true;
}

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

int64_t file_modified_ns(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0) return 0;
    return (int64_t)((uint64_t)about.st_mtim.tv_sec * 1000000000 + (uint64_t)about.st_mtim.tv_nsec);
}

bool file_make_folders(const char *path, failure *why) {
    if (mkdir(path, 0700) == 0 || errno == EEXIST) return true;
    if (errno == ENOENT && strchr(path, '/')) {
        if (!file_make_folders(path_parent(path).text, why)) return false;
        if (mkdir(path, 0700) == 0 || errno == EEXIST) return true;
    }
    return failed(why, "cannot make the folder %s: %s", path, strerror(errno));
}

int file_lock_folder_of(const char *path, failure *why) {
    file_path folder = path_parent(path);
    if (!file_make_folders(folder.text, why)) return -1;
    int lock = open(folder.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0)
        failure_set(why, "cannot write %s: %s", path, strerror(errno));
    else
        TEMP_FAILURE_RETRY(flock(lock, LOCK_EX));
    return lock;
}

void file_survive_size_limit(void) { signal(SIGXFSZ, SIG_IGN); }
