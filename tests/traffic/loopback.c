// The mock server's sockets.
#include "tests/traffic/loopback.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { ACE_READS = 1024 }; // bytes of a datagram

int loopback_socket(uint32_t address, uint16_t port) {
    int fd = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct sockaddr_in at = {AF_INET, htons(port), {htonl(address)}};
    if (bind(fd, (struct sockaddr *)&at, sizeof at) == 0) return fd;
    close(fd);
    return -1;
}

static void transmit(void *user, server_port from, span bytes) {
    const loopback *l = user;
    sendto(l->sockets[from], bytes.data, bytes.size, 0, (const struct sockaddr *)&l->client,
           sizeof l->client);
}

uint16_t loopback_open_pair(int sockets[2]) {
    for (;;) {
        struct sockaddr_in at = {0};
        sockets[PORT_LOGIN] = loopback_socket(INADDR_LOOPBACK, 0);
        if (getsockname(sockets[PORT_LOGIN], (struct sockaddr *)&at, &(socklen_t){sizeof at}) != 0) abort();
        uint16_t port = ntohs(at.sin_port);
        sockets[PORT_SECOND] = loopback_socket(INADDR_LOOPBACK, port + 1);
        if (sockets[PORT_SECOND] >= 0) return port;
        close(sockets[PORT_LOGIN]);
    }
}

uint16_t loopback_free_pair(void) {
    int sockets[2];
    uint16_t port = loopback_open_pair(sockets);
    close(sockets[PORT_LOGIN]);
    close(sockets[PORT_SECOND]);
    return port;
}

void loopback_send(int socket, uint16_t port, span bytes) {
    struct sockaddr_in to = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    sendto(socket, bytes.data, bytes.size, 0, (const struct sockaddr *)&to, sizeof to);
}

void loopback_open(loopback *l) {
    l->server.user = l;
    l->server.transmit = transmit;
    l->port = loopback_open_pair(l->sockets);
}

void loopback_close(loopback *l) {
    mock_free(&l->server);
    close(l->sockets[PORT_LOGIN]);
    close(l->sockets[PORT_SECOND]);
}

void loopback_pump(loopback *l) {
    uint8_t bytes[ACE_READS];
    for (server_port port = PORT_LOGIN; port <= PORT_SECOND; port++)
        for (;;) {
            ssize_t size = recvfrom(l->sockets[port], bytes, sizeof bytes, 0, (struct sockaddr *)&l->client,
                                    &(socklen_t){sizeof l->client});
            if (size < 0) break;
            mock_receive(&l->server, port, (span){bytes, (size_t)size}, clock_now());
        }
    mock_flush(&l->server, clock_now());
}

void loopback_turn(loopback *l, int other_fd, seconds deadline) {
    mock_flush(&l->server, clock_now());
    struct pollfd watched[] = {
        {l->sockets[PORT_LOGIN], POLLIN}, {l->sockets[PORT_SECOND], POLLIN}, {other_fd, POLLIN}};
    poll(watched, COUNT_OF(watched), clock_poll_ms(fmin(deadline, mock_deadline(&l->server))));
    loopback_pump(l);
}
