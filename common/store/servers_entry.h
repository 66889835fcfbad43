// Checks and compares servers' names and addresses, however they are written. Nothing is looked up.
#pragma once

#include "proto/bus/messages.h"
#include "proto/bus/server_address.h"
#include "proto/bus/typed_text.h"

enum { SERVER_NAME_LIMIT = 80 }; // bytes

typedef struct {
    char text[ADDRESS_TEXT_SIZE]; // host:port in lower case; empty if it is not an address
    unsigned port;
    bool loopback;
} normal_address;

normal_address servers_normal_address(const char *written);

// Whether two addresses, or names in the ledger, mean one server.
bool servers_same(const char *a, const char *b);

// A copy with no control characters, single spaces between its words, and none around them.
char *servers_tidy(const char *text, arena *memory);

// Whether this can be one of the known servers. The failure is a clause, such as "it has no name".
bool servers_check_entry(const known_server *server, failure *why);
