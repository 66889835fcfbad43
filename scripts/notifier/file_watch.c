#include "scripts/notifier/file_watch.h"

#include <errno.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/memory.h"

enum { GONE = IN_DELETE_SELF | IN_MOVE_SELF };

// The file if it exists, or else the nearest folder above it that does.
static file_path nearest_existing(const char *path) {
    file_path found = path_format("%s", path);
    while (!file_exists(found.text) && found.text[1]) found = path_parent(found.text);
    return found;
}

// The end of a write is the writer's close: SQLite's last write to a file comes before its commit shows.
static void watch(file_watch *w, const char *target) {
    for (size_t i = 0; i < COUNT_OF(w->watches); i++) inotify_rm_watch(w->fd, w->watches[i]);
    char events[4096];
    while (read(w->fd, events, sizeof events) > 0) continue;
    bool is_file = strcmp(target, w->path.text) == 0;
    uint32_t changes = is_file ? IN_CLOSE_WRITE | IN_ATTRIB : IN_CREATE | IN_MOVED_TO;
    w->watches[1] = inotify_add_watch(w->fd, path_parent(target).text, GONE);
    w->watches[0] = inotify_add_watch(w->fd, target, changes | GONE);
}

void file_watch_renew(file_watch *w) {
    file_path target;
    do {
        target = nearest_existing(w->path.text);
        watch(w, target.text);
    } while (strcmp(target.text, nearest_existing(w->path.text).text) != 0);
}

bool file_watch_open(file_watch *w, const char *path, failure *why) {
    file_make_folders(path_parent(path).text, NULL);
    *w = (file_watch){
        .fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC), .watches = {-1, -1}, .path = path_format("%s", path)};
    if (w->fd >= 0) watch(w, nearest_existing(path).text);
    if (w->watches[0] < 0) return failed(why, "cannot watch %s with inotify: %s", path, strerror(errno));
    file_watch_renew(w);
    return true;
}

void file_watch_close(file_watch *w) {
    if (w->fd > 0) close(w->fd);
}
