#include "scripts/cli/instance.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/base/waker.h"
#include "common/bus/client.h"
#include "common/bus/feed.h"

enum { ANSWER_LIMIT = 4096, BACKLOG = 128, RETRY_MS = 5 };

static const seconds LEFTOVER_PATIENCE = 12; // a killed launcher's netd is still logging off

static const char *const FEEDS[] = {"netd", "statesvc"};

static int open_folder(file_path *folder, failure *why) {
    if (!instance_folder(folder, why)) return -1;
    int fd = open(folder->text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0) failure_set(why, "cannot open %s: %s", folder->text, strerror(errno));
    return fd;
}

// The address goes through the folder's descriptor, as the folder's own path may be too long for a socket.
static int open_socket(int folder, bool listening) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/launcher.sock", folder);
    int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listening ? bind(fd, (struct sockaddr *)&address, sizeof address) == 0 && listen(fd, BACKLOG) == 0
                  : connect(fd, (struct sockaddr *)&address, sizeof address) == 0)
        return fd;
    close(fd);
    return -1;
}

static int connect_to_launcher(void) {
    file_path path;
    int folder = open_folder(&path, NULL);
    if (folder < 0) return -1;
    int fd = open_socket(folder, false);
    close(folder);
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

// A statesvc run by hand is an instance too.
bool instance_is_running(void) { return has_launcher() || bus_is_running(); }

static file_path last_failure_path(const file_path *folder) {
    return path_format("%s/failure", folder->text);
}

bool instance_require(failure *why) {
    file_path folder;
    if (!instance_folder(&folder, why)) return false;
    if (instance_is_running()) return true;
    buffer last = {0};
    if (file_read(last_failure_path(&folder).text, ANSWER_LIMIT, &last, NULL))
        failure_set(why, "Arwic is not running (instance '%s'); it last failed with: %s", instance_name(),
                    (const char *)last.data);
    else
        failure_set(why, "Arwic is not running (instance '%s'); start it with `arwic play`", instance_name());
    buffer_free(&last);
    return false;
}

file_path instance_log(const char *program) {
    return path_in_state(path_format("logs/%s/%s.log", instance_name(), program).text);
}

static json_t *converse(int fd, const char *request, seconds deadline, failure *why) {
    char text[ANSWER_LIMIT];
    send(fd, request, strlen(request), MSG_NOSIGNAL);
    bool in_time = waker_wait_for(fd, deadline);
    ssize_t size = recv(fd, text, sizeof text, 0);
    close(fd);

    json_t *answer = size > 0 ? json_loadb(text, (size_t)size, 0, NULL) : NULL;
    const char *error = json_string_value(json_object_get(answer, "error"));
    if (answer && !error) return answer;
    if (!error) error = in_time ? "Arwic has stopped" : "the launcher did not answer in time";
    failure_set(why, "%s", error);
    json_decref(answer);
    return NULL;
}

json_t *launcher_ask(const char *request, seconds deadline, failure *why) {
    int fd = connect_to_launcher();
    if (fd >= 0) return converse(fd, request, deadline, why);
    failure_set(why, "instance '%s' has no launcher: its programs were started by hand", instance_name());
    return NULL;
}

// Wakes it too, as it may have been suspended with Ctrl-Z.
static bool end_process(const char *program, pid_t pid, seconds deadline, failure *why) {
    int process = (int)syscall(SYS_pidfd_open, pid, 0);
    kill(pid, SIGCONT);
    kill(pid, SIGTERM);
    if (process < 0) return true; // it has just ended
    bool ended = waker_wait_for(process, deadline);
    close(process);
    return ended || failed(why, "%s (process %d) did not end in time", program, pid);
}

// -1 if there is none, and 0 if it is hidden from us.
static pid_t launcher_pid(void) {
    struct ucred peer = {0};
    int fd = connect_to_launcher();
    if (fd < 0) return -1;
    getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
    close(fd);
    return peer.pid;
}

// Programs that were started by hand, or whose launcher was killed, are ended one by one.
bool instance_stop(seconds deadline, failure *why) {
    pid_t pid = launcher_pid();
    if (pid == 0)
        return failed(why, "instance '%s' runs in another container; stop it there", instance_name());
    if (pid > 0 && !end_process("the launcher", pid, deadline, why)) return false;
    for (size_t i = 0; pid < 0 && i < COUNT_OF(FEEDS); i++) {
        int publisher;
        if (feed_is_up(FEEDS[i], &publisher) && !end_process(FEEDS[i], publisher, deadline, why))
            return false;
    }
    return true;
}

void launcher_answer(int peer, json_t *answer) {
    char text[ANSWER_LIMIT];
    size_t size = json_dumpb(answer, text, sizeof text, 0);
    if (size <= sizeof text) send(peer, text, size, MSG_NOSIGNAL | MSG_DONTWAIT);
    json_decref(answer);
    close(peer);
}

static int remove_below_top(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about, (void)kind;
    if (walk->level) remove(path);
    return 0;
}

void empty_folder(const char *path) {
    enum { OPEN_AT_ONCE = 8 };
    nftw(path, remove_below_top, OPEN_AT_ONCE, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static bool leftovers_have_gone(failure *why) {
    seconds give_up = clock_now() + LEFTOVER_PATIENCE;
    for (size_t i = 0; i < COUNT_OF(FEEDS); i++)
        for (int pid; feed_is_up(FEEDS[i], &pid); poll(NULL, 0, RETRY_MS))
            if (clock_now() > give_up)
                return failed(why, "instance '%s' still has a %s running (process %d); end it first",
                              instance_name(), FEEDS[i], pid);
    return true;
}

// The kernel lets go of a killed launcher's lock a moment after `kill` returns.
static bool take_lock(int lock) {
    enum { TRIES = 20 };
    for (int i = 0; i < TRIES; i++, poll(NULL, 0, RETRY_MS))
        if (flock(lock, LOCK_EX | LOCK_NB) == 0) return true;
    return false;
}

bool instance_take(instance_claim *claim, failure *why) {
    claim->lock = open_folder(&claim->folder, why);
    if (claim->lock < 0) return false;
    if (!take_lock(claim->lock)) {
        failure_set(
            why,
            "Arwic is already running (instance '%s'); end it with `arwic stop`, or start another with "
            "--instance NAME",
            instance_name());
    } else if (leftovers_have_gone(why)) {
        empty_folder(claim->folder.text);
        claim->listener = open_socket(claim->lock, true);
        if (claim->listener >= 0 && fcntl(claim->lock, F_OFD_SETLK, &(struct flock){.l_type = F_RDLCK}) == 0)
            return true;
        failure_set(why, "cannot make a socket in %s: %s", claim->folder.text, strerror(errno));
    }
    close(claim->lock);
    return false;
}

void instance_release(instance_claim *claim, const char *error) {
    empty_folder(claim->folder.text);
    if (error[0])
        file_replace(last_failure_path(&claim->folder).text, (span){(const uint8_t *)error, strlen(error)},
                     NULL);
    close(claim->listener);
    close(claim->lock);
}
