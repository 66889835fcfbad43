// A list of flows in order of use, searched from the front.
#include "netd/capture/flows.h"

#include <sys/param.h>

enum { FLOW_LIMIT = 1024, HELD_BYTES_LIMIT = 64 << 20 };

// A server's first port takes all of the client's but two kinds of datagram, and may send anything.
static port_range first_port_of(const udp_datagram *udp, const datagram *d, side from) {
    int port = from == SIDE_CLIENT ? udp->destination.port : udp->source.port;
    if (from == SIDE_SERVER) return (port_range){d->flags & FLAG_CONNECT_REQUEST ? port : port - 1, port};
    if (d->flags & (FLAG_CONNECT_RESPONSE | FLAG_CICMD_COMMAND)) return (port_range){port - 1, port - 1};
    return (port_range){port, port};
}

static bool same_host(const udp_endpoint *a, const udp_endpoint *b) {
    return memcmp(a->address, b->address, sizeof a->address) == 0;
}

static bool has_client(const flow *f, const udp_endpoint *client) {
    return client->port == f->client.port && same_host(client, &f->client);
}

// Whether the datagram is the flow's, if `from` sent it. If so, the flow learns what that shows of its ports.
static bool joins(flow *f, const udp_datagram *udp, const datagram *d, side from) {
    const udp_endpoint *client = from == SIDE_CLIENT ? &udp->source : &udp->destination;
    const udp_endpoint *server = from == SIDE_CLIENT ? &udp->destination : &udp->source;
    if (!has_client(f, client) || !same_host(server, &f->server)) return false;
    port_range known = f->first_port, shown = first_port_of(udp, d, from);
    port_range both = {MAX(known.lowest, shown.lowest), MIN(known.highest, shown.highest)};
    if (both.lowest <= both.highest) {
        f->first_port = both;
        return true;
    }
    // ACE takes anything on either port.
    return !f->original && (server->port == known.lowest || server->port == known.lowest + 1);
}

static void close_least_active(flow_table *t) {
    t->flows.count--;
    observer_free(t->flows.items[t->flows.count].observer);
}

// If the datagram has a flow, moves that to the front and says who sent it.
static bool find_flow(flow_table *t, const udp_datagram *udp, const datagram *d, side *from) {
    for (size_t i = 0; i < t->flows.count; i++) {
        flow f = t->flows.items[i];
        bool from_client = joins(&f, udp, d, SIDE_CLIENT);
        if (!from_client && !joins(&f, udp, d, SIDE_SERVER)) continue;
        *from = from_client ? SIDE_CLIENT : SIDE_SERVER;
        memmove(t->flows.items + 1, t->flows.items, i * sizeof f);
        t->flows.items[0] = f;
        return true;
    }
    return false;
}

static void add_flow(flow_table *t, const udp_datagram *first, const datagram *d, side from) {
    if (t->flows.count == FLOW_LIMIT) close_least_active(t);
    flow f = {.client = from == SIDE_CLIENT ? first->source : first->destination,
              .server = from == SIDE_CLIENT ? first->destination : first->source,
              .first_port = first_port_of(first, d, from)};
    char address[ADDRESS_LIMIT + 1];
    frame_format_endpoint(&f.server, address, sizeof address);
    f.observer = observer_new(&(observer_desc){.address = address,
                                               .totals = &t->totals,
                                               .forgives_start = true,
                                               .user = t->user,
                                               .report = t->report});
    vector_insert(&t->flows, 0, f);
}

// Makes the front flow part of the latest connection that its client has with any original server.
static void join_original_servers(flow_table *t) {
    flow *front = &t->flows.items[0];
    uint32_t latest = 0;
    EACH (const flow, f, t->flows)
        if (f->original && has_client(f, &front->client))
            latest = MAX(latest, observer_connection(f->observer));
    front->original = true;
    observer_expect_original(front->observer, latest);
}

bool flows_receive(flow_table *t, const udp_datagram *udp, arrival at) {
    datagram d;
    side from;
    if (!datagram_read(udp->payload, &d)) return false;
    if (!find_flow(t, udp, &d, &from)) {
        if (!observer_guess_sender(&d, &from)) return false;
        add_flow(t, udp, &d, from);
    }
    bool may_join = !t->flows.items[0].original || d.flags & FLAG_WORLD_LOGIN_REQUEST;
    if (may_join && observer_shows_original(&d, from)) join_original_servers(t);
    observer_receive(t->flows.items[0].observer, from, &d, at);
    return true;
}

uint64_t flows_give_up(flow_table *t, uint64_t record) {
    size_t held = 0;
    EACH (const flow, f, t->flows) held += observer_held_bytes(f->observer);
    while (t->flows.count && held > HELD_BYTES_LIMIT) {
        held -= observer_held_bytes(t->flows.items[t->flows.count - 1].observer);
        close_least_active(t);
    }
    uint64_t oldest = UINT64_MAX;
    EACH (const flow, f, t->flows) {
        uint64_t its_oldest = observer_give_up(f->observer, record);
        if (its_oldest < oldest) oldest = its_oldest;
    }
    return oldest;
}

void flows_close(flow_table *t) {
    while (t->flows.count) close_least_active(t);
    vector_free(&t->flows);
}
