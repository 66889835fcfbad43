// Sorts a capture's UDP datagrams into flows, one for each pair of client and server, each with its observer.
#pragma once

#include "netd/capture/frame.h"
#include "proto/ace/observer.h"

// What a server's first port may be. It uses that and the next, and its neighbour may use the two after.
typedef struct {
    int lowest, highest;
} port_range;

typedef struct {
    udp_endpoint client, server;
    port_range first_port;
    bool original; // the server is one of the original ones, of which a client uses several at once
    observer *observer;
} flow;

// Fill in the first two members and zero the rest.
typedef struct {
    void *user;
    void (*report)(void *user, const observation *seen);
    observer_totals totals;
    VECTOR(flow) flows; // the most recently active comes first
} flow_table;

// False if the datagram is not the game's.
bool flows_receive(flow_table *t, const udp_datagram *udp, arrival at);

// As observer_give_up, for every flow. While the flows hold too much memory, it closes the least active.
uint64_t flows_give_up(flow_table *t, uint64_t record);

// Reports all that the flows still hold, and frees them.
void flows_close(flow_table *t);
