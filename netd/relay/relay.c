// Starts and stops the forwarder, and paces the follower.
#include "netd/relay/relay.h"

#include <stdlib.h>
#include <unistd.h>

#include "netd/relay/forwarder.h"

// While traffic flows, the ring is read at this interval, and the forwarder has nobody to wake.
static const seconds READ_EVERY = 0.1;

struct relay {
    const relay_bus *bus;
    waker wake;
    store_mapping mapping; // these two are made when they are first needed
    follower *follower;
    forwarder *forwarder; // NULL unless it is listening
    seconds next_read;

    relay_target wanted;
    int lookup; // of the wanted server; -1 when there is none
    seconds lookup_deadline;
    uint64_t
        answer_after; // a `relay_listening` is owed, once the ring has been read to here; else UINT64_MAX
};

static void publish(const relay *r, const message *event, seconds now) {
    publisher_send(&r->bus->to, event, ORIGIN_LIVE, now);
}

static void end_lookup(relay *r) {
    if (r->lookup >= 0) close(r->lookup);
    r->lookup = -1;
}

static void forget_games(relay *r, seconds now) {
    relay_store *store = r->mapping.store;
    forwarder_stop(r->forwarder);
    r->forwarder = NULL;
    store->listening = false;
    for (size_t slot = 0; slot < ROUTE_LIMIT; slot++) store->routes[slot].id = 0;
    ring_put(&store->ring, &(ring_record){.kind = RING_STOP, .at = now}, (span){0});
    r->next_read = now;
}

relay *relay_open(const relay_bus *bus, failure *why) {
    relay *r = memory_allocate(1, sizeof *r);
    *r = (relay){.bus = bus, .lookup = -1, .answer_after = UINT64_MAX};
    if (!waker_open(&r->wake, why)) {
        relay_close(r);
        return NULL;
    }
    if (!store_reopen(&r->mapping)) return r;
    relay_store *store = r->mapping.store;
    r->follower = follower_new(store, bus);
    if (store->listening) r->forwarder = forwarder_start(store, &r->wake, NULL);
    if (!r->forwarder) forget_games(r, clock_now());
    return r;
}

void relay_close(relay *r) {
    if (!r) return;
    forwarder_stop(r->forwarder);
    if (r->follower) {
        follower_free(r->follower);
        store_close(&r->mapping);
    }
    end_lookup(r);
    waker_close(&r->wake);
    free(r);
}

void relay_stop_listening(relay *r, seconds now) {
    end_lookup(r);
    r->answer_after = UINT64_MAX;
    if (r->forwarder) forget_games(r, now);
}

// Starting.

static void open_store(relay *r, seconds now) {
    failure why;
    if (!store_create(&r->mapping, &why)) {
        failure_set(&why, "Games will be disconnected if netd restarts: %s.", why.text);
        publish(r, event_of(relay_notice, .text = why.text), now);
    }
    r->follower = follower_new(r->mapping.store, r->bus);
}

static bool points_at_relay(const relay_target *target) {
    const socket_address *server = &target->server;
    bool mapped = server->any.sa_family == AF_INET6 && IN6_IS_ADDR_V4MAPPED(&server->v6.sin6_addr);
    if (server->any.sa_family != AF_INET && !mapped) return false;
    uint32_t host = ntohl(mapped ? server->v6.sin6_addr.s6_addr32[3] : server->v4.sin_addr.s_addr);
    return (host == INADDR_LOOPBACK || host == INADDR_ANY) && abs(target->name.port - target->port) <= 1;
}

static void answer_when_caught_up(relay *r, seconds now) {
    r->answer_after = r->mapping.store->ring.head;
    r->next_read = now;
}

static bool start_forwarding(relay *r, seconds now, failure *why) {
    const relay_target *wanted = &r->wanted;
    if (points_at_relay(wanted))
        return failed(why,
                      "%s:%u points back at the relay, which takes ports %u and %u. Give the real server's "
                      "address, or choose another local port.",
                      wanted->name.host, wanted->name.port, wanted->port, wanted->port + 1);
    if (!r->follower) open_store(r, now);
    relay_store *store = r->mapping.store;
    store->target = *wanted;
    r->forwarder = forwarder_start(store, &r->wake, why);
    if (!r->forwarder) return false;
    store->listening = true;
    answer_when_caught_up(r, now);
    return true;
}

static void check_lookup(relay *r, seconds now) {
    bool done = waker_wait_for(r->lookup, 0);
    if (!done && now < r->lookup_deadline) return;
    failure why;
    bool found = address_lookup_finish(r->lookup, r->wanted.name.host, &r->wanted.server, &why);
    end_lookup(r);
    if (!found || !start_forwarding(r, now, &why))
        publish(r, event_of(relay_failed, .reason = why.text), now);
}

static bool is_same_target(const relay_target *a, const relay_target *b) {
    return a->port == b->port && a->name.port == b->name.port && strcmp(a->name.host, b->name.host) == 0;
}

static bool has_games(const relay *r) {
    relayed_session sessions[ROUTE_LIMIT];
    return r->forwarder && follower_list_sessions(r->follower, sessions);
}

static bool take_request(relay *r, const listen_request *request, seconds now, failure *why) {
    relay_target wanted = {.port = (uint16_t)request->port};
    if (!request->port || request->port >= UINT16_MAX)
        return failed(why, "The relay cannot use port %u. Choose one from 1 to 65534.", request->port);
    if (!server_address_parse(request->address, &wanted.name, why)) return false;
    if (r->forwarder && is_same_target(&wanted, &r->mapping.store->target)) {
        answer_when_caught_up(r, now);
        return true;
    }
    if (has_games(r)) {
        const relay_target *target = &r->mapping.store->target;
        return failed(why, "A game is connected through port %u to %s:%u. Leave it first.", target->port,
                      target->name.host, target->name.port);
    }
    relay_stop_listening(r, now);
    r->wanted = wanted;
    r->lookup = address_lookup_start(wanted.name.host, why);
    if (r->lookup < 0) return false;
    r->lookup_deadline = now + ADDRESS_LOOKUP_LIMIT;
    waker_watch(&r->wake, r->lookup);
    return true;
}

void relay_listen(relay *r, const listen_request *wanted, seconds now) {
    failure why;
    if (!take_request(r, wanted, now, &why)) publish(r, event_of(relay_failed, .reason = why.text), now);
}

// Running.

static void answer_listen(relay *r, seconds now) {
    relayed_session sessions[ROUTE_LIMIT];
    size_t count = follower_list_sessions(r->follower, sessions);
    publish(r,
            event_of(relay_listening, .port = r->mapping.store->target.port, .sessions = {sessions, count}),
            now);
    r->answer_after = UINT64_MAX;
}

static void read_ring(relay *r, seconds now) {
    const ring *records = &r->mapping.store->ring;
    uint64_t before = follower_position(r->follower), head = records->head;
    follower_step(r->follower);
    uint64_t position = follower_position(r->follower);
    if (position >= r->answer_after) answer_listen(r, now);

    if (position < head) {
        r->next_read = now;
    } else if (position != before) {
        r->next_read = now + READ_EVERY;
    } else {
        if (r->forwarder) forwarder_request_wake(r->forwarder);
        r->next_read = records->head == position ? NEVER : now;
    }
}

bool relay_catch_up(relay *r, seconds now) {
    if (!r->follower) return true;
    uint64_t head = r->mapping.store->ring.head;
    read_ring(r, now);
    return follower_position(r->follower) >= head;
}

void relay_step(relay *r, seconds now) {
    waker_clear(&r->wake);
    if (r->lookup >= 0) check_lookup(r, now);
    if (r->follower && (r->next_read == NEVER || now >= r->next_read)) read_ring(r, now);
}

int relay_fd(const relay *r) { return r->wake.fd; }

seconds relay_deadline(const relay *r) {
    bool reads = r->follower && !follower_is_held_up(r->follower);
    return fmin(reads ? r->next_read : NEVER, r->lookup >= 0 ? r->lookup_deadline : NEVER);
}
