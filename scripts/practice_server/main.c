// The practice realm's process: two neighbouring ports on loopback, and a loop that sleeps until it is
// needed.
#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/memory.h"
#include "common/base/options.h"
#include "common/base/waker.h"
#include "scripts/practice_server/realm.h"

enum { PAIR_ATTEMPTS = 100, BURST = 256, RECEIVE_BUFFER = 1 << 20 };

static int open_port(uint32_t *port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0) return -1;
    if (bind(fd, (struct sockaddr *)&address, size) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) != 0) {
        close(fd);
        return -1;
    }
    setsockopt(fd, SOL_SOCKET, SO_RCVBUF, &(int){RECEIVE_BUFFER}, sizeof(int));
    *port = ntohs(address.sin_port);
    return fd;
}

// A port of 0 is replaced by a free one that has a free neighbour.
static bool open_ports(int sockets[PORT_COUNT], uint32_t *port, failure *why) {
    for (int attempt = 0; attempt < (*port ? 1 : PAIR_ATTEMPTS); attempt++) {
        uint32_t first = *port;
        sockets[FIRST_PORT] = open_port(&first);
        if (sockets[FIRST_PORT] < 0) break;
        sockets[SECOND_PORT] = -1;
        if (first < UINT16_MAX) sockets[SECOND_PORT] = open_port(&(uint32_t){first + 1});
        if (sockets[SECOND_PORT] >= 0) {
            *port = first;
            return true;
        }
        close(sockets[FIRST_PORT]);
    }
    if (!*port) return failed(why, "cannot find two free UDP ports: %s", strerror(errno));
    return failed(why, "cannot listen on UDP ports %u and %u: %s", *port, *port + 1, strerror(errno));
}

static void transmit(void *user, realm_port from, peer_address to, span bytes) {
    const int *sockets = user;
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = (uint16_t)to, .sin_addr.s_addr = (uint32_t)(to >> 16)};
    sendto(sockets[from], bytes.data, bytes.size, 0, (struct sockaddr *)&address, sizeof address);
}

static void receive_burst(realm *r, realm_port port, int fd) {
    enum { ACE_READS_AT_MOST = 1024 };
    uint8_t bytes[ACE_READS_AT_MOST];
    for (int i = 0; i < BURST; i++) {
        struct sockaddr_in from = {0};
        ssize_t size =
            recvfrom(fd, bytes, sizeof bytes, 0, (struct sockaddr *)&from, &(socklen_t){sizeof from});
        if (size < 0) return;
        peer_address peer = (peer_address)from.sin_addr.s_addr << 16 | from.sin_port;
        realm_receive(r, port, peer, (span){bytes, (size_t)size}, clock_now());
        explicit_bzero(bytes, (size_t)size); // it may hold a password
    }
}

static void serve(realm *r, const int sockets[PORT_COUNT], int stop) {
    struct pollfd watched[] = {
        {sockets[FIRST_PORT], POLLIN, 0}, {sockets[SECOND_PORT], POLLIN, 0}, {stop, POLLIN, 0}};
    while (!watched[PORT_COUNT].revents) {
        seconds deadline = realm_step(r, clock_now());
        if (poll(watched, COUNT_OF(watched), clock_poll_ms(deadline)) <= 0) continue;
        for (realm_port port = FIRST_PORT; port < PORT_COUNT; port++)
            if (watched[port].revents) receive_burst(r, port, sockets[port]);
    }
}

static bool run(realm_options *options, failure *why) {
    int sockets[PORT_COUNT], stop = waker_watch_stop_signals();
    signal(SIGPIPE, SIG_IGN);
    file_survive_size_limit();
    if (!open_ports(sockets, &options->port, why)) return false;
    realm *r = realm_open(options, (realm_transport){sockets, transmit}, clock_now(), why);
    if (!r) return false;
    bool announced = dprintf((int)options->ready_fd, "%u\n", options->port) > 0;
    if (!announced)
        failure_set(why, "cannot write the port to descriptor %u: %s", options->ready_fd, strerror(errno));
    if (options->ready_fd > STDERR_FILENO) close((int)options->ready_fd);
    if (announced) {
        if (options->log) log_to_file(options->log);
        log_line("listening on 127.0.0.1:%u with the game data in %s", options->port, options->dat_dir);
        serve(r, sockets, stop);
    }
    realm_close(r, clock_now());
    return announced;
}

int main(int argc, char **argv) {
    realm_options options;
    failure why;
    if (!realm_options_parse((const char *const *)argv + (argc > 0), &options, &why))
        return failure_report("realm", &why, EXIT_USAGE);
    if (options.help) {
        realm_options_print(stdout);
        return EXIT_SUCCESS;
    }
    if (!run(&options, &why)) return failure_report("realm", &why, EXIT_FAILURE);
    return EXIT_SUCCESS;
}
