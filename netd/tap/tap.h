// Copies the datagrams of every connection to the trace, in netd's log, and to a pcap file. Neither gets a
// password or a real address.
#pragma once

#include "netd/publisher.h"
#include "proto/ace/datagram.h"

typedef struct tap tap;

typedef struct {
    uint32_t connection; // the id of a relayed game's route, or 0 for Arwic's own
    side from;
    bool second_port; // the server's
    seconds at;
} tap_source;

tap *tap_new(publisher to);
void tap_free(tap *t);

// Answered by `tap_changed`.
void tap_set(tap *t, const set_tap_request *wanted, seconds now);

// The rest take NULL for `t`, and cost nothing while the tap is off.

// A datagram as it is on the wire.
void tap_add(tap *t, tap_source source, span bytes);

// One whose passwords are masked already, with the key that its checksum gave before that.
void tap_add_masked(tap *t, tap_source source, span bytes, uint32_t key);

// A LoginRequest, of which only the account is kept.
void tap_add_login(tap *t, tap_source source, const char *account);

// Writes out what has been added.
void tap_flush(tap *t, seconds now);
