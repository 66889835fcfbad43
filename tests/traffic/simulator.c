// The simulated network.
#include "tests/traffic/simulator.h"

#include <stdlib.h>

static const seconds LATENCY = 0.02, LONGEST_DELAY = 0.4, TICK = 1e-6;

static void send_over_network(simulator *r, side from, server_port port, span bytes) {
    sent_datagram p = {from, port, bytes};
    if (r->drops && (!datagram_read(bytes, &p.d) || r->drops(r, &p))) return;
    int copies = rng_unit(&r->random) < r->duplication ? 2 : 1;
    for (int i = 0; i < copies; i++) {
        if (rng_unit(&r->random) < r->loss) continue;
        seconds delay = rng_unit(&r->random) < r->delaying ? LONGEST_DELAY * rng_unit(&r->random) : 0;
        uint8_t *copy = memory_resize(NULL, bytes.size, 1);
        memcpy(copy, bytes.data, bytes.size);
        vector_push(&r->in_flight, (delayed_datagram){.due = r->now + LATENCY + r->distance + delay,
                                                      .from = from,
                                                      .port = port,
                                                      .bytes = {copy, bytes.size}});
    }
}

static void client_transmits(void *user, server_port to, span bytes) {
    send_over_network(user, SIDE_CLIENT, to, bytes);
}
static void server_transmits(void *user, server_port from, span bytes) {
    send_over_network(user, SIDE_SERVER, from, bytes);
}

static void client_publishes(void *user, const message *m) {
    simulator *r = user;
    r->published[m->type]++;
    if (r->on_event) r->on_event(r, m);
}

static void server_hears(void *user, const message *m) {
    simulator *r = user;
    r->heard[m->type]++;
    if (r->on_server_received) r->on_server_received(r, m);
}

void simulator_start(simulator *r) {
    r->random = (rng){r->seed};
    r->now = 1000;
    r->server.user = r;
    r->server.transmit = server_transmits;
    r->server.on_message = server_hears;
    r->server.random = (rng){~r->seed};
    client_session_desc desc = {.host = "ace.example",
                                .port = 9050,
                                .account = "TesteR",
                                .password = SIMULATOR_PASSWORD,
                                .iterations = {r->iteration ? r->iteration : MOCK_ITERATION, 994, 982},
                                .user = r,
                                .transmit = client_transmits,
                                .publish = client_publishes};
    r->client = client_session_new(&desc, NULL);
}

// Receivers may transmit, and so lengthen the list, while it is walked.
static void deliver_due(simulator *r) {
    size_t kept = 0;
    for (size_t i = 0; i < r->in_flight.count; i++) {
        delayed_datagram f = r->in_flight.items[i];
        if (f.due > r->now) {
            r->in_flight.items[kept] = f;
            kept++;
            continue;
        }
        if (f.from == SIDE_CLIENT)
            mock_receive(&r->server, f.port, f.bytes, r->now);
        else
            client_session_receive(r->client, f.port, f.bytes, r->now);
        free((void *)f.bytes.data);
    }
    r->in_flight.count = kept;
}

static void flush(simulator *r) {
    client_session_flush(r->client, r->now);
    mock_flush(&r->server, r->now);
}

// A deadline that a flush leaves in the past would keep a real loop spinning.
bool simulator_step(simulator *r, seconds limit) {
    flush(r);
    seconds next = fmin(client_session_deadline(r->client), mock_deadline(&r->server));
    if (next <= r->now) abort();
    for (size_t i = 0; i < r->in_flight.count; i++) next = fmin(next, r->in_flight.items[i].due);
    r->now = fmin(next + TICK, limit);
    deliver_due(r);
    flush(r);
    return r->now < limit;
}

void simulator_run(simulator *r, seconds duration) {
    for (seconds limit = r->now + duration; simulator_step(r, limit);) continue;
}

bool simulator_log_in(simulator *r) {
    simulator_start(r);
    (void)simulator_run_until(r, r->heard[EVENT_dats_accepted_sent] || client_session_outcome(r->client),
                              120);
    return r->heard[EVENT_dats_accepted_sent];
}

bool simulator_send(simulator *r, const message *event) {
    return client_session_send(r->client, event, r->now, NULL);
}

void simulator_free(simulator *r) {
    client_session_free(r->client);
    mock_free(&r->server);
    for (size_t i = 0; i < r->in_flight.count; i++) free((void *)r->in_flight.items[i].bytes.data);
    vector_free(&r->in_flight);
}
