// The simulated network.
#include "tests/traffic/rig.h"

#include <stdlib.h>

static const seconds LATENCY = 0.02, LONGEST_DELAY = 0.4, TICK = 1e-6;

typedef struct {
    seconds due;
    side from;
    server_port port;
    span bytes;
} flight;

static void launch(rig *r, side from, server_port port, span bytes) {
    passage p = {from, port, bytes};
    if (r->drops && (!datagram_read(bytes, &p.d) || r->drops(r, &p))) return;
    for (int copies = rng_unit(&r->random) < r->doubling ? 2 : 1; copies--;) {
        if (rng_unit(&r->random) < r->loss) continue;
        seconds delay = rng_unit(&r->random) < r->delaying ? LONGEST_DELAY * rng_unit(&r->random) : 0;
        span copy = {memcpy(memory_resize(NULL, bytes.size, 1), bytes.data, bytes.size), bytes.size};
        buffer_add(&r->flights, &(flight){r->now + LATENCY + r->distance + delay, from, port, copy},
                   sizeof(flight));
    }
}

static void client_transmits(void *user, server_port to, span bytes) { launch(user, SIDE_CLIENT, to, bytes); }
static void server_transmits(void *user, server_port from, span bytes) {
    launch(user, SIDE_SERVER, from, bytes);
}

static void client_publishes(void *user, const message *m) {
    rig *r = user;
    r->published[m->type]++;
    if (r->on_event) r->on_event(r, m);
}

static void server_hears(void *user, const message *m) {
    rig *r = user;
    r->heard[m->type]++;
    if (r->on_heard) r->on_heard(r, m);
}

void rig_start(rig *r) {
    r->random = (rng){r->seed};
    r->now = 1000;
    r->server.user = r;
    r->server.transmit = server_transmits;
    r->server.hear = server_hears;
    r->server.random = (rng){~r->seed};
    session_desc desc = {.host = "ace.example",
                         .port = 9050,
                         .account = "TesteR",
                         .password = RIG_PASSWORD,
                         .iterations = {r->iteration ? r->iteration : MOCK_ITERATION, 994, 982},
                         .user = r,
                         .transmit = client_transmits,
                         .publish = client_publishes};
    r->client = session_new(&desc, NULL);
}

static flight *flights_of(const rig *r) { return (flight *)r->flights.data; }
static size_t flight_count(const rig *r) { return r->flights.size / sizeof(flight); }

// Receivers may transmit, and so lengthen the list, while it is walked.
static void land_flights(rig *r) {
    size_t kept = 0;
    for (size_t i = 0; i < flight_count(r); i++) {
        flight f = flights_of(r)[i];
        if (f.due > r->now) {
            flights_of(r)[kept++] = f;
            continue;
        }
        if (f.from == SIDE_CLIENT)
            mock_receive(&r->server, f.port, f.bytes, r->now);
        else
            session_receive(r->client, f.port, f.bytes, r->now);
        free((void *)f.bytes.data);
    }
    r->flights.size = kept * sizeof(flight);
}

static void flush(rig *r) {
    session_flush(r->client, r->now);
    mock_flush(&r->server, r->now);
}

// A deadline that a flush leaves in the past would keep a real loop spinning.
bool rig_step(rig *r, seconds limit) {
    flush(r);
    seconds next = fmin(session_deadline(r->client), mock_deadline(&r->server));
    if (next <= r->now) abort();
    for (size_t i = 0; i < flight_count(r); i++) next = fmin(next, flights_of(r)[i].due);
    r->now = fmin(next + TICK, limit);
    land_flights(r);
    flush(r);
    return r->now < limit;
}

void rig_run(rig *r, seconds duration) {
    for (seconds limit = r->now + duration; rig_step(r, limit);) continue;
}

bool rig_log_in(rig *r) {
    rig_start(r);
    (void)rig_run_until(r, r->heard[EVENT_dats_accepted_sent] || session_outcome(r->client), 120);
    return r->heard[EVENT_dats_accepted_sent];
}

bool rig_send(rig *r, const message *event) { return session_send(r->client, event, r->now, NULL); }

void rig_free(rig *r) {
    session_free(r->client);
    mock_free(&r->server);
    for (size_t i = 0; i < flight_count(r); i++) free((void *)flights_of(r)[i].bytes.data);
    buffer_free(&r->flights);
}
