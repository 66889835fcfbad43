// Writes packet captures: single frames on any link, or a whole made-up session of any size.
#pragma once

#include "common/base/clock.h"
#include "netd/capture/frame.h"

typedef struct {
    int link;  // a DLT_ number
    int vlans; // tags, on Ethernet
    bool ipv6;
} frame_style;

// Replaces the contents of `out`.
void frame_write(buffer *out, frame_style style, const udp_datagram *udp);

// Host `number` of a network that is set aside for documentation.
udp_endpoint example_endpoint(uint8_t number, uint16_t port);

typedef struct recorder recorder;

recorder *recorder_open(const char *path, frame_style style);
void recorder_add(recorder *r, const udp_datagram *udp, seconds time);
void recorder_add_frame(recorder *r, span frame, seconds time);
void recorder_close(recorder *r);

typedef struct {
    size_t datagrams, messages; // every message has an event
} session_counts;

// A pcap of at least `bytes`: a login, a character entering, and then contract updates, chat, and objects
// that appear, move and go, with the odd action of the client's. It ends in the world.
session_counts record_synthetic_session(const char *path, size_t bytes, uint64_t seed);
