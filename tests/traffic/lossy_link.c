#include "tests/traffic/lossy_link.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "tests/traffic/loopback.h"

enum { UPSTREAM = 2, STOP, DESCRIPTORS }; // after the client's two ports

struct lossy_link {
    pthread_t thread;
    int fds[DESCRIPTORS];
    uint16_t port, destination, client_port;
    double loss;
    rng random;
    uint8_t bytes[DATAGRAM_LIMIT];
};

static void pass_on(lossy_link *link, int source) {
    struct sockaddr_in sender = {0};
    ssize_t size = recvfrom(link->fds[source], link->bytes, sizeof link->bytes, 0, (struct sockaddr *)&sender,
                            &(socklen_t){sizeof sender});
    if (size < 0 || rng_unit(&link->random) < link->loss) return;
    span bytes = {link->bytes, (size_t)size};
    uint16_t from = ntohs(sender.sin_port);
    if (source == UPSTREAM) {
        loopback_send(link->fds[from != link->destination], link->client_port, bytes);
    } else {
        link->client_port = from;
        loopback_send(link->fds[UPSTREAM], (uint16_t)(link->destination + source), bytes);
    }
}

static void *run(void *user) {
    lossy_link *link = user;
    struct pollfd watched[DESCRIPTORS];
    for (int i = 0; i < DESCRIPTORS; i++) watched[i] = (struct pollfd){.fd = link->fds[i], .events = POLLIN};
    while (!watched[STOP].revents) {
        poll(watched, DESCRIPTORS, -1);
        for (int i = 0; i <= UPSTREAM; i++)
            if (watched[i].revents) pass_on(link, i);
    }
    return NULL;
}

lossy_link *lossy_link_open(uint16_t destination, double loss, uint64_t seed) {
    lossy_link *link = memory_allocate(1, sizeof *link);
    link->destination = destination;
    link->loss = loss;
    link->random = (rng){seed};
    link->port = loopback_open_pair(link->fds);
    link->fds[UPSTREAM] = loopback_socket(INADDR_LOOPBACK, 0);
    link->fds[STOP] = eventfd(0, EFD_CLOEXEC);
    if (pthread_create(&link->thread, NULL, run, link) != 0) abort();
    return link;
}

uint16_t lossy_link_port(const lossy_link *link) { return link->port; }

void lossy_link_close(lossy_link *link) {
    if (!link) return;
    eventfd_write(link->fds[STOP], 1);
    pthread_join(link->thread, NULL);
    for (int i = 0; i < DESCRIPTORS; i++) close(link->fds[i]);
    free(link);
}
