// A reader's two sockets, reconnected when the publisher restarts or one of nng's endpoints hangs.
#pragma once

#include <stdatomic.h>

#include "common/bus/endpoint.h"

typedef struct {
    nng_socket socket;
    nng_dialer dialer;
    atomic_int pipes;                  // open connections
    atomic_uint connects, disconnects; // counted on nng's threads, which then signal `wake`
    waker *wake;
} dialed_socket;

typedef struct {
    const char *name;
    int folder;
    dialed_socket sub, req;
    seconds reconnect_at; // NEVER while both sockets work
    unsigned failures;    // checks in a row that found a publisher running, yet heard nothing from it
#if OLD_NNG
    int publisher_watch; // the writing end of the publisher's FIFO, which fails when it dies; or -1
    unsigned disconnects_at_watch;
    seconds redial_at; // 0, unless the publisher has just died
#endif
} dialers;

// `d` must not move afterwards. Call dialers_close even after a failure.
bool dialers_open(dialers *d, const char *name, waker *wake, failure *why);

// `d` and the waker are in use until `release` is called, perhaps on another thread.
void dialers_close(dialers *d, void (*release)(void *user), void *user);

// Reconnects if the sockets have been down for too long, and returns when to call it again. A hung listener
// can complete a handshake and then send nothing, so they count as up only while `receiving` is true.
seconds dialers_reconnect_if_due(dialers *d, bool receiving, seconds now);
