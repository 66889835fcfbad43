#include "scripts/cli/supervisor/child.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/bus/feed.h"
#include "scripts/cli/process.h"
#include "scripts/cli/supervisor/logs.h"

static const seconds STOP_TIMEOUT = 10, FEED_CHECK_INTERVAL = 0.002;

const char *const child_names[CHILD_KINDS] = {"netd", "statesvc", "uiproc", "realm"};

// These two are up when their feed is; the others say so on a pipe.
static bool has_feed(const child *c) { return c->kind == CHILD_NETD || c->kind == CHILD_STATESVC; }

child child_not_running(child_kind kind) { return (child){.kind = kind, .ready = -1, .kill_at = NEVER}; }

bool child_start(child *c, const char *const *arguments, failure *why) {
    *c = child_not_running(c->kind);
    int ready[2] = {-1, 0};
    if (!has_feed(c) && pipe2(ready, O_CLOEXEC | O_NONBLOCK) != 0) return failed(why, "too many open files");
    logs_note(child_names[c->kind], "starting it");
    int log = logs_open(child_names[c->kind]);
    c->log_start = lseek(log, 0, SEEK_END);
    // An orphaned uiproc is killed outright: it has nothing to save, and may be stuck in the graphics driver.
    pid_t pid = process_start(&(process_desc){.path = path_of_program(child_names[c->kind]).text,
                                              .arguments = arguments,
                                              .output = log,
                                              .ready = ready[1],
                                              .orphan_signal = c->kind == CHILD_UIPROC ? SIGKILL : SIGTERM},
                              why);
    close(log);
    if (ready[1]) close(ready[1]);
    if (pid < 0) {
        if (ready[0] >= 0) close(ready[0]);
        return false;
    }
    c->pid = pid;
    c->ready = ready[0];
    c->started = clock_now();
    return true;
}

void child_stop(child *c) {
    if (!c->pid || c->kill_at != NEVER) return;
    siginfo_t stopped = {0};
    waitid(P_PID, (id_t)c->pid, &stopped, WSTOPPED | WNOHANG | WNOWAIT);
    kill(c->pid, SIGTERM);
    if (stopped.si_pid) kill(c->pid, SIGCONT);
    c->kill_at = clock_now() + STOP_TIMEOUT;
}

static void close_ready(child *c) {
    if (c->ready >= 0) close(c->ready);
    c->ready = -1;
}

static bool poll_ready(child *c) {
    int publisher;
    if (has_feed(c)) return feed_is_up(child_names[c->kind], &publisher) && publisher == c->pid;
    if (c->ready < 0) return false;
    ssize_t got = read(c->ready, c->ready_line, sizeof c->ready_line - 1);
    if (got >= 0) close_ready(c);
    c->ready_line[strcspn(c->ready_line, "\n")] = '\0';
    return got > 0;
}

static child_event classify_exit(const child *c, int status, failure *why) {
    const char *name = child_names[c->kind];
    if (c->kill_at != NEVER) return CHILD_STOPPED;
    if (WIFSIGNALED(status)) {
        int number = WTERMSIG(status);
        failure_set(why, "%s died: %s", name, strsignal(number));
        logs_note(name, why->text);
        bool external = number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP;
        return external ? CHILD_KILLED : CHILD_CRASHED;
    }
    if (WEXITSTATUS(status) == 0) return CHILD_QUIT;
    if (!logs_last_line(name, c->log_start, why))
        failure_set(why, "%s exited with status %d", name, WEXITSTATUS(status));
    return CHILD_CRASHED;
}

child_event child_check(child *c, failure *why) {
    if (!c->pid) return CHILD_UNCHANGED;
    if (!c->up && poll_ready(c)) {
        c->up = true;
        return CHILD_CAME_UP;
    }
    if (clock_now() >= c->kill_at) {
        kill(c->pid, SIGKILL);
        c->kill_at += STOP_TIMEOUT;
    }
    int status;
    if (waitpid(c->pid, &status, WNOHANG) != c->pid) return CHILD_UNCHANGED;
    close_ready(c);
    c->pid = 0;
    return classify_exit(c, status, why);
}

seconds child_deadline(const child *c) {
    if (!c->pid) return NEVER;
    return has_feed(c) && !c->up ? clock_now() + FEED_CHECK_INTERVAL : c->kill_at;
}
