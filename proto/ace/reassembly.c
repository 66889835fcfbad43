// Reordering of packets, and reassembly of messages.
#include "proto/ace/reassembly.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "proto/ace/saved.h"

// An early packet's fragments, or one early fragment.
typedef struct held {
    arrival at;
    fragment fragment; // its data are `bytes`
    uint8_t bytes[];
} held;

static held *hold(reassembly *in, const fragment *f, arrival at) {
    held *h = memory_resize(NULL, 1, sizeof *h + f->data.size);
    h->at = at;
    h->fragment = *f;
    h->fragment.data.data = h->bytes;
    if (f->data.size) memcpy(h->bytes, f->data.data, f->data.size);
    in->held_bytes += sizeof *h + f->data.size;
    return h;
}

static void release(reassembly *in, held *h) {
    in->held_bytes -= sizeof *h + h->fragment.data.size;
    free(h);
}

static arrival later(arrival a, arrival b) { return a.record > b.record ? a : b; }

// The heap of early fragments.

static uint64_t order_of(const fragment *f) { return (uint64_t)f->number << 16 | f->index; }
static uint64_t next_order(const reassembly *in) { return (uint64_t)in->next_message << 16 | in->assembled; }
static bool precedes(const held *a, const held *b) { return order_of(&a->fragment) < order_of(&b->fragment); }

static void heap_push(reassembly *in, held *h) {
    size_t at = in->fragments.count;
    vector_push(&in->fragments, h);
    held **heap = in->fragments.items;
    while (at) {
        size_t parent = (at - 1) / 2;
        if (!precedes(h, heap[parent])) break;
        heap[at] = heap[parent];
        at = parent;
    }
    heap[at] = h;
}

static held *heap_pop(reassembly *in) {
    in->fragments.count--;
    size_t count = in->fragments.count, at = 0;
    held **heap = in->fragments.items, *first = heap[0], *last = heap[count];
    while (2 * at + 1 < count) {
        size_t child = 2 * at + 1;
        if (child + 1 < count && precedes(heap[child + 1], heap[child])) child++;
        if (!precedes(heap[child], last)) break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return first;
}

// Messages.

static void start_message(reassembly *in, uint32_t number) {
    in->next_message = number;
    in->held_bytes -= in->assembly.size;
    in->assembly.size = 0;
    in->assembled = 0;
}

static void take_next_fragment(reassembly *in, const fragment *f, arrival at) {
    in->last_fragment = later(in->last_fragment, at);
    span payload = f->data;
    if (f->count > 1) {
        buffer_add(&in->assembly, f->data.data, f->data.size);
        in->held_bytes += f->data.size;
        in->assembled++;
        if (in->assembled < f->count) return;
        payload = buffer_span(&in->assembly);
    }
    in->deliver(in->user, &(reassembled_message){.payload = payload,
                                                 .number = f->number,
                                                 .queue = f->queue,
                                                 .fragments = f->count,
                                                 .deliverable = in->last_fragment});
    start_message(in, f->number + 1);
}

static void take_held_fragments(reassembly *in) {
    while (in->fragments.count && order_of(&in->fragments.items[0]->fragment) <= next_order(in)) {
        held *h = heap_pop(in);
        if (order_of(&h->fragment) == next_order(in)) take_next_fragment(in, &h->fragment, h->at);
        release(in, h);
    }
}

// Packets.

static void take_next_packet(reassembly *in, span fragments, arrival at) {
    in->next_packet++;
    in->last_packet = later(in->last_packet, at);
    reader r = reader_of(fragments.data, fragments.size);
    for (fragment f; fragment_read(&r, &f);) {
        if (in->divert) {
            in->divert(in->user, &f, in->last_packet);
        } else if (order_of(&f) == next_order(in)) {
            take_next_fragment(in, &f, in->last_packet);
            take_held_fragments(in);
        } else if (order_of(&f) > next_order(in)) {
            heap_push(in, hold(in, &f, in->last_packet));
        }
    }
}

static void take_held_packets(reassembly *in) {
    while (in->packets[in->next_packet % REASSEMBLY_WINDOW]) {
        held *h = in->packets[in->next_packet % REASSEMBLY_WINDOW];
        in->packets[in->next_packet % REASSEMBLY_WINDOW] = NULL;
        take_next_packet(in, h->fragment.data, h->at);
        release(in, h);
    }
}

bool reassembly_wants(const reassembly *in, uint32_t sequence) {
    return sequence - in->next_packet < REASSEMBLY_WINDOW && !in->packets[sequence % REASSEMBLY_WINDOW];
}

void reassembly_put(reassembly *in, uint32_t sequence, span fragments, arrival at) {
    if (sequence > in->newest_packet) in->newest_packet = sequence;
    if (sequence == in->next_packet) {
        take_next_packet(in, fragments, at);
        take_held_packets(in);
    } else {
        in->packets[sequence % REASSEMBLY_WINDOW] = hold(in, &(fragment){.data = fragments}, at);
    }
}

void reassembly_take_rejects(reassembly *in, const datagram *d, arrival at) {
    for (reader r = reader_of(d->rejects.data, d->rejects.size); reader_left(&r);) {
        uint32_t sequence = reader_u32(&r);
        if (sequence < d->sequence && reassembly_wants(in, sequence))
            reassembly_put(in, sequence, (span){0}, at);
    }
}

size_t reassembly_missing(const reassembly *in, uint32_t highest, uint32_t sequences[NAK_LIMIT]) {
    size_t count = 0;
    for (uint32_t i = 0; i < REASSEMBLY_WINDOW && in->next_packet + i <= highest && count < NAK_LIMIT; i++) {
        if (!reassembly_wants(in, in->next_packet + i)) continue;
        sequences[count] = in->next_packet + i;
        count++;
    }
    return count;
}

void reassembly_divert(reassembly *in, void (*divert)(void *user, const fragment *f, arrival at)) {
    in->divert = divert;
    if (in->assembled) in->lost_runs++;
    start_message(in, in->next_message);
    while (in->fragments.count) {
        held *h = heap_pop(in);
        divert(in->user, &h->fragment, h->at);
        release(in, h);
    }
}

void reassembly_skip_to(reassembly *in, uint32_t sequence) {
    while ((int32_t)(sequence - in->next_packet) > 0) {
        if (in->last_packet.record && in->next_packet != in->last_lost + 1) in->lost_runs++;
        in->last_lost = in->next_packet;
        reassembly_put(in, in->next_packet, (span){0}, (arrival){0});
    }
}

static void give_up_packets(reassembly *in, uint64_t record) {
    for (uint32_t sequence = in->next_packet + REASSEMBLY_WINDOW; sequence != in->next_packet; sequence--) {
        const held *h = in->packets[(sequence - 1) % REASSEMBLY_WINDOW];
        if (h && h->at.record < record) {
            reassembly_skip_to(in, sequence);
            return;
        }
    }
}

size_t reassembly_give_up(reassembly *in, uint64_t record) {
    if (!in->held_bytes) return 0;
    give_up_packets(in, record);

    uint64_t end = 0; // one past the highest message number that has waited too long
    for (size_t i = 0; i < in->fragments.count; i++) {
        const held *h = in->fragments.items[i];
        if (h->at.record < record && h->fragment.number >= end) end = h->fragment.number + 1ull;
    }
    size_t gaps = 0;
    for (; in->fragments.count && in->fragments.items[0]->fragment.number < end; gaps++) {
        if (in->fragments.items[0]->fragment.index)
            release(in, heap_pop(in));
        else
            start_message(in, in->fragments.items[0]->fragment.number);
        take_held_fragments(in);
    }
    return gaps;
}

uint64_t reassembly_oldest_record(const reassembly *in) {
    uint64_t oldest = UINT64_MAX;
    for (size_t i = 0; in->held_bytes && i < REASSEMBLY_WINDOW + in->fragments.count; i++) {
        const held *h = i < REASSEMBLY_WINDOW ? in->packets[i] : in->fragments.items[i - REASSEMBLY_WINDOW];
        if (h && h->at.record < oldest) oldest = h->at.record;
    }
    return oldest;
}

// Saving.

typedef struct {
    uint32_t next_packet, next_message, newest_packet, assembled;
    arrival last_packet, last_fragment;
} saved_progress;

static void save_held(const held *h, buffer *out) {
    buffer_add(out, h, sizeof *h);
    saved_add_span(out, h->fragment.data);
}

static held *load_held(reassembly *in, reader *saved) {
    held h;
    saved_read(saved, &h, sizeof h);
    h.fragment.data = saved_read_span(saved);
    return hold(in, &h.fragment, h.at);
}

void reassembly_save(const reassembly *in, buffer *out) {
    saved_progress progress = {.next_packet = in->next_packet,
                               .next_message = in->next_message,
                               .newest_packet = in->newest_packet,
                               .assembled = in->assembled,
                               .last_packet = in->last_packet,
                               .last_fragment = in->last_fragment};
    buffer_add(out, &progress, sizeof progress);
    saved_add_span(out, buffer_span(&in->assembly));
    buffer_add_u32(out, (uint32_t)in->fragments.count);
    for (size_t i = 0; i < in->fragments.count; i++) save_held(in->fragments.items[i], out);
    for (uint32_t i = 0; in->held_bytes && i < REASSEMBLY_WINDOW; i++) {
        if (!in->packets[i]) continue;
        buffer_add_u32(out, i);
        save_held(in->packets[i], out);
    }
    buffer_add_u32(out, REASSEMBLY_WINDOW);
}

void reassembly_load(reassembly *in, reader *saved) {
    saved_progress progress;
    saved_read(saved, &progress, sizeof progress);
    in->next_packet = progress.next_packet;
    in->next_message = progress.next_message;
    in->newest_packet = progress.newest_packet;
    in->assembled = (uint16_t)progress.assembled;
    in->last_packet = progress.last_packet;
    in->last_fragment = progress.last_fragment;
    span assembly = saved_read_span(saved);
    buffer_add(&in->assembly, assembly.data, assembly.size);
    in->held_bytes = assembly.size;
    for (size_t count = reader_bound(saved, reader_u32(saved), sizeof(held)); count; count--)
        vector_push(&in->fragments, load_held(in, saved));
    for (uint32_t i = reader_u32(saved); i < REASSEMBLY_WINDOW && !saved->bad; i = reader_u32(saved))
        in->packets[i] = load_held(in, saved);
}

void reassembly_free(reassembly *in) {
    for (size_t i = 0; i < REASSEMBLY_WINDOW; i++) free(in->packets[i]);
    for (size_t i = 0; i < in->fragments.count; i++) free(in->fragments.items[i]);
    vector_free(&in->fragments);
    buffer_free(&in->assembly);
}
