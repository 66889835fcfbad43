#include "netd/relay/routes.h"

#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    PROBE_LIMIT = 128,       // routes that are not a game's
    SOCKET_BUFFER = 2 << 20, // entering a busy place brings hundreds of datagrams at once
};
static const seconds SERVER_GIVES_UP = 60, BOTH_GIVE_UP = 150;

int routes_bound_socket(const socket_address *address) {
    int fd = socket(address->any.sa_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0) return -1;
    setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){SOCKET_BUFFER}, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BUFFER}, sizeof(int));
    if (bind(fd, &address->any, sizeof *address) == 0) return fd;
    int error = errno;
    close(fd);
    errno = error;
    return -1;
}

// Binds the route's port, or chooses one if that is 0. The port is at the same place in both kinds of
// address.
static bool open_socket(route_table *t, route *r) {
    socket_address local = {
        .v6 = {.sin6_family = t->store->target.server.any.sa_family, .sin6_port = htons(r->upstream_port)}};
    int fd = routes_bound_socket(&local);
    if (fd < 0) return false;
    uint16_t slot = routes_slot_of(t, r);
    getsockname(fd, &local.any, &(socklen_t){sizeof local});
    r->upstream_port = ntohs(local.v4.sin_port);
    epoll_ctl(t->epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){.events = EPOLLIN, .data.u32 = slot});
    t->sockets[slot] = fd;
    if (slot >= t->used) t->used = slot + 1u;
    return true;
}

static void drop(route_table *t, route *r) {
    r->id = 0;
    close(t->sockets[routes_slot_of(t, r)]);
    while (t->used && !t->store->routes[t->used - 1].id) t->used--;
}

void routes_open(route_table *t, relay_store *store, int epoll) {
    *t = (route_table){.store = store, .epoll = epoll};
    for (route *r = store->routes; r < store->routes + ROUTE_LIMIT; r++)
        if (r->id && !open_socket(t, r)) r->id = 0;
}

void routes_close(route_table *t) {
    for (size_t slot = 0; slot < t->used; slot++)
        if (t->store->routes[slot].id) close(t->sockets[slot]);
}

route *routes_find(route_table *t, const struct sockaddr_in *client) {
    for (route *r = t->store->routes; r < t->store->routes + t->used; r++)
        if (r->client.sin_port == client->sin_port && r->id &&
            r->client.sin_addr.s_addr == client->sin_addr.s_addr)
            return r;
    return NULL;
}

// Drops the quietest of the routes that are no game's, or whose game the server has given up, if there are at
// least `least` of them.
static bool drop_quietest(route_table *t, size_t least, seconds now) {
    route *quietest = NULL;
    size_t count = 0;
    for (route *r = t->store->routes; r < t->store->routes + t->used; r++) {
        if (!r->id || (r->is_game && now - r->heard_at < SERVER_GIVES_UP)) continue;
        count++;
        if (!quietest || r->heard_at < quietest->heard_at) quietest = r;
    }
    if (!quietest || count < least) return false;
    drop(t, quietest);
    return true;
}

static route *add_in_free_slot(route_table *t, const struct sockaddr_in *client, seconds now) {
    for (route *r = t->store->routes; r < t->store->routes + ROUTE_LIMIT; r++) {
        if (r->id) continue;
        *r = (route){.client = *client, .heard_at = now};
        if (!open_socket(t, r)) return NULL;
        t->store->last_route++;
        r->id = t->store->last_route;
        return r;
    }
    return NULL;
}

route *routes_add(route_table *t, const struct sockaddr_in *client, seconds now) {
    drop_quietest(t, PROBE_LIMIT, now);
    route *added = add_in_free_slot(t, client, now);
    if (added) return added;
    return drop_quietest(t, 1, now) ? add_in_free_slot(t, client, now) : NULL;
}

void routes_expire(route_table *t, seconds now) {
    for (route *r = t->store->routes; r < t->store->routes + t->used; r++)
        if (r->id && now - r->heard_at > BOTH_GIVE_UP) drop(t, r);
}
