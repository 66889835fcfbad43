// The mock server on two neighbouring UDP ports of 127.0.0.1, for one client.
#pragma once

#include <netinet/in.h>

#include "tests/traffic/mock_server.h"

// Set the server's options and its `on_message`, which is given the loopback; then open it.
typedef struct {
    mock_server server;
    uint16_t port;
    int sockets[2]; // by server_port
    struct sockaddr_in client;
} loopback;

void loopback_open(loopback *l);
void loopback_close(loopback *l);

// Gives the server what has arrived, and flushes it.
void loopback_pump(loopback *l);

// Flushes, waits for a datagram, the server's timers, `other_fd` (may be -1) or the deadline, and pumps.
void loopback_turn(loopback *l, int other_fd, seconds deadline);

// A non-blocking UDP socket bound to this address and port (0 for any); -1 if they are taken.
int loopback_socket(uint32_t address, uint16_t port);

// Binds two neighbouring ports of 127.0.0.1, and returns the first.
uint16_t loopback_open_pair(int sockets[2]);
uint16_t loopback_free_pair(void); // the first of two that are free now

void loopback_send(int socket, uint16_t port, span bytes); // to 127.0.0.1
