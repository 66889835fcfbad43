// A server's address, as the player writes it. Nothing is looked up.
#pragma once

#include <stdint.h>

#include "common/base/failure.h"

enum { HOST_LIMIT = 253, ADDRESS_TEXT_SIZE = HOST_LIMIT + sizeof "[]:65535" };

typedef struct {
    char host[HOST_LIMIT + sizeof "[]"]; // in lower case; an IPv6 address keeps its brackets
    uint16_t port;
} server_address;

// HOST, HOST:PORT, [IPV6] or [IPV6]:PORT, with any spaces around it.
bool server_address_parse(const char *text, server_address *out, failure *why);

void server_address_format(const server_address *address, char out[ADDRESS_TEXT_SIZE]); // as HOST:PORT
