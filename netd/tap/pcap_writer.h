// Writes datagrams to a pcap file, between two addresses that are set aside for documentation.
#pragma once

#include "common/base/failure.h"
#include "proto/ace/datagram.h"

typedef struct pcap_writer pcap_writer;

typedef struct {
    side from;
    uint16_t client_port, server_port;
    double unix_time;
    span payload;
} pcap_datagram;

// Takes only a new or empty file, so that nothing is overwritten.
pcap_writer *pcap_writer_open(const char *path, failure *why);
void pcap_writer_close(pcap_writer *w); // takes NULL

void pcap_writer_add(pcap_writer *w, const pcap_datagram *d);
uint64_t pcap_writer_count(const pcap_writer *w);

// False from the first write that failed on.
bool pcap_writer_flush(pcap_writer *w, failure *why);
