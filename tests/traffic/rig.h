// A client's session and the mock server, joined by a simulated network and run on a simulated clock.
#pragma once

#include "tests/traffic/mock_server.h"

typedef struct rig rig;

// A datagram that is setting out.
typedef struct {
    side from;
    server_port port;
    span bytes;
    datagram d;
} passage;

// Set what you need of the first group, and the server's habits; then call rig_start.
struct rig {
    uint64_t seed;
    double loss, doubling, delaying; // chances, both ways
    seconds distance;                // added to every datagram's time on the way
    uint32_t iteration;              // the client's; MOCK_ITERATION when 0
    void *user;
    bool (*drops)(rig *r, const passage *p);    // sees every datagram
    void (*on_event)(rig *r, const message *m); // what the session publishes
    void (*on_heard)(rig *r, const message *m); // what reaches the server
    mock_server server;

    seconds now;
    session *client;
    unsigned published[MESSAGE_TYPES], heard[MESSAGE_TYPES]; // how many of each
    rng random;
    buffer flights;
};

#define RIG_PASSWORD "swordfish"

void rig_start(rig *r);
void rig_free(rig *r);

// Runs up to the next moment at which something happens, but not past `limit`. False at the limit.
bool rig_step(rig *r, seconds limit);
void rig_run(rig *r, seconds duration);

// Runs until `condition` holds, for at most `duration`; yields whether it does.
#define rig_run_until(r, condition, duration)                                                                \
    __extension__({                                                                                          \
        for (seconds limit_ = (r)->now + (duration); !(condition) && rig_step(r, limit_);) continue;         \
        (bool)(condition);                                                                                   \
    })

// Starts, and runs until the DAT files have been accepted. False if that does not happen.
bool rig_log_in(rig *r);

// Has the client send a *_sent event.
bool rig_send(rig *r, const message *event);
