// The bus client that uiproc, the command line and plugins share: a mirror of statesvc's state, and a way to
// send it commands. It survives restarts of statesvc. Use it from one thread; any thread may poll its
// descriptor.
#pragma once

#ifdef __cplusplus
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
extern "C" {
#endif

#include "proto/bus/message.h"
#include "proto/bus/state.h"

typedef struct bus_client bus_client;

typedef struct {
    refusal refused;  // REFUSAL_NONE when carried out
    char reason[640]; // for the user
} bus_reply;

typedef struct {
    void *user;
    // Each event, accepted command and report, in statesvc's order, before the revision that it led to.
    void (*on_message)(void *user, const message *m);
    // The mirror applied a whole revision, or was replaced by a snapshot. A snapshot comes at the start,
    // after statesvc restarts, and when this client falls too far behind; messages before it may have been
    // missed.
    void (*on_change)(void *user, bool snapshot);
    // The reply to a bus_send, once the mirror shows what the command did.
    void (*on_reply)(void *user, message_type command, const bus_reply *reply);
    // Have statesvc keep up to 64 MB of messages while this client is slow, rather than 2 MB.
    bool lossless;
    // Follow only the reports and the state's `connection`, `storage` and `relay`, and do not wake for
    // anything else.
    bool news_only;
    // The message at `index`, of a bus_inject or of the batch sent last, was refused, or ignored if that is
    // REFUSAL_NONE.
    void (*on_passed_over)(void *user, size_t index, refusal refused, const char *reason);
} bus_client_desc;

// Attaches to the instance in $ARWIC_INSTANCE without waiting for it. `desc` may be NULL.
bus_client *bus_open(const bus_client_desc *desc, failure *why);
void bus_close(bus_client *c);

bool bus_is_running(void); // whether the instance has a statesvc

// Readable whenever bus_pump has work, timers included.
int bus_fd(const bus_client *c);

// Takes in what has arrived and runs the callbacks; never blocks. True if the state or bus_connected changed.
bool bus_pump(bus_client *c);

// Pumps until something happens or `deadline` (a clock_now() time) has passed. False once it has.
bool bus_wait(bus_client *c, seconds deadline);

// Waits for the first snapshot.
bool bus_sync(bus_client *c, seconds deadline, failure *why);

bool bus_connected(const bus_client *c); // false before the first snapshot, and while statesvc is away

// The state of the session that this client follows: the one in `relay.shown`, unless bus_follow chose
// another. Never NULL. Empty before the first snapshot, and the last known state while statesvc is away. Ask
// again after each pump, as a relayed session's state is freed when its game leaves.
const app_state *bus_state(const bus_client *c);

// Follows this session for as long as it lasts, whichever is shown. 0 is Arwic's own.
void bus_follow(bus_client *c, uint32_t session_id);

// The state of Arwic's own session (0) or of one in `relay.clients`; else NULL.
const app_state *bus_session_state(const bus_client *c, uint32_t session_id);

// Queues a command, to be carried out at most once. A session or a generation of 0 is replaced by that of the
// session followed.
void bus_send(bus_client *c, const message *command);
size_t bus_unanswered(const bus_client *c);

// Sends a command and waits until the mirror shows what it did. False if refused or unanswered by `deadline`.
bool bus_call(bus_client *c, const message *command, seconds deadline, bus_reply *reply);

// Has statesvc apply events and commands as injected, in order and once each, and waits until it has. Each
// keeps its `at`, or is stamped on arrival if that is 0. A few thousand to a call is the fastest.
// A message whose origin is ORIGIN_REPLAYED keeps that origin.
// With a count of 0, it only waits until this client has seen all that statesvc did before.
bool bus_inject(bus_client *c, const message *messages, size_t count, seconds deadline, failure *why);

// The same in steps, so that one batch is packed while statesvc applies the one before: add until it is full,
// wait, and send. Send no command while a batch is being filled.
bool bus_injection_add(bus_client *c, const message *m, failure *why);
bool bus_injection_is_full(const bus_client *c);
bool bus_injection_wait(bus_client *c, seconds deadline, failure *why); // for the batch sent last
void bus_injection_send(bus_client *c);

#ifdef __cplusplus
}
#endif
