// Link, IP and UDP headers.
#include "netd/capture/frame.h"

#include <arpa/inet.h>
#include <net/ethernet.h>
#include <pcap/dlt.h>
#include <stdio.h>

#include "common/base/memory.h"

enum { ETHERTYPE_QINQ = 0x88A8, NO_ETHERTYPE = -1 };
enum { IPV4_HEADER = 20, IPV4_FRAGMENTED = 0x3FFF, IPV6_HEADER = 40, UDP_HEADER = 8 };

typedef struct {
    int link, size, ethertype_at;
} link_header;

static const link_header link_headers[] = {
    {DLT_EN10MB, 14, 12},        {DLT_LINUX_SLL, 16, 14},     {DLT_LINUX_SLL2, 20, 0},
    {DLT_RAW, 0, NO_ETHERTYPE},  {DLT_IPV4, 0, NO_ETHERTYPE}, {DLT_IPV6, 0, NO_ETHERTYPE},
    {DLT_NULL, 4, NO_ETHERTYPE}, {DLT_LOOP, 4, NO_ETHERTYPE},
};

static const link_header *link_header_of(int link) {
    for (size_t i = 0; i < COUNT_OF(link_headers); i++)
        if (link_headers[i].link == link) return &link_headers[i];
    return NULL;
}

bool frame_link_is_known(int link) { return link_header_of(link); }

static uint16_t big_u16(const uint8_t *at) { return (uint16_t)(at[0] << 8 | at[1]); }

static bool read_link(reader *in, const link_header *header) {
    const uint8_t *bytes = reader_bytes(in, (size_t)header->size);
    if (!bytes || header->ethertype_at == NO_ETHERTYPE) return bytes;
    uint16_t type = big_u16(bytes + header->ethertype_at);
    while (type == ETHERTYPE_VLAN || type == ETHERTYPE_QINQ) type = ntohs((uint16_t)(reader_u32(in) >> 16));
    return type == ETHERTYPE_IP || type == ETHERTYPE_IPV6;
}

static void map_ipv4(udp_endpoint *end, const uint8_t *address) {
    *end = (udp_endpoint){.address = {[10] = 0xFF, 0xFF}};
    memcpy(end->address + 12, address, 4);
}

void frame_format_endpoint(const udp_endpoint *end, char *out, size_t size) {
    struct in6_addr address;
    memcpy(&address, end->address, sizeof address);
    bool ipv4 = IN6_IS_ADDR_V4MAPPED(&address);
    char host[INET6_ADDRSTRLEN];
    inet_ntop(ipv4 ? AF_INET : AF_INET6, end->address + (ipv4 ? 12 : 0), host, sizeof host);
    snprintf(out, size, ipv4 ? "%s:%u" : "[%s]:%u", host, end->port);
}

// IP's own length is not read, because it is 0 in captures taken with segmentation offload.
static bool read_ip(reader *in, udp_datagram *out) {
    const uint8_t *ip = reader_bytes(in, IPV4_HEADER);
    if (ip && ip[0] >> 4 == 6 && reader_bytes(in, IPV6_HEADER - IPV4_HEADER)) {
        memcpy(out->source.address, ip + 8, 16);
        memcpy(out->destination.address, ip + 24, 16);
        return ip[6] == IPPROTO_UDP;
    }
    if (!ip || ip[0] >> 4 != 4) return false;
    map_ipv4(&out->source, ip + 12);
    map_ipv4(&out->destination, ip + 16);
    reader_bytes(in, (size_t)(ip[0] & 15) * 4 - IPV4_HEADER);
    return ip[9] == IPPROTO_UDP && !(big_u16(ip + 6) & IPV4_FRAGMENTED);
}

bool frame_read(int link, span frame, udp_datagram *out) {
    reader in = reader_of(frame.data, frame.size);
    if (!read_link(&in, link_header_of(link)) || !read_ip(&in, out)) return false;
    const uint8_t *udp = reader_bytes(&in, UDP_HEADER);
    if (!udp) return false;
    out->source.port = big_u16(udp);
    out->destination.port = big_u16(udp + 2);
    out->payload.size = (size_t)big_u16(udp + 4) - UDP_HEADER;
    out->payload.data = reader_bytes(&in, out->payload.size);
    return !in.bad;
}
