// Keeps an instance's programs running, and carries out `status` and `restart`. A stop signal ends them all.
#pragma once

#include "scripts/cli/child.h"
#include "scripts/cli/instance.h"

enum { MOST_ASKERS = 32 };

typedef struct {
    bool window;
    const char *realm_data; // the practice realm's game data; NULL for no realm
} supervisor_desc;

typedef struct {
    child now;
    seconds start_at; // NEVER unless a start is due
    bool wanted, was_up;
    unsigned crashes; // in a row
} post;

typedef struct {
    int fd;
    enum { ASKER_NEW, ASKER_RESTART } waiting_for;
    child_kind restarting;
} asker;

typedef struct {
    supervisor_desc desc;
    instance_claim claim;
    int stop_signals, child_signals;
    post posts[CHILD_KINDS];
    child old_window; // stays until its replacement is up
    char realm_port[16];
    asker askers[MOST_ASKERS];
    size_t asker_count;
    bool stopping;
    failure failure; // why it is stopping, if not on request
} supervisor;

// Claims the instance and starts its programs. Call it before anything starts a thread.
bool supervisor_open(supervisor *s, const supervisor_desc *desc, failure *why);

// Sleeps until there is something to do or `also` (may be -1) is readable, and does it.
// False once everything has stopped.
bool supervisor_step(supervisor *s, int also);

bool supervisor_all_up(const supervisor *s);

// Starts ending everything, in order. `reason` is NULL unless this is a failure.
void supervisor_stop(supervisor *s, const char *reason);

// After the last step. False if it stopped for a failure.
bool supervisor_close(supervisor *s, failure *why);
