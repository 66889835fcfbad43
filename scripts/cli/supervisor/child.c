#include "scripts/cli/supervisor/child.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/bus/feed.h"
#include "scripts/cli/process.h"
#include "scripts/cli/supervisor/environment.h"
#include "scripts/cli/supervisor/logs.h"

enum { PIPE_CAPACITY = 64 << 10 };

static const seconds STOP_TIMEOUT = 10, FEED_CHECK_INTERVAL = 0.002;

const char *const child_names[CHILD_KINDS] = {"netd", "statesvc", "uiproc", "realm", "player"};

// These two are up when their feed is, and the scripted player at once; the others say so on a pipe.
static bool has_feed(const child *c) { return c->kind == CHILD_NETD || c->kind == CHILD_STATESVC; }

static bool has_ready_pipe(const child *c) { return c->kind == CHILD_UIPROC || c->kind == CHILD_REALM; }

child child_not_running(child_kind kind) {
    return (child){.kind = kind, .ready = -1, .output = -1, .kill_at = NEVER};
}

static void close_pipe(int *end) {
    if (*end >= 0) close(*end);
    *end = -1;
}

static void close_pipes(child *c) {
    close_pipe(&c->ready);
    close_pipe(&c->output);
}

// Returns the end to write to, or -1.
static int open_pipe(int *read_end) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0) return -1;
    *read_end = ends[0];
    return ends[1];
}

static file_path program_of(const child *c) {
    return path_of_program(c->kind == CHILD_PLAYER ? "../../bin/arwic" : child_names[c->kind]);
}

bool child_is_stale(const child *c) { return c->pid && file_modified_ns(program_of(c).text) != c->built; }

bool child_start(child *c, const char *const *arguments, span environment, failure *why) {
    *c = child_not_running(c->kind);
    logs_note(child_names[c->kind], "starting it");
    int log = logs_open(child_names[c->kind]);
    c->log_start = lseek(log, 0, SEEK_END);
    close(log);
    int output = open_pipe(&c->output);
    int ready = has_ready_pipe(c) ? open_pipe(&c->ready) : 0;
    file_path program = program_of(c);
    c->built = file_modified_ns(program.text);
    char **variables = environment_with(environment);
    // An orphaned uiproc is killed outright: it has nothing to save, and may be stuck in the graphics driver.
    process_desc desc = {.path = program.text,
                         .arguments = arguments,
                         .environment = variables,
                         .output = output,
                         .ready = ready,
                         .orphan_signal = c->kind == CHILD_UIPROC ? SIGKILL : SIGTERM};
    pid_t pid = -1;
    if (output < 0 || ready < 0)
        failure_set(why, "too many open files");
    else
        pid = process_start(&desc, why);
    free((void *)variables);
    close_pipe(&output);
    if (has_ready_pipe(c)) close_pipe(&ready);
    if (pid < 0) {
        close_pipes(c);
        return false;
    }
    c->pid = pid;
    c->up = c->kind == CHILD_PLAYER;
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

// Passes what it has printed on to its log, and keeps the last line of the form "PROGRAM: reason".
static void read_output(child *c) {
    if (c->output < 0) return;
    char text[PIPE_CAPACITY + 1];
    ssize_t size = read(c->output, text, PIPE_CAPACITY);
    if (size == 0) close_pipe(&c->output);
    if (size <= 0) return;
    text[size] = '\0';
    logs_append(child_names[c->kind], text);
    file_path prefix = path_format("%s: ", child_names[c->kind]);
    size_t length = strlen(prefix.text);
    for (char *rest = text; rest;) {
        const char *line = strsep(&rest, "\n");
        if (strncmp(line, prefix.text, length) == 0) failure_set(&c->last_words, "%s", line + length);
    }
}

static bool poll_ready(child *c) {
    int publisher;
    if (has_feed(c)) return feed_is_up(child_names[c->kind], &publisher) && publisher == c->pid;
    if (c->ready < 0) return false;
    ssize_t got = read(c->ready, c->ready_line, sizeof c->ready_line - 1);
    if (got >= 0) close_pipe(&c->ready);
    c->ready_line[strcspn(c->ready_line, "\n")] = '\0';
    return got > 0;
}

static child_event classify_exit(const child *c, int status, failure *why) {
    const char *name = child_names[c->kind];
    if (WIFSIGNALED(status)) {
        int number = WTERMSIG(status);
        failure_set(why, "%s died: %s", name, strsignal(number));
        logs_note(name, why->text);
        bool external = number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP;
        return external ? CHILD_KILLED : CHILD_CRASHED;
    }
    if (WEXITSTATUS(status) == 0) return CHILD_QUIT;
    if (c->last_words.text[0])
        *why = c->last_words;
    else if (!logs_last_line(name, c->log_start, why))
        failure_set(why, "%s exited with status %d", name, WEXITSTATUS(status));
    return CHILD_CRASHED;
}

// A program that is still starting dies of the SIGTERM itself.
static child_event classify_stop(const child *c, int status, failure *why) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM) return CHILD_STOPPED;
    return classify_exit(c, status, why) == CHILD_QUIT ? CHILD_STOPPED : CHILD_STOP_FAILED;
}

child_event child_check(child *c, failure *why) {
    if (!c->pid) return CHILD_UNCHANGED;
    read_output(c);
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
    read_output(c);
    close_pipes(c);
    c->pid = 0;
    return c->kill_at == NEVER ? classify_exit(c, status, why) : classify_stop(c, status, why);
}

seconds child_deadline(const child *c) {
    if (!c->pid) return NEVER;
    return has_feed(c) && !c->up ? clock_now() + FEED_CHECK_INTERVAL : c->kill_at;
}
