// One connection as an onlooker sees it: both directions, perhaps from the middle, perhaps with holes.
#pragma once

#include "netd/capture/frame.h"
#include "proto/ace/inbox.h"
#include "proto/ace/login.h"

typedef enum { FLOW_OPENED, FLOW_MESSAGE, FLOW_CLOSED } flow_news;

typedef struct {
    flow_news news;
    uint32_t connection; // from 1, in the order of their first datagrams
    side from;
    inbox_message message; // FLOW_OPENED's payload is "HOST:PORT", a NUL, the account and a NUL
} flow_item;

// What the flows of a capture share.
typedef struct {
    void *user;
    void (*found)(void *user, const flow_item *item);
    uint32_t connections;
    size_t gaps;       // runs of messages that the capture lacks
    size_t wrong_keys; // datagrams
} flow_sink;

typedef struct {
    struct flow *flow;
    side from;
    bool started, from_middle, doubted_last;
    key_stream *keys; // NULL when the seed is unknown
    inbox in;
} flow_direction;

typedef struct flow {
    udp_end client, server;
    flow_sink *sink;
    uint32_t connection;
    uint64_t cookie;
    char account[ACCOUNT_LIMIT + 1];
    bool login_seen, talked, closed; // since the last offer
    flow_direction directions[2];
} flow;

// Who sent a datagram that belongs to no known flow. False if it does not show.
bool flow_guess_sender(const datagram *d, side *from);

flow *flow_new(const udp_datagram *first, side from, flow_sink *sink);
void flow_free(flow *f); // after delivering all that it holds

bool flow_owns(const flow *f, const udp_datagram *udp, side *from);
void flow_take(flow *f, side from, const datagram *d, arrival at);

// Stops waiting for what holds up arrivals before `record`, and returns the earliest record still held.
uint64_t flow_settle(flow *f, uint64_t record);
size_t flow_held_bytes(const flow *f);
