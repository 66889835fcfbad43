// The clients' routes and their sockets. Each client has an unconnected socket of its own toward the server,
// which knows a session by that socket's port.
#pragma once

#include "netd/relay/store.h"

typedef struct {
    relay_store *store;
    int epoll;                // each socket is added to it, with its slot as data.u32
    int sockets[ROUTE_LIMIT]; // by slot
    size_t used;              // no slot from this one on has a route
} route_table;

// Binds the ports of the routes that are in the store. A route whose port has been taken is dropped.
void routes_open(route_table *t, relay_store *store, int epoll);

// Closes the sockets, and leaves the routes in the store.
void routes_close(route_table *t);

route *routes_find(route_table *t, const struct sockaddr_in *client);

// Makes room, if need be, by dropping a route that is not a game's. NULL if there is none to drop.
route *routes_add(route_table *t, const struct sockaddr_in *client, seconds now);

// Drops the routes that both ends have given up.
void routes_expire(route_table *t, seconds now);

static inline uint16_t routes_slot_of(const route_table *t, const route *r) {
    return (uint16_t)(r - t->store->routes);
}

// A non-blocking UDP socket that is bound to `address`; or -1, with errno set.
int routes_bound_socket(const socket_address *address);
