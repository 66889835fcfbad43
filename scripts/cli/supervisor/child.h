// One supervised program: starting it, detecting when it is up, and finding out why it ended.
#pragma once

#include <sys/types.h>

#include "common/base/bytes.h"
#include "common/base/clock.h"
#include "common/base/failure.h"

typedef enum { CHILD_NETD, CHILD_STATESVC, CHILD_UIPROC, CHILD_REALM, CHILD_PLAYER, CHILD_KINDS } child_kind;

extern const char *const child_names[CHILD_KINDS];

typedef struct {
    child_kind kind;
    pid_t pid; // 0 when it is not running
    bool up;
    int ready;           // while it starts, the pipe to which it writes a line once it is up; else -1
    char ready_line[16]; // that line, which for the realm is its port
    int output;          // the pipe that is its standard output and error until it opens its log; or -1
    failure last_words;  // the failure that it reported there, which needs no log to be written
    off_t log_start;     // where this run's part of the log begins
    int64_t built;       // when its program's file had last changed, as it started
    seconds started;
    seconds kill_at; // when it gets SIGKILL; NEVER until child_stop
} child;

child child_not_running(child_kind kind);

// `arguments` ends with NULL. `environment` is as environment_pack gives it, or empty.
bool child_start(child *c, const char *const *arguments, span environment, failure *why);

// Whether it is running, and its program has been rebuilt since it started.
bool child_is_stale(const child *c);

// Sends SIGTERM, if it is running. child_check kills it if it has not ended after a timeout.
void child_stop(child *c);

typedef enum {
    CHILD_UNCHANGED,
    CHILD_CAME_UP,
    CHILD_STOPPED,     // after child_stop
    CHILD_STOP_FAILED, // the same, but it did not end cleanly; `why` says how
    CHILD_QUIT,        // exited with 0 of its own accord
    CHILD_KILLED,      // by a signal that only comes from outside
    CHILD_CRASHED,     // or exited with an error; `why` says how
} child_event;

// Call when c->ready or c->output is readable, on SIGCHLD, and by child_deadline. Never blocks.
child_event child_check(child *c, failure *why);
seconds child_deadline(const child *c);
