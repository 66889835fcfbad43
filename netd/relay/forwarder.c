// A datagram enters the ring before it is sent on. Whenever netd is killed, then, the ring holds all that a
// game or the server has received; what was not sent is asked for again, like any lost packet.
#include "netd/relay/forwarder.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "netd/relay/routes.h"
#include "proto/ace/secrets.h"

enum { BATCH = 32, PORTS = 2 };
enum {
    FIRST_LISTENER = ROUTE_LIMIT,
    TIMER = FIRST_LISTENER + PORTS,
    STOP
}; // epoll's data, after the routes' slots

struct forwarder {
    relay_store *store;
    const waker *follower_wake;
    atomic_bool wake_requested;
    pthread_t thread;
    int epoll, stop, timer, listeners[PORTS];
    socket_address server_ports[PORTS];
    route_table routes;
    seconds now;

    struct mmsghdr received[BATCH];
    struct iovec buffers[BATCH];
    socket_address senders[BATCH];
    bool holds_password[BATCH];

    // Consecutive datagrams that leave by one socket go in one call.
    struct mmsghdr outgoing[BATCH];
    struct iovec contents[BATCH];
    unsigned outgoing_count;
    int outgoing_socket;

    uint8_t masked[DATAGRAM_LIMIT], bytes[BATCH][DATAGRAM_LIMIT];
};

// A datagram that the kernel will not take is lost, as it would be without a relay.
static void send_outgoing(forwarder *f) {
    for (unsigned done = 0; done < f->outgoing_count;) {
        int sent = sendmmsg(f->outgoing_socket, f->outgoing + done, f->outgoing_count - done, 0);
        done += sent > 0 ? (unsigned)sent : 1;
    }
    f->outgoing_count = 0;
}

static void send_later(forwarder *f, int index, int socket, void *to, socklen_t to_size) {
    if (socket != f->outgoing_socket) send_outgoing(f);
    f->outgoing_socket = socket;
    struct iovec *content = &f->contents[f->outgoing_count];
    *content = (struct iovec){.iov_base = f->bytes[index], .iov_len = f->received[index].msg_len};
    f->outgoing[f->outgoing_count].msg_hdr =
        (struct msghdr){.msg_name = to, .msg_namelen = to_size, .msg_iov = content, .msg_iovlen = 1};
    f->outgoing_count++;
}

// A refusal is the server's only numbered packet, and a few acks follow it.
static void judge_route(route *r, side from, const datagram *d) {
    enum { MOST_REPLIES_TO_A_PROBE = 16 };
    if (from == SIDE_CLIENT && d->flags & FLAG_DISCONNECT) {
        r->is_game = false;
        r->replies = 0;
    } else if (from == SIDE_SERVER && !r->is_game) {
        r->replies++;
        r->is_game =
            r->replies > MOST_REPLIES_TO_A_PROBE || (datagram_is_numbered(d) && d->sequence > FIRST_SEQUENCE);
    }
}

// A datagram that cannot be read may hold anything, and stays out of the ring.
static void note(forwarder *f, int index, route *r, side from) {
    const uint8_t *bytes = f->bytes[index];
    datagram d;
    f->holds_password[index] = true;
    r->heard_at = f->now;
    bool readable = datagram_read((span){bytes, f->received[index].msg_len}, &d);
    judge_route(r, from, readable ? &d : &(datagram){0});
    if (!readable) return;

    ring_record header = {
        .at = f->now, .route = r->id, .slot = routes_slot_of(&f->routes, r), .from = (uint8_t)from};
    if (d.flags & FLAG_LOGIN_REQUEST) {
        header.kind = RING_LOGIN;
        ring_put(&f->store->ring, &header, (span){0});
        return;
    }
    size_t headers = (size_t)(d.fragments.data - bytes), size = headers + d.fragments.size;
    memcpy(f->masked, bytes, size);
    f->holds_password[index] =
        secrets_mask_fragments(from, f->masked + headers, d.fragments.size, &r->harmless_message);
    header.kind = RING_DATAGRAM;
    header.key = d.key;
    ring_put(&f->store->ring, &header, (span){f->masked, size});
}

static void take_from_client(forwarder *f, int index, size_t port) {
    const struct sockaddr_in *client = &f->senders[index].v4;
    route *r = routes_find(&f->routes, client);
    if (!r) {
        send_outgoing(f); // making room may close the socket that they wait for
        r = routes_add(&f->routes, client, f->now);
    }
    if (!r) return;
    note(f, index, r, SIDE_CLIENT);
    send_later(f, index, f->routes.sockets[routes_slot_of(&f->routes, r)], &f->server_ports[port],
               sizeof(socket_address));
}

// The retail client checks the address of a reply but not its port, and so does this.
static void take_from_server(forwarder *f, int index, route *r) {
    const socket_address *sender = &f->senders[index], *second = &f->server_ports[1];
    if (!address_is_same_host(sender, second)) return;
    note(f, index, r, SIDE_SERVER);
    send_later(f, index, f->listeners[sender->v4.sin_port == second->v4.sin_port], &r->client,
               sizeof r->client);
}

static void forward_from(forwarder *f, uint32_t source) {
    route *r = source < ROUTE_LIMIT ? &f->store->routes[source] : NULL;
    if (r && !r->id) return;
    int socket = r ? f->routes.sockets[source] : f->listeners[source - FIRST_LISTENER];
    int count = recvmmsg(socket, f->received, BATCH, 0, NULL);
    for (int i = 0; i < count; i++) {
        if (r)
            take_from_server(f, i, r);
        else
            take_from_client(f, i, source - FIRST_LISTENER);
    }
    send_outgoing(f);
    for (int i = 0; i < count; i++) {
        if (f->holds_password[i]) explicit_bzero(f->bytes[i], f->received[i].msg_len);
        f->received[i].msg_hdr.msg_namelen = sizeof(socket_address);
    }
}

static void tick(forwarder *f) {
    uint64_t expirations;
    if (read(f->timer, &expirations, sizeof expirations) < 0) return;
    ring_put(&f->store->ring, &(ring_record){.kind = RING_TICK, .at = f->now}, (span){0});
    routes_expire(&f->routes, f->now);
}

static void *run(void *user) {
    forwarder *f = user;
    for (;;) {
        struct epoll_event ready[BATCH];
        int count = epoll_wait(f->epoll, ready, BATCH, -1);
        f->now = clock_now();
        for (int i = 0; i < count; i++) {
            if (ready[i].data.u32 == STOP) return NULL;
            if (ready[i].data.u32 == TIMER)
                tick(f);
            else
                forward_from(f, ready[i].data.u32);
        }
        if (atomic_exchange(&f->wake_requested, false)) waker_wake(f->follower_wake);
    }
}

static void watch(const forwarder *f, int fd, uint32_t source) {
    epoll_ctl(f->epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){.events = EPOLLIN, .data.u32 = source});
}

static bool open_listener(forwarder *f, size_t index, failure *why) {
    const relay_target *target = &f->store->target;
    uint16_t port = (uint16_t)(target->port + index);
    f->listeners[index] = routes_bound_socket(&(socket_address){
        .v4 = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)}});
    if (f->listeners[index] < 0 && errno == EADDRINUSE)
        return failed(why,
                      "UDP port %u is in use, and the relay needs %u and %u. Stop the program that has it, "
                      "or choose another port.",
                      port, target->port, target->port + 1);
    if (f->listeners[index] < 0)
        return failed(why, "Cannot listen on UDP port %u: %s. Choose another port.", port, strerror(errno));
    watch(f, f->listeners[index], FIRST_LISTENER + (uint32_t)index);
    f->server_ports[index] = target->server;
    f->server_ports[index].v4.sin_port = htons((uint16_t)(target->name.port + index));
    return true;
}

static bool open_descriptors(forwarder *f, failure *why) {
    f->epoll = epoll_create1(EPOLL_CLOEXEC);
    f->stop = eventfd(0, EFD_CLOEXEC);
    f->timer = timerfd_create(CLOCK_BOOTTIME, TFD_CLOEXEC | TFD_NONBLOCK);
    if (f->epoll < 0 || f->stop < 0 || f->timer < 0)
        return failed(why, "Cannot start the relay: %s.", strerror(errno));
    watch(f, f->stop, STOP);
    watch(f, f->timer, TIMER);
    // Ticks fall on the clock's whole seconds, so a restart neither adds one nor puts the next off.
    struct itimerspec every_second = {.it_value.tv_sec = (time_t)clock_now() + 1, .it_interval.tv_sec = 1};
    timerfd_settime(f->timer, TFD_TIMER_ABSTIME, &every_second, NULL);
    for (size_t i = 0; i < PORTS; i++)
        if (!open_listener(f, i, why)) return false;
    routes_open(&f->routes, f->store, f->epoll);
    return true;
}

static void release(forwarder *f) {
    routes_close(&f->routes);
    const int descriptors[] = {f->listeners[0], f->listeners[1], f->timer, f->stop, f->epoll};
    for (size_t i = 0; i < COUNT_OF(descriptors); i++)
        if (descriptors[i] >= 0) close(descriptors[i]);
    free(f);
}

static bool start_thread(forwarder *f, failure *why) {
    int error = pthread_create(&f->thread, NULL, run, f);
    if (error) return failed(why, "Cannot start the relay: %s.", strerror(error));
    pthread_setname_np(f->thread, "forwarder");
    return true;
}

// Each route takes a descriptor.
static void raise_descriptor_limit(void) {
    enum { WANTED = 2 * ROUTE_LIMIT };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= WANTED) return;
    limit.rlim_cur = limit.rlim_max < WANTED ? limit.rlim_max : WANTED;
    setrlimit(RLIMIT_NOFILE, &limit);
}

forwarder *forwarder_start(relay_store *store, const waker *follower_wake, failure *why) {
    raise_descriptor_limit();
    forwarder *f = memory_allocate(1, sizeof *f);
    f->store = store;
    f->follower_wake = follower_wake;
    f->listeners[0] = -1;
    f->listeners[1] = -1;
    for (size_t i = 0; i < BATCH; i++) {
        f->buffers[i] = (struct iovec){.iov_base = f->bytes[i], .iov_len = DATAGRAM_LIMIT};
        f->received[i].msg_hdr = (struct msghdr){.msg_name = &f->senders[i],
                                                 .msg_namelen = sizeof(socket_address),
                                                 .msg_iov = &f->buffers[i],
                                                 .msg_iovlen = 1};
    }
    bool started = open_descriptors(f, why);
    if (started) started = start_thread(f, why);
    if (started) return f;
    release(f);
    return NULL;
}

void forwarder_request_wake(forwarder *f) { f->wake_requested = true; }

void forwarder_stop(forwarder *f) {
    if (!f) return;
    eventfd_write(f->stop, 1);
    pthread_join(f->thread, NULL);
    release(f);
}
