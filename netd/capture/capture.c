// Reads a capture's records, sorts them into flows, and merges what the flows deliver.
//
// A flow that lacks a packet cannot know whether it is late or was never captured, so it waits for up to
// LOOKAHEAD. Later items of every flow wait with it, and all come out in the order of their records.
#include "netd/capture/capture.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include <pcap/pcap.h>

#include "netd/capture/flows.h"
#include "proto/ace/observation_queue.h"

enum {
    ADVANCE_RECORDS = 4096,
    BLOCK_BYTES = 128 << 10, // the game's traffic is measured off in blocks of this size
    LONGEST_FRAME = 600,     // of the game's, on any link
    LOOKAHEAD = 32,          // blocks
};

struct capture {
    pcap_t *pcap;
    char *name;
    int link;
    bool ended;
    capture_summary summary;
    uint64_t mark;
    seconds last_stamp, time;

    flow_table flows;

    uint64_t block_ends[LOOKAHEAD],
        block_count; // a ring of each block's last record; how many there have been
    size_t block_bytes;

    observation_queue queue;
    size_t taken;          // how many of the queue have been handed out
    uint64_t ready_before; // items from this record on wait for a missing packet
};

static void enqueue(void *user, const observation *item) {
    observation_queue_add(&((capture *)user)->queue, item);
}

capture *capture_open_file(FILE *file, const char *name, failure *why) {
    capture *c = memory_allocate(1, sizeof *c);
    c->name = memory_copy_text(name);
    c->flows = (flow_table){.user = c, .report = enqueue};
    c->mark = UINT64_MAX;

    char error[PCAP_ERRBUF_SIZE];
    c->pcap = pcap_fopen_offline(file, error);
    if (c->pcap) c->link = pcap_datalink(c->pcap);
    if (!c->pcap) {
        fclose(file);
        failure_set(why, "%s is not a pcap or pcapng capture (%s)", name, error);
    } else if (!frame_link_is_known(c->link)) {
        failure_set(
            why, "%s was captured on a link of type %s; Ethernet, Linux cooked, raw IP and loopback are read",
            name, pcap_datalink_val_to_description_or_dlt(c->link));
    } else {
        return c;
    }
    capture_close(c);
    return NULL;
}

capture *capture_open(const char *path, failure *why) {
    FILE *file = strcmp(path, "-") == 0 ? fdopen(dup(STDIN_FILENO), "rb") : fopen(path, "rbe");
    if (file) return capture_open_file(file, path, why);
    failure_set(why, "cannot open %s: %s", path, strerror(errno));
    return NULL;
}

void capture_close(capture *c) {
    if (!c) return;
    flows_close(&c->flows);
    if (c->pcap) pcap_close(c->pcap);
    observation_queue_free(&c->queue);
    free(c->name);
    free(c);
}

static void take_record(capture *c, const struct pcap_pkthdr *header, const uint8_t *bytes) {
    seconds stamp = (seconds)header->ts.tv_sec + (seconds)header->ts.tv_usec * 1e-6;
    if (c->summary.records && stamp > c->last_stamp) c->time += stamp - c->last_stamp;
    c->summary.records++;
    c->last_stamp = stamp;
    if (c->summary.records <= c->mark) c->summary.marked_time = c->time;

    udp_datagram udp;
    if (!frame_read(c->link, (span){bytes, header->caplen}, &udp)) {
        if (header->caplen < header->len && header->caplen < LONGEST_FRAME) c->summary.clipped++;
        return;
    }
    if (!flows_receive(&c->flows, &udp, (arrival){.record = c->summary.records, .time = c->time})) return;
    c->summary.datagrams++;
    c->block_bytes += udp.payload.size;
}

static void read_records(capture *c) {
    for (int i = 0; i < ADVANCE_RECORDS && c->block_bytes < BLOCK_BYTES && !c->ended; i++) {
        struct pcap_pkthdr *header;
        const uint8_t *bytes;
        int status = pcap_next_ex(c->pcap, &header, &bytes);
        c->ended = status != 1;
        if (status == 1)
            take_record(c, header, bytes);
        else if (status == PCAP_ERROR && feof(pcap_file(c->pcap)))
            c->summary.cut_short = true;
        else if (status == PCAP_ERROR)
            failure_set(&c->summary.damage, "%s cannot be read past record %llu: %s", c->name,
                        (unsigned long long)c->summary.records, pcap_geterr(c->pcap));
    }
}

// Has the flows stop waiting for what is further back than the lookahead, and finds what that makes ready.
static void find_ready_items(capture *c) {
    uint64_t *block_end = &c->block_ends[c->block_count % LOOKAHEAD];
    if (c->ended) flows_close(&c->flows);
    c->ready_before = flows_give_up(&c->flows, *block_end);
    if (c->block_bytes < BLOCK_BYTES) return;
    *block_end = c->summary.records;
    c->block_count++;
    c->block_bytes = 0;
}

bool capture_advance(capture *c) {
    observation_queue_drop_first(&c->queue, c->taken);
    c->taken = 0;
    if (c->ended) return c->queue.entries.count > 0;
    read_records(c);
    find_ready_items(c);
    observation_queue_sort(&c->queue);
    return true;
}

const observation *capture_next(capture *c) {
    if (c->taken == c->queue.entries.count) return NULL;
    const observation *item = observation_queue_at(&c->queue, c->taken);
    if (item->message.deliverable.record >= c->ready_before) return NULL;
    c->taken++;
    return item;
}

void capture_mark(capture *c, uint64_t record) { c->mark = record; }

capture_summary capture_summary_of(const capture *c) {
    capture_summary summary = c->summary;
    summary.gaps = c->flows.totals.gaps;
    summary.wrong_keys = c->flows.totals.wrong_keys;
    return summary;
}

bool capture_check_whole(const capture *c, failure *why) {
    capture_summary s = capture_summary_of(c);
    if (*s.damage.text) return failed(why, "%s", s.damage.text);
    if (s.clipped)
        return failed(why, "%s is incomplete: its snapshot length cut off %zu of its records", c->name,
                      s.clipped);
    if (!s.datagrams) return failed(why, "%s holds none of the game's traffic", c->name);
    if (s.gaps)
        return failed(why, "%s is incomplete: it lacks messages in %zu place%s", c->name, s.gaps,
                      s.gaps == 1 ? "" : "s");
    if (s.cut_short) return failed(why, "%s is incomplete: its last record is truncated", c->name);
    return true;
}
