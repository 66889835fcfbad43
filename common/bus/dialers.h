// A reader's two sockets, kept connected through restarts of the publisher and nng's stuck endpoints.
#pragma once

#include <stdatomic.h>

#include "common/bus/endpoint.h"

typedef struct {
    nng_socket socket;
    nng_dialer dialer;
    atomic_int pipes;
    atomic_uint arrivals, losses; // counted on nng's threads, which then ring the waker
    const waker *wake;
} dialed_socket;

typedef struct {
    const char *name;
    int folder;
    dialed_socket sub, req;
    seconds mend_at; // NEVER while both work
    unsigned failures;
} dialers;

// `d` must not move afterwards. Call dialers_close even after a failure.
bool dialers_open(dialers *d, const char *name, waker *wake, failure *why);

// `d` and the waker are in use until `release` is called, on another thread.
void dialers_close(dialers *d, void (*release)(void *user), void *user);

// Has the connections made afresh if they are overdue. A stuck listener can complete a handshake and then say
// nothing, so only `hearing` the publisher shows that they work. Returns when to call it again.
seconds dialers_mend(dialers *d, bool hearing, seconds now);
