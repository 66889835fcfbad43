#include "scripts/cli/supervisor/instance_lifecycle.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/base/waker.h"
#include "common/bus/client.h"
#include "common/bus/feed.h"
#include "scripts/cli/supervisor/control.h"

enum { FAILURE_FILE_LIMIT = 4096, RETRY_MS = 5 };

static const seconds ORPHAN_TIMEOUT = 12; // time for the netd of a killed launcher to log off

static const char *const FEEDS[] = {"netd", "statesvc"};

static int open_folder(file_path *folder, failure *why) {
    if (!instance_folder(folder, why)) return -1;
    int fd = open(folder->text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0) failure_set(why, "cannot open %s: %s", folder->text, strerror(errno));
    return fd;
}

// A launcher holds two locks on the folder: flock keeps other launchers out, and a record lock, which can be
// tested without being taken, shows that it is there.
static bool has_launcher(void) {
    file_path path;
    int folder = open_folder(&path, NULL);
    if (folder < 0) return false;
    struct flock lock = {.l_type = F_WRLCK};
    bool held = fcntl(folder, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(folder);
    return held;
}

// A statesvc that was started by hand counts too.
bool instance_is_running(void) { return has_launcher() || bus_is_running(); }

static file_path last_failure_path(const file_path *folder) {
    return path_format("%s/failure", folder->text);
}

// Why the last launcher failed. False if it did not.
static bool read_last_failure(failure *out) {
    file_path folder;
    if (!instance_folder(&folder, NULL)) return false;
    buffer text = {0};
    bool found = file_read(last_failure_path(&folder).text, FAILURE_FILE_LIMIT, &text, NULL);
    if (found) failure_set(out, "%s", (const char *)text.data);
    buffer_free(&text);
    return found;
}

bool instance_require_running(failure *why) {
    file_path folder;
    if (!instance_folder(&folder, why)) return false;
    if (instance_is_running()) return true;
    failure last;
    if (read_last_failure(&last))
        failure_set(why, "Arwic is not running (instance '%s'); it last failed with: %s", instance_name(),
                    last.text);
    else
        failure_set(why, "Arwic is not running (instance '%s'); start it with `arwic play`", instance_name());
    return false;
}

void instance_resume(void) {
    pid_t pid = control_launcher_pid();
    if (pid > 0) kill(pid, SIGCONT);
}

static bool end_process(const char *program, pid_t pid, seconds deadline, failure *why) {
    int process = (int)syscall(SYS_pidfd_open, pid, 0);
    kill(pid, SIGTERM);
    if (process < 0) return true; // it has just ended
    bool ended = waker_wait_for(process, deadline);
    close(process);
    return ended || failed(why, "%s (process %d) did not end in time", program, pid);
}

// Programs that were started by hand, or whose launcher was killed, are ended one by one.
bool instance_stop(bool force, seconds deadline, failure *why) {
    pid_t pid = control_launcher_pid();
    if (pid == 0)
        return failed(why, "instance '%s' runs in another container; stop it there", instance_name());
    if (pid > 0 && force) control_request("force stop", deadline, &(control_status){0}, NULL);
    if (pid > 0 && !end_process("the launcher", pid, deadline, why)) return false;
    if (pid > 0) return !read_last_failure(why);
    for (size_t i = 0; i < COUNT_OF(FEEDS); i++) {
        int publisher;
        if (!feed_is_up(FEEDS[i], &publisher)) continue;
        kill(publisher, SIGCONT); // it may have been suspended with Ctrl-Z
        if (!end_process(FEEDS[i], publisher, deadline, why)) return false;
    }
    return true;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info;
    (void)kind;
    bool kept = walk->level == 1 && strcmp(path + walk->base, INSTANCE_KEPT_SAVES) == 0;
    if (walk->level && !kept) remove(path);
    return 0;
}

void instance_empty_folder(const char *path) {
    enum { MAX_OPEN_FOLDERS = 8 };
    nftw(path, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static bool wait_for_orphans(failure *why) {
    seconds deadline = clock_now() + ORPHAN_TIMEOUT;
    for (size_t i = 0; i < COUNT_OF(FEEDS); i++) {
        int pid;
        while (feed_is_up(FEEDS[i], &pid)) {
            if (clock_now() > deadline)
                return failed(why, "instance '%s' still has a %s running (process %d); end it first",
                              instance_name(), FEEDS[i], pid);
            poll(NULL, 0, RETRY_MS);
        }
    }
    return true;
}

// Retries, because the kernel releases a killed launcher's lock a moment after `kill` returns. A launcher
// that is stopping is waited for.
static bool lock_exclusively(int folder_fd) {
    enum { TRIES = 20 };
    seconds deadline = clock_now() + ORPHAN_TIMEOUT;
    for (int i = 0; i < TRIES; i++) {
        if (flock(folder_fd, LOCK_EX | LOCK_NB) == 0) return true;
        if (i == TRIES / 2 && control_ask_status(deadline).stopping) i = 0;
        poll(NULL, 0, RETRY_MS);
    }
    return false;
}

static bool take_over_folder(instance_lock *lock, failure *why) {
    if (!lock_exclusively(lock->folder_fd))
        return failed(
            why,
            "Arwic is already running (instance '%s'); end it with `arwic stop`, or start another with "
            "--instance NAME",
            instance_name());
    if (!wait_for_orphans(why)) return false;
    instance_empty_folder(lock->folder.text);
    lock->listener = control_listen(lock->folder_fd);
    if (lock->listener < 0 || fcntl(lock->folder_fd, F_OFD_SETLK, &(struct flock){.l_type = F_RDLCK}) != 0)
        return failed(why, "cannot make a socket in %s: %s", lock->folder.text, strerror(errno));
    lock->watch = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    inotify_add_watch(lock->watch, lock->folder.text, IN_DELETE | IN_MOVE_SELF);
    return true;
}

bool instance_acquire(instance_lock *lock, failure *why) {
    lock->folder_fd = open_folder(&lock->folder, why);
    if (lock->folder_fd < 0) return false;
    if (take_over_folder(lock, why)) return true;
    close(lock->folder_fd);
    return false;
}

bool instance_is_lost(const instance_lock *lock) {
    char events[sizeof(struct inotify_event) + NAME_MAX + 1];
    while (read(lock->watch, events, sizeof events) > 0) continue;
    struct stat held, named;
    if (fstat(lock->folder_fd, &held) != 0 || stat(lock->folder.text, &named) != 0) return true;
    if (held.st_dev != named.st_dev || held.st_ino != named.st_ino) return true;
    return !file_exists(control_socket_path(lock->folder.text).text);
}

// A lost folder's path may be another launcher's by now.
void instance_release(instance_lock *lock, const char *error) {
    bool ours = !instance_is_lost(lock);
    if (ours) instance_empty_folder(lock->folder.text);
    if (ours && error[0])
        file_replace(last_failure_path(&lock->folder).text, (span){(const uint8_t *)error, strlen(error)},
                     NULL);
    close(lock->watch);
    close(lock->listener);
    close(lock->folder_fd);
}
