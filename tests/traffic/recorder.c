// Frames and capture files for tests and benchmarks.
#include "tests/traffic/recorder.h"

#include <arpa/inet.h>
#include <net/ethernet.h>
#include <stdlib.h>

#include <pcap/pcap.h>

#include "common/base/memory.h"

static void write_big(buffer *out, size_t value) { buffer_add_u16(out, htons((uint16_t)value)); }

static void write_link(buffer *out, frame_style style) {
    size_t ethertype = style.ipv6 ? ETHERTYPE_IPV6 : ETHERTYPE_IP;
    if (style.link == DLT_NULL) buffer_add_u32(out, AF_INET);
    if (style.link == DLT_LOOP) buffer_add_u32(out, htonl(AF_INET));
    if (style.link == DLT_EN10MB || style.link == DLT_LINUX_SLL) {
        buffer_add_zeros(out, style.link == DLT_EN10MB ? 12 : 14);
        for (int i = 0; i < style.vlans; i++) buffer_add_u32(out, htonl((uint32_t)ETHERTYPE_VLAN << 16 | 7));
        write_big(out, ethertype);
    }
    if (style.link == DLT_LINUX_SLL2) {
        write_big(out, ethertype);
        buffer_add_zeros(out, 18);
    }
}

void frame_write(buffer *out, frame_style style, const udp_datagram *udp) {
    size_t length = 8 + udp->payload.size, address = style.ipv6 ? 16 : 4;
    out->size = 0;
    write_link(out, style);
    if (style.ipv6) {
        buffer_add_u32(out, 0x60);
        write_big(out, length);
        buffer_add(out, (uint8_t[]){IPPROTO_UDP, 64}, 2);
    } else {
        buffer_add_u16(out, 0x45);
        write_big(out, 20 + length);
        buffer_add(out, (uint8_t[]){0, 0, 0x40, 0, 64, IPPROTO_UDP, 0, 0}, 8);
    }
    buffer_add(out, udp->source.address + 16 - address, address);
    buffer_add(out, udp->destination.address + 16 - address, address);
    write_big(out, udp->source.port);
    write_big(out, udp->destination.port);
    write_big(out, length);
    write_big(out, 0);
    buffer_add(out, udp->payload.data, udp->payload.size);
}

udp_endpoint example_endpoint(uint8_t number, uint16_t port) {
    return (udp_endpoint){{0x20, 0x01, 0x0D, 0xB8, [12] = 192, 0, 2, number}, port};
}

struct recorder {
    frame_style style;
    pcap_t *pcap;
    pcap_dumper_t *file;
    buffer frame;
};

recorder *recorder_open(const char *path, frame_style style) {
    recorder *r = memory_allocate(1, sizeof *r);
    r->style = style;
    r->pcap = pcap_open_dead(style.link, UINT16_MAX);
    r->file = pcap_dump_open(r->pcap, path);
    if (!r->file) {
        pcap_perror(r->pcap, "cannot write a capture");
        abort();
    }
    return r;
}

void recorder_add_frame(recorder *r, span frame, seconds time) {
    struct pcap_pkthdr header = {{(time_t)time, (suseconds_t)(fmod(time, 1) * 1e6)}, frame.size, frame.size};
    pcap_dump((u_char *)r->file, &header, frame.data);
}

void recorder_add(recorder *r, const udp_datagram *udp, seconds time) {
    frame_write(&r->frame, r->style, udp);
    recorder_add_frame(r, buffer_span(&r->frame), time);
}

void recorder_close(recorder *r) {
    pcap_dump_close(r->file);
    pcap_close(r->pcap);
    buffer_free(&r->frame);
    free(r);
}
