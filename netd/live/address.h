// A server's address: as the player writes it, and looked up without blocking.
#pragma once

#include <netinet/in.h>

#include "common/base/failure.h"

enum { HOST_LIMIT = 253 };

typedef struct {
    char host[HOST_LIMIT + sizeof "[]"]; // an IPv6 address keeps its brackets
    uint16_t port;
} server_address;

// HOST, HOST:PORT, [IPV6] or [IPV6]:PORT.
bool address_parse(const char *text, server_address *out, failure *why);

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} socket_address;

// Starts a lookup, and returns a descriptor that is readable once it is done; or -1. Closing the descriptor
// abandons the lookup.
int address_lookup_start(const char *host, failure *why);

// Reads the result of one that is done. The port is left 0.
bool address_lookup_finish(int fd, const char *host, socket_address *out, failure *why);
