// A list of flows in order of use, searched from the front.
#include "netd/capture/flows.h"

enum { FLOW_LIMIT = 1024, HELD_BYTES_LIMIT = 64 << 20 };

// The server uses two neighbouring ports, and either may have been seen first.
static bool joins(const flow *f, const udp_endpoint *client, const udp_endpoint *server) {
    return client->port == f->client.port && abs(server->port - f->server.port) <= 1 &&
           memcmp(client->address, f->client.address, sizeof client->address) == 0 &&
           memcmp(server->address, f->server.address, sizeof server->address) == 0;
}

static void close_least_active(flow_table *t) {
    t->flows.count--;
    observer_free(t->flows.items[t->flows.count].observer);
}

// If the datagram has a flow, moves that to the front and says who sent it.
static bool find_flow(flow_table *t, const udp_datagram *udp, side *from) {
    for (size_t i = 0; i < t->flows.count; i++) {
        flow f = t->flows.items[i];
        bool from_client = joins(&f, &udp->source, &udp->destination);
        if (!from_client && !joins(&f, &udp->destination, &udp->source)) continue;
        *from = from_client ? SIDE_CLIENT : SIDE_SERVER;
        memmove(t->flows.items + 1, t->flows.items, i * sizeof f);
        t->flows.items[0] = f;
        return true;
    }
    return false;
}

static void add_flow(flow_table *t, const udp_datagram *first, side from) {
    if (t->flows.count == FLOW_LIMIT) close_least_active(t);
    flow f = {.client = from == SIDE_CLIENT ? first->source : first->destination,
              .server = from == SIDE_CLIENT ? first->destination : first->source};
    char address[ADDRESS_LIMIT + 1];
    frame_format_endpoint(&f.server, address, sizeof address);
    f.observer = observer_new(
        &(observer_desc){.address = address, .totals = &t->totals, .user = t->user, .report = t->report});
    vector_insert(&t->flows, 0, f);
}

bool flows_receive(flow_table *t, const udp_datagram *udp, arrival at) {
    datagram d;
    side from;
    if (!datagram_read(udp->payload, &d)) return false;
    if (!find_flow(t, udp, &from)) {
        if (!observer_guess_sender(&d, &from)) return false;
        add_flow(t, udp, from);
    }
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
