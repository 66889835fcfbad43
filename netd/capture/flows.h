// Sorts a capture's UDP datagrams into flows, one for each pair of client and server, each with its observer.
#pragma once

#include "netd/capture/frame.h"
#include "proto/ace/observer.h"

typedef struct {
    udp_endpoint client, server;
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
