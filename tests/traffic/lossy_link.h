// A thread that passes one client's datagrams to a port pair of 127.0.0.1 and back, and loses some.
#pragma once

#include <stdint.h>

typedef struct lossy_link lossy_link;

// `loss` is the chance for each datagram, in each direction.
lossy_link *lossy_link_open(uint16_t destination, double loss, uint64_t seed);
uint16_t lossy_link_port(const lossy_link *link); // the first of the two for the client
void lossy_link_close(lossy_link *link);          // may be NULL
