// Keeps an instance's programs running, and carries out the requests of the control socket. A stop signal
// ends them all, as do closing the window and removing the runtime folder. While a game is connected through
// the relay the instance lingers instead: it goes on with no window, and ends when the last game has left.
#pragma once

#include <stdint.h>

#include "scripts/cli/supervisor/child.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"

enum { SUPERVISOR_MAX_CLIENTS = 32 };

typedef struct {
    bool window;
    const char *realm_data;   // the practice realm's game data; NULL for no realm
    const char *realm_owner;  // the instance whose characters it has
    const char *realm_option; // one more for its command line, or NULL
} supervisor_desc;

// What statesvc last said of the relay.
typedef struct {
    bool live;
    size_t games;         // connected, other than the scripted player
    uint32_t player_port; // to which the scripted player should connect; 0 for no player
} supervisor_relay;

// One program's place in the instance, which outlasts each of its processes.
typedef struct {
    child current;
    seconds start_at;   // NEVER unless a start is scheduled
    bool enabled;       // the instance should have this program
    bool was_up;        // it has come up at least once
    unsigned crashes;   // in a row
    buffer environment; // of the command that last restarted it
} child_slot;

// A connection to the control socket.
typedef struct {
    int fd;
    enum { CLIENT_READING_REQUEST, CLIENT_AWAITING_RESTART, CLIENT_IS_WINDOW } state;
    child_kind restarting;
} control_client;

typedef struct {
    supervisor_desc desc;
    instance_lock lock;
    int64_t built; // when the launcher's own file had last changed, as it started
    int stop_signals, child_signals;
    child_slot slots[CHILD_KINDS];
    child old_window; // stays until its replacement is up
    char realm_port[16];
    control_client clients[SUPERVISOR_MAX_CLIENTS];
    size_t client_count;
    supervisor_relay relay;
    seconds unsure_until; // a game that statesvc has not reported may be connected until then
    bool folder_lost;
    bool lingering, stopping;
    failure failure; // why it is stopping, if not on request
} supervisor;

// Locks the instance and starts its programs. Call it before anything starts a thread.
bool supervisor_open(supervisor *s, const supervisor_desc *desc, failure *why);

// Sleeps until there is something to do or `extra_fd` (may be -1) is readable. False once everything has
// stopped.
bool supervisor_wait(supervisor *s, int extra_fd);

// Does what there is to do.
void supervisor_step(supervisor *s);

void supervisor_set_relay(supervisor *s, supervisor_relay relay);

bool supervisor_all_up(const supervisor *s);

// Starts ending everything in order, or lingers. `reason` is NULL unless this is a failure.
void supervisor_stop(supervisor *s, const char *reason);

// After the last step. False if it stopped for a failure.
bool supervisor_close(supervisor *s, failure *why);
