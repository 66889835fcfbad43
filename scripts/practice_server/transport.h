// How datagrams leave a realm, and where they come from.
#pragma once

#include "common/base/bytes.h"

typedef enum { FIRST_PORT, SECOND_PORT, PORT_COUNT } realm_port;

typedef uint64_t peer_address; // whatever tells the caller's peers apart

typedef struct {
    void *user;
    void (*transmit)(void *user, realm_port from, peer_address to, span bytes);
} realm_transport;
