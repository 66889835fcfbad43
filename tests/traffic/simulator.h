// A client's session and the mock server, joined by a simulated network and run on a simulated clock.
#pragma once

#include "common/base/vector.h"
#include "tests/traffic/mock_server.h"

typedef struct simulator simulator;

// A datagram that is being sent.
typedef struct {
    side from;
    server_port port;
    span bytes;
    datagram d;
} sent_datagram;

// A datagram that has yet to arrive. It owns its bytes.
typedef struct {
    seconds due;
    side from;
    server_port port;
    span bytes;
} delayed_datagram;

// Set what you need of the first group, and the server's options; then call simulator_start.
struct simulator {
    uint64_t seed;
    double loss, duplication, delaying; // chances, both ways
    seconds distance;                   // added to every datagram's time on the way
    uint32_t iteration;                 // the client's; MOCK_ITERATION when 0
    void *user;
    bool (*drops)(simulator *r, const sent_datagram *p);        // sees every datagram
    void (*on_event)(simulator *r, const message *m);           // what the session publishes
    void (*on_server_received)(simulator *r, const message *m); // what reaches the server
    mock_server server;

    seconds now;
    client_session *client;
    unsigned published[MESSAGE_TYPES], heard[MESSAGE_TYPES]; // how many of each
    rng random;
    VECTOR(delayed_datagram) in_flight;
};

#define SIMULATOR_PASSWORD "swordfish"

void simulator_start(simulator *r);
void simulator_free(simulator *r);

// Runs up to the next moment at which something happens, but not past `limit`. False at the limit.
bool simulator_step(simulator *r, seconds limit);
void simulator_run(simulator *r, seconds duration);

// Runs until `condition` holds, for at most `duration`; yields whether it does.
#define simulator_run_until(r, condition, duration)                                                          \
    __extension__({                                                                                          \
        for (seconds limit_ = (r)->now + (duration); !(condition) && simulator_step(r, limit_);) continue;   \
        (bool)(condition);                                                                                   \
    })

// Starts, and runs until the DAT files have been accepted. False if that does not happen.
bool simulator_log_in(simulator *r);

// Has the client send a *_sent event.
bool simulator_send(simulator *r, const message *event);
