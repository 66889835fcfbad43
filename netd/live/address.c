// Looking up a server's address.
#include "netd/live/address.h"

#include <errno.h>
#include <netdb.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/text.h"

bool address_is_same_host(const socket_address *a, const socket_address *b) {
    if (a->any.sa_family == AF_INET) return a->v4.sin_addr.s_addr == b->v4.sin_addr.s_addr;
    return IN6_ARE_ADDR_EQUAL(&a->v6.sin6_addr, &b->v6.sin6_addr);
}

typedef struct {
    char host[HOST_LIMIT + 1];
    int fd;
} lookup;

typedef struct {
    int status;
    socket_address address;
} lookup_result;

// ACE listens on IPv4, so that is preferred when a name has both.
static lookup_result look_up(const char *host, int flags) {
    struct addrinfo hints = {.ai_flags = flags, .ai_socktype = SOCK_DGRAM}, *found;
    // RFC 6761 makes this name loopback, with or without /etc/hosts.
    const char *name = strcasecmp(host, "localhost") == 0 ? "127.0.0.1" : host;
    lookup_result result = {.status = getaddrinfo(name, NULL, &hints, &found)};
    if (result.status) return result;
    const struct addrinfo *best = found;
    while (best->ai_family != AF_INET && best->ai_next) best = best->ai_next;
    memcpy(&result.address, best->ai_addr, best->ai_addrlen);
    freeaddrinfo(found);
    return result;
}

static void answer(lookup *l, lookup_result result) {
    send(l->fd, &result, sizeof result, MSG_NOSIGNAL);
    close(l->fd);
    free(l);
}

static void *run_lookup(void *user) {
    lookup *l = user;
    answer(l, look_up(l->host, 0));
    return NULL;
}

int address_lookup_start(const char *host, failure *why) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        failure_set(why, "Cannot look up %s: %s.", host, strerror(errno));
        return -1;
    }
    lookup *l = memory_allocate(1, sizeof *l);
    l->fd = ends[1];
    text_copy(l->host, sizeof l->host, host + (*host == '['));
    l->host[strcspn(l->host, "]")] = '\0';

    lookup_result numeric = look_up(l->host, AI_NUMERICHOST);
    pthread_t thread;
    if (!numeric.status)
        answer(l, numeric);
    else if (pthread_create(&thread, NULL, run_lookup, l) == 0)
        pthread_detach(thread);
    else
        answer(l, (lookup_result){.status = EAI_AGAIN});
    return ends[0];
}

bool address_lookup_finish(int fd, const char *host, socket_address *out, failure *why) {
    lookup_result result;
    if (recv(fd, &result, sizeof result, MSG_DONTWAIT) != sizeof result)
        return failed(why, "Unknown host %s (the name server did not answer). Check your network.", host);
    if (result.status)
        return failed(why, "Unknown host %s (%s). Check the spelling, and your network.", host,
                      gai_strerror(result.status));
    *out = result.address;
    return true;
}
