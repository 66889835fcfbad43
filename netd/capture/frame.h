// Finds the UDP datagram in a captured frame.
#pragma once

#include "common/base/bytes.h"

typedef struct {
    uint8_t address[16]; // IPv4 in its mapped form
    uint16_t port;
} udp_endpoint;

typedef struct {
    udp_endpoint source, destination;
    span payload;
} udp_datagram;

// Writes HOST:PORT, or [IPV6]:PORT.
void frame_format_endpoint(const udp_endpoint *end, char *out, size_t size);

// `link` is a DLT_ number of libpcap's.
bool frame_link_is_known(int link);

// False for anything but a whole UDP datagram over IPv4 or IPv6.
bool frame_read(int link, span frame, udp_datagram *out);
