// Follows a captured connection.
#include "netd/flow.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/text.h"
#include "proto/ace/game.h"

enum {
    CLIENT_FLAGS = FLAG_LOGIN | FLAG_COOKIE | FLAG_DISCONNECT | FLAG_ECHO_REQUEST | FLAG_FLOW,
    SERVER_FLAGS = FLAG_OFFER | FLAG_REJECT | FLAG_ECHO_RESPONSE,
    STRAGGLERS = 64, // packets before the first of a capture that may still turn up in it
};

bool flow_guess_sender(const datagram *d, side *from) {
    if (d->flags & (CLIENT_FLAGS | SERVER_FLAGS)) {
        *from = d->flags & SERVER_FLAGS ? SIDE_SERVER : SIDE_CLIENT;
        return true;
    }
    reader fragments = reader_of(d->fragments.data, d->fragments.size);
    fragment f;
    if (!fragment_read(&fragments, &f)) return false;
    if (f.index || !game_sender_of(f.data, from))
        *from = f.id & SERVER_FRAGMENT_ID && (d->id == SERVER_ID || f.queue >= QUEUE_INTERFACE) ? SIDE_SERVER
                                                                                                : SIDE_CLIENT;
    return true;
}

static void found(const flow *f, flow_news news, side from, const inbox_message *m) {
    f->sink->found(f->sink->user, &(flow_item){news, f->connection, from, *m});
}

static void deliver(void *user, const inbox_message *m) {
    const flow_direction *way = user;
    found(way->flow, FLOW_MESSAGE, way->from, m);
}

static void start_direction(flow_direction *way, uint32_t sequence, uint32_t number) {
    way->in = (inbox){sequence, number, way, deliver};
    way->in.newest_packet = sequence;
    way->started = true;
}

static void give_up(flow_direction *way, uint64_t record) {
    size_t gaps = inbox_give_up(&way->in, record);
    if (!gaps) return;
    way->flow->sink->gaps += gaps - way->from_middle; // what came before the capture is no gap in it
    way->from_middle = false;
}

static void stop_direction(flow_direction *way) {
    give_up(way, UINT64_MAX);
    way->flow->sink->gaps += inbox_is_blocked(&way->in);
    inbox_free(&way->in);
    free(way->keys);
    *way = (flow_direction){.flow = way->flow, .from = way->from};
}

flow *flow_new(const udp_datagram *first, side from, flow_sink *sink) {
    flow *f = memory_allocate(1, sizeof *f);
    f->client = from == SIDE_CLIENT ? first->source : first->destination;
    f->server = from == SIDE_CLIENT ? first->destination : first->source;
    f->sink = sink;
    f->connection = ++sink->connections;
    for (side s = SIDE_CLIENT; s <= SIDE_SERVER; s++) {
        f->directions[s].flow = f;
        f->directions[s].from = s;
    }
    return f;
}

void flow_free(flow *f) {
    stop_direction(&f->directions[SIDE_CLIENT]);
    stop_direction(&f->directions[SIDE_SERVER]);
    free(f);
}

// The server uses two neighbouring ports, and either may have been seen first.
static bool joins(const flow *f, const udp_end *client, const udp_end *server) {
    return client->port == f->client.port && abs(server->port - f->server.port) <= 1 &&
           memcmp(client->address, f->client.address, sizeof client->address) == 0 &&
           memcmp(server->address, f->server.address, sizeof server->address) == 0;
}

bool flow_owns(const flow *f, const udp_datagram *udp, side *from) {
    *from = joins(f, &udp->source, &udp->destination) ? SIDE_CLIENT : SIDE_SERVER;
    return *from == SIDE_CLIENT || joins(f, &udp->destination, &udp->source);
}

static void take_login(flow *f, span body) {
    arena memory = {0};
    login_request login;
    if (login_read(body, &login, &memory)) text_copy(f->account, sizeof f->account, login.account);
    arena_free(&memory);
    f->login_seen = true;
}

static void announce(const flow *f, arrival at) {
    struct in6_addr address;
    memcpy(&address, f->server.address, sizeof address);
    bool ipv4 = IN6_IS_ADDR_V4MAPPED(&address);
    char host[INET6_ADDRSTRLEN], text[sizeof host + sizeof "[]:65535" + sizeof f->account];
    inet_ntop(ipv4 ? AF_INET : AF_INET6, f->server.address + (ipv4 ? 12 : 0), host, sizeof host);
    int length =
        snprintf(text, sizeof text, ipv4 ? "%s:%u%c%s" : "[%s]:%u%c%s", host, f->server.port, 0, f->account);
    found(f, FLOW_OPENED, SIDE_CLIENT,
          &(inbox_message){{(uint8_t *)text, (size_t)length + 1}, .deliverable = at});
}

// An offer starts a connection, unless it is a copy of the one that did.
static void take_offer(flow *f, const connect_offer *offer, arrival at) {
    if (offer->cookie == f->cookie && !f->closed && !(f->login_seen && f->talked)) return;
    for (side s = SIDE_CLIENT; s <= SIDE_SERVER; s++) {
        flow_direction *way = &f->directions[s];
        stop_direction(way);
        start_direction(way, FIRST_SEQUENCE, first_message_number(s));
        way->keys = memory_resize(NULL, 1, sizeof *way->keys);
        keys_init(way->keys, offer->seeds[s]);
    }
    if (f->talked || f->closed) f->connection = ++f->sink->connections;
    f->cookie = offer->cookie;
    f->login_seen = f->talked = f->closed = false;
    announce(f, at);
}

static void start_in_the_middle(flow_direction *way, uint32_t sequence) {
    way->flow->sink->gaps += way->started;
    stop_direction(way);
    bool early = sequence < FIRST_SEQUENCE + STRAGGLERS;
    start_direction(way, early ? FIRST_SEQUENCE : sequence - STRAGGLERS, first_message_number(way->from));
    way->from_middle = true;
}

// After a leap in the sequences, nothing known about the direction holds any longer. While its keys are
// known, one leap alone is taken for damage.
static void take_packet(flow_direction *way, const datagram *d, arrival at) {
    bool leaps = way->started && d->sequence - way->in.newest_packet + INBOX_WINDOW >= 2 * INBOX_WINDOW;
    if (leaps && d->flags & FLAG_RESENT) return;
    bool doubted = leaps && way->keys && !way->doubted_last;
    way->doubted_last = doubted;
    if (!way->started || (leaps && !doubted)) start_in_the_middle(way, d->sequence);

    if (!doubted && d->sequence <= way->in.newest_packet && !inbox_wants(&way->in, d->sequence)) return;
    if (doubted || (way->keys && d->flags & FLAG_KEYED && !keys_accept(way->keys, d->key))) {
        way->flow->sink->wrong_keys++;
        return;
    }
    inbox_skip_to(&way->in, d->sequence - INBOX_WINDOW + 1);
    if (inbox_wants(&way->in, d->sequence)) inbox_put(&way->in, d->sequence, d->fragments, at);
}

void flow_take(flow *f, side from, const datagram *d, arrival at) {
    if (datagram_is_numbered(d)) {
        f->talked = true;
        take_packet(&f->directions[from], d, at);
    }
    if (d->flags & FLAG_LOGIN) take_login(f, d->login);
    if (d->flags & FLAG_OFFER) take_offer(f, &d->offer, at);
    if (d->flags & FLAG_DISCONNECT && !f->closed) {
        f->closed = true;
        found(f, FLOW_CLOSED, from, &(inbox_message){.deliverable = at});
    }
}

uint64_t flow_settle(flow *f, uint64_t record) {
    uint64_t oldest = UINT64_MAX;
    for (side s = SIDE_CLIENT; s <= SIDE_SERVER; s++) {
        give_up(&f->directions[s], record);
        uint64_t held = inbox_oldest_record(&f->directions[s].in);
        if (held < oldest) oldest = held;
    }
    return oldest;
}

size_t flow_held_bytes(const flow *f) {
    return f->directions[SIDE_CLIENT].in.held_bytes + f->directions[SIDE_SERVER].in.held_bytes;
}
