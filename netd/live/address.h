// Looks up a server's address without blocking.
#pragma once

#include <netinet/in.h>

#include "proto/bus/server_address.h"

enum { ADDRESS_LOOKUP_LIMIT = 15 }; // seconds

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} socket_address;

// Whether two addresses of one family differ in their ports at most.
bool address_is_same_host(const socket_address *a, const socket_address *b);

// Starts a lookup, and returns a descriptor that is readable once it is done; or -1. Closing the descriptor
// abandons the lookup.
int address_lookup_start(const char *host, failure *why);

// Reads the result, and fails if there is none yet. The port is left 0.
bool address_lookup_finish(int fd, const char *host, socket_address *out, failure *why);
