// One supervised program: starting it, knowing when it is up, and reading what it said when it died.
#pragma once

#include <sys/types.h>

#include "common/base/clock.h"
#include "common/base/failure.h"

typedef enum { CHILD_NETD, CHILD_STATESVC, CHILD_UIPROC, CHILD_REALM, CHILD_KINDS } child_kind;

extern const char *const child_names[CHILD_KINDS];

typedef struct {
    child_kind kind;
    pid_t pid; // 0 when it is not running
    bool up;
    int ready;         // while it starts, a pipe on which it says that it is up; else -1
    char greeting[16]; // what it said there: the realm's port
    off_t log_start;
    seconds started, kill_at; // kill_at is NEVER until it is asked to end
} child;

child child_idle(child_kind kind);

// `arguments` ends with NULL.
bool child_start(child *c, const char *const *arguments, failure *why);

// Asks it to end, and child_check kills it if it has not after a while. Does nothing if it is not running.
void child_stop(child *c);

typedef enum {
    CHILD_UNCHANGED,
    CHILD_CAME_UP,
    CHILD_STOPPED, // after child_stop
    CHILD_QUIT,    // exited with 0 unasked
    CHILD_KILLED,  // by a signal that only comes from outside
    CHILD_CRASHED, // or failed; `why` says how
} child_news;

// Call when c->ready is readable, on SIGCHLD, and by child_deadline. Never blocks.
child_news child_check(child *c, failure *why);
seconds child_deadline(const child *c);
