// Reads a capture's records, sorts them into flows, and merges what the flows deliver.
//
// A flow that lacks a packet cannot know whether it is late or was never captured, so it waits for up to
// LOOKAHEAD. Later items of every flow wait with it, and all come out in the order of their records.
#include "netd/capture/capture.h"

#include <errno.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <unistd.h>

#include <pcap/pcap.h>

#include "proto/ace/game.h"

enum {
    FILE_BUFFER = 64 << 10,
    ADVANCE_RECORDS = 4096,
    STRETCH_BYTES = 128 << 10, // of the game's datagrams
    LOOKAHEAD = 32,            // stretches
    FLOW_LIMIT = 1024,         // at once; the one silent for longest makes way
    HELD_LIMIT = 64 << 20,
};

typedef struct {
    flow_item item;
    size_t offset; // of its payload; rises in the order found
} queued;

struct capture {
    pcap_t *pcap;
    char *name;
    int link;
    bool ended;
    capture_summary summary;
    uint64_t mark;
    seconds last_stamp, time;

    flow_sink sink;
    flow *flows[FLOW_LIMIT]; // the latest to speak comes first
    size_t flow_count;

    uint64_t stretch_ends[LOOKAHEAD], stretches; // records, in a ring
    size_t stretch_bytes;

    buffer queue, payloads;
    bool unsorted;
    size_t taken;
    uint64_t ready_before; // a record

    char file_buffer[FILE_BUFFER];
};

static queued *queue_of(const capture *c) { return (queued *)c->queue.data; }
static size_t queue_count(const capture *c) { return c->queue.size / sizeof(queued); }
static uint64_t record_of(const queued *q) { return q->item.message.deliverable.record; }

// Every payload takes at least a byte, so that no two have the same offset.
static uint8_t *enqueue(capture *c, const flow_item *item) {
    span payload = item->message.payload;
    queued *q = (queued *)buffer_extend(&c->queue, sizeof *q);
    *q = (queued){*item, c->payloads.size};
    if (q > queue_of(c) && record_of(q) < record_of(q - 1)) c->unsorted = true;
    uint8_t *copy = buffer_extend(&c->payloads, payload.size + 1);
    return payload.size ? memcpy(copy, payload.data, payload.size) : copy;
}

static void found(void *user, const flow_item *item) {
    uint8_t *copy = enqueue(user, item);
    if (item->news == FLOW_MESSAGE && item->from == SIDE_CLIENT)
        game_mask_password(copy, item->message.payload.size);
}

capture *capture_open_file(FILE *file, const char *name, failure *why) {
    capture *c = memory_allocate(1, sizeof *c);
    c->name = memory_copy_text(name);
    c->sink = (flow_sink){c, found};
    c->mark = UINT64_MAX;
    setvbuf(file, c->file_buffer, _IOFBF, sizeof c->file_buffer);
    __fsetlocking(file, FSETLOCKING_BYCALLER);

    char error[PCAP_ERRBUF_SIZE];
    c->pcap = pcap_fopen_offline(file, error);
    if (!c->pcap) {
        fclose(file);
        failure_set(why, "%s is not a pcap or pcapng capture (%s)", name, error);
    } else if (c->link = pcap_datalink(c->pcap), !frame_link_is_known(c->link)) {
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

static void drop_quietest_flow(capture *c) { flow_free(c->flows[--c->flow_count]); }

void capture_close(capture *c) {
    if (!c) return;
    while (c->flow_count) drop_quietest_flow(c);
    if (c->pcap) pcap_close(c->pcap);
    buffer_free(&c->queue);
    buffer_free(&c->payloads);
    free(c->name);
    free(c);
}

static flow *flow_of(capture *c, const udp_datagram *udp, const datagram *d, side *from) {
    size_t at = 0;
    while (at < c->flow_count && !flow_owns(c->flows[at], udp, from)) at++;
    if (at == c->flow_count) {
        if (!flow_guess_sender(d, from)) return NULL;
        if (c->flow_count == FLOW_LIMIT) drop_quietest_flow(c);
        at = c->flow_count++;
        c->flows[at] = flow_new(udp, *from, &c->sink);
    }
    flow *f = c->flows[at];
    if (at) memmove(c->flows + 1, c->flows, at * sizeof *c->flows);
    return c->flows[0] = f;
}

static void take_record(capture *c, const struct pcap_pkthdr *header, const uint8_t *bytes) {
    seconds stamp = (seconds)header->ts.tv_sec + (seconds)header->ts.tv_usec * 1e-6;
    if (c->summary.records++ && stamp > c->last_stamp) c->time += stamp - c->last_stamp;
    c->last_stamp = stamp;
    if (c->summary.records <= c->mark) c->summary.marked_time = c->time;

    udp_datagram udp;
    datagram d;
    side from;
    bool whole = frame_read(c->link, (span){bytes, header->caplen}, &udp);
    c->summary.clipped += !whole && header->caplen < header->len;
    if (!whole || !datagram_read(udp.payload, &d)) return;
    flow *f = flow_of(c, &udp, &d, &from);
    if (!f) return;
    c->summary.datagrams++;
    c->stretch_bytes += udp.payload.size;
    flow_take(f, from, &d, (arrival){c->summary.records, c->time});
}

static void read_records(capture *c) {
    for (int i = 0; i < ADVANCE_RECORDS && c->stretch_bytes < STRETCH_BYTES && !c->ended; i++) {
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
static void settle_flows(capture *c) {
    uint64_t *stretch_end = &c->stretch_ends[c->stretches % LOOKAHEAD];
    size_t held = 0;
    for (size_t i = 0; i < c->flow_count; i++) held += flow_held_bytes(c->flows[i]);
    while (c->flow_count && (c->ended || held > HELD_LIMIT)) {
        held -= flow_held_bytes(c->flows[c->flow_count - 1]);
        drop_quietest_flow(c);
    }
    c->ready_before = UINT64_MAX;
    for (size_t i = 0; i < c->flow_count; i++) {
        uint64_t oldest = flow_settle(c->flows[i], *stretch_end);
        if (oldest < c->ready_before) c->ready_before = oldest;
    }
    if (c->stretch_bytes < STRETCH_BYTES) return;
    *stretch_end = c->summary.records;
    c->stretches++;
    c->stretch_bytes = 0;
}

static void drop_taken(capture *c) {
    if (c->taken == queue_count(c)) {
        c->queue.size = c->payloads.size = 0;
    } else if (c->taken) {
        buffer queue = c->queue, payloads = c->payloads;
        c->queue = c->payloads = (buffer){0};
        for (queued *q = (queued *)queue.data + c->taken; (uint8_t *)q < queue.data + queue.size; q++) {
            q->item.message.payload.data = payloads.data + q->offset;
            enqueue(c, &q->item);
        }
        buffer_free(&queue);
        buffer_free(&payloads);
    }
    c->taken = 0;
}

static int compare_queued(const void *left, const void *right) {
    const queued *a = left, *b = right;
    if (record_of(a) != record_of(b)) return record_of(a) < record_of(b) ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

bool capture_advance(capture *c) {
    drop_taken(c);
    if (c->ended) return queue_count(c) > 0;
    read_records(c);
    settle_flows(c);
    if (c->unsorted) qsort(queue_of(c), queue_count(c), sizeof(queued), compare_queued);
    c->unsorted = false;
    return true;
}

const flow_item *capture_next(capture *c) {
    if (c->taken == queue_count(c) || record_of(&queue_of(c)[c->taken]) >= c->ready_before) return NULL;
    queued *q = &queue_of(c)[c->taken++];
    q->item.message.payload.data = c->payloads.data + q->offset;
    return &q->item;
}

void capture_mark(capture *c, uint64_t record) { c->mark = record; }

capture_summary capture_summary_of(const capture *c) {
    capture_summary summary = c->summary;
    summary.gaps = c->sink.gaps;
    summary.wrong_keys = c->sink.wrong_keys;
    return summary;
}
