#include "netd/tap/pcap_writer.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/ip.h>
#include <netinet/udp.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <pcap/pcap.h>

#include "common/base/memory.h"

static const uint32_t ADDRESSES[] = {[SIDE_CLIENT] = 0xC0000201, [SIDE_SERVER] = 0xC0000202}; // 192.0.2.x

struct pcap_writer {
    pcap_t *format;
    pcap_dumper_t *dumper;
    uint64_t count;
    failure problem;
    buffer frame;
};

static FILE *open_empty_file(const char *path, failure *why) {
    int fd = open(path, O_WRONLY | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0600);
    if (fd < 0) {
        failure_set(why, "cannot write %s: %s", path, strerror(errno));
        return NULL;
    }
    struct stat info;
    bool empty = fstat(fd, &info) == 0 && S_ISREG(info.st_mode) && info.st_size == 0;
    FILE *file = empty ? fdopen(fd, "wb") : NULL;
    if (file) return file;
    close(fd);
    failure_set(why, "%s is not a new or empty file", path);
    return NULL;
}

pcap_writer *pcap_writer_open(const char *path, failure *why) {
    FILE *file = open_empty_file(path, why);
    if (!file) return NULL;
    pcap_writer *w = memory_allocate(1, sizeof *w);
    w->format = pcap_open_dead(DLT_RAW, IP_MAXPACKET);
    w->dumper = pcap_dump_fopen(w->format, file);
    if (!w->dumper) failure_set(why, "cannot write %s: %s", path, pcap_geterr(w->format));
    if (w->dumper && pcap_writer_flush(w, why)) return w;
    pcap_writer_close(w);
    return NULL;
}

void pcap_writer_close(pcap_writer *w) {
    if (!w) return;
    if (w->dumper) pcap_dump_close(w->dumper);
    pcap_close(w->format);
    buffer_free(&w->frame);
    free(w);
}

static void note_failure(pcap_writer *w) {
    if (!w->problem.text[0] && ferror(pcap_dump_file(w->dumper)))
        failure_set(&w->problem, "the file cannot be written: %s", strerror(errno));
}

// The checksums are left 0, as in any capture that is taken before the network card fills them in.
void pcap_writer_add(pcap_writer *w, const pcap_datagram *d) {
    const uint16_t ports[] = {[SIDE_CLIENT] = d->client_port, [SIDE_SERVER] = d->server_port};
    side to = d->from == SIDE_CLIENT ? SIDE_SERVER : SIDE_CLIENT;
    size_t udp_size = sizeof(struct udphdr) + d->payload.size;
    struct iphdr ip = {.version = IPVERSION,
                       .ihl = sizeof ip / sizeof(uint32_t),
                       .tot_len = htons((uint16_t)(sizeof ip + udp_size)),
                       .ttl = IPDEFTTL,
                       .protocol = IPPROTO_UDP,
                       .saddr = htonl(ADDRESSES[d->from]),
                       .daddr = htonl(ADDRESSES[to])};
    struct udphdr udp = {
        .source = htons(ports[d->from]), .dest = htons(ports[to]), .len = htons((uint16_t)udp_size)};
    w->frame.size = 0;
    buffer_add(&w->frame, &ip, sizeof ip);
    buffer_add(&w->frame, &udp, sizeof udp);
    buffer_add(&w->frame, d->payload.data, d->payload.size);

    int64_t microseconds = (int64_t)(d->unix_time * 1e6);
    struct pcap_pkthdr header = {.ts = {.tv_sec = microseconds / 1000000, .tv_usec = microseconds % 1000000},
                                 .caplen = (uint32_t)w->frame.size,
                                 .len = (uint32_t)w->frame.size};
    pcap_dump((u_char *)w->dumper, &header, w->frame.data);
    note_failure(w);
    w->count++;
}

uint64_t pcap_writer_count(const pcap_writer *w) { return w->count; }

bool pcap_writer_flush(pcap_writer *w, failure *why) {
    pcap_dump_flush(w->dumper);
    note_failure(w);
    return !w->problem.text[0] || failed(why, "%s", w->problem.text);
}
