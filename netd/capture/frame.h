// Finds the UDP datagram in a captured frame.
#pragma once

#include "common/base/bytes.h"

typedef struct {
    uint8_t address[16]; // IPv4 in its mapped form
    uint16_t port;
} udp_end;

typedef struct {
    udp_end source, destination;
    span payload;
} udp_datagram;

// `link` is a DLT_ number of libpcap's.
bool frame_link_is_known(int link);

// False for anything but a whole UDP datagram over IPv4 or IPv6.
bool frame_read(int link, span frame, udp_datagram *out);
