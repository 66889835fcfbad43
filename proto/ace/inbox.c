// Reordering of packets, and reassembly of messages.
#include "proto/ace/inbox.h"

#include <stdlib.h>

#include "common/base/memory.h"

// An early packet's fragments, or one early piece.
typedef struct held {
    arrival at;
    fragment piece; // its data are `bytes`
    uint8_t bytes[];
} held;

static held *hold(inbox *in, const fragment *piece, arrival at) {
    held *h = memory_resize(NULL, 1, sizeof *h + piece->data.size);
    h->at = at;
    h->piece = *piece;
    h->piece.data.data = h->bytes;
    if (piece->data.size) memcpy(h->bytes, piece->data.data, piece->data.size);
    in->held_bytes += sizeof *h + piece->data.size;
    return h;
}

static void release(inbox *in, held *h) {
    in->held_bytes -= sizeof *h + h->piece.data.size;
    free(h);
}

static arrival later(arrival a, arrival b) { return a.record > b.record ? a : b; }

// The heap of early pieces.

static held **heap_of(const inbox *in) { return (held **)in->pieces.data; }
static size_t heap_count(const inbox *in) { return in->pieces.size / sizeof(held *); }
static uint64_t place_of(const fragment *f) { return (uint64_t)f->number << 16 | f->index; }
static uint64_t next_place(const inbox *in) { return (uint64_t)in->next_message << 16 | in->assembled; }
static bool precedes(const held *a, const held *b) { return place_of(&a->piece) < place_of(&b->piece); }

static void heap_push(inbox *in, held *h) {
    size_t at = heap_count(in);
    buffer_extend(&in->pieces, sizeof h);
    held **heap = heap_of(in);
    for (; at && precedes(h, heap[(at - 1) / 2]); at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = h;
}

static held *heap_pop(inbox *in) {
    in->pieces.size -= sizeof(held *);
    size_t count = heap_count(in), at = 0;
    held **heap = heap_of(in), *first = heap[0], *last = heap[count];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && precedes(heap[child + 1], heap[child])) child++;
        if (!precedes(heap[child], last)) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

// Messages.

static void start_message(inbox *in, uint32_t number) {
    in->next_message = number;
    in->held_bytes -= in->assembly.size;
    in->assembly.size = in->assembled = 0;
}

static void take_next_piece(inbox *in, const fragment *f, arrival at) {
    in->last_piece = later(in->last_piece, at);
    span payload = f->data;
    if (f->count > 1) {
        buffer_add(&in->assembly, f->data.data, f->data.size);
        in->held_bytes += f->data.size;
        if (++in->assembled < f->count) return;
        payload = buffer_span(&in->assembly);
    }
    in->deliver(in->user, &(inbox_message){payload, f->number, f->queue, f->count, in->last_piece});
    start_message(in, f->number + 1);
}

static void take_held_pieces(inbox *in) {
    while (in->pieces.size && place_of(&heap_of(in)[0]->piece) <= next_place(in)) {
        held *h = heap_pop(in);
        if (place_of(&h->piece) == next_place(in)) take_next_piece(in, &h->piece, h->at);
        release(in, h);
    }
}

// Packets.

static void take_next_packet(inbox *in, span fragments, arrival at) {
    in->next_packet++;
    in->last_packet = later(in->last_packet, at);
    reader r = reader_of(fragments.data, fragments.size);
    for (fragment f; fragment_read(&r, &f);) {
        if (place_of(&f) == next_place(in)) {
            take_next_piece(in, &f, in->last_packet);
            take_held_pieces(in);
        } else if (place_of(&f) > next_place(in)) {
            heap_push(in, hold(in, &f, in->last_packet));
        }
    }
}

static void take_held_packets(inbox *in) {
    for (held *h; (h = in->packets[in->next_packet % INBOX_WINDOW]); release(in, h)) {
        in->packets[in->next_packet % INBOX_WINDOW] = NULL;
        take_next_packet(in, h->piece.data, h->at);
    }
}

bool inbox_wants(const inbox *in, uint32_t sequence) {
    return sequence - in->next_packet < INBOX_WINDOW && !in->packets[sequence % INBOX_WINDOW];
}

void inbox_put(inbox *in, uint32_t sequence, span fragments, arrival at) {
    if (sequence > in->newest_packet) in->newest_packet = sequence;
    if (sequence == in->next_packet) {
        take_next_packet(in, fragments, at);
        take_held_packets(in);
    } else {
        in->packets[sequence % INBOX_WINDOW] = hold(in, &(fragment){.data = fragments}, at);
    }
}

size_t inbox_missing(const inbox *in, uint32_t highest, uint32_t sequences[NAK_LIMIT]) {
    size_t count = 0;
    for (uint32_t i = 0; i < INBOX_WINDOW && in->next_packet + i <= highest && count < NAK_LIMIT; i++)
        if (inbox_wants(in, in->next_packet + i)) sequences[count++] = in->next_packet + i;
    return count;
}

void inbox_skip_to(inbox *in, uint32_t sequence) {
    while ((int32_t)(sequence - in->next_packet) > 0) inbox_put(in, in->next_packet, (span){0}, (arrival){0});
}

static void give_up_packets(inbox *in, uint64_t record) {
    for (uint32_t sequence = in->next_packet + INBOX_WINDOW; sequence != in->next_packet; sequence--) {
        const held *h = in->packets[(sequence - 1) % INBOX_WINDOW];
        if (h && h->at.record < record) {
            inbox_skip_to(in, sequence);
            return;
        }
    }
}

size_t inbox_give_up(inbox *in, uint64_t record) {
    if (!in->held_bytes) return 0;
    give_up_packets(in, record);

    uint64_t end = 0; // of the numbers that have waited too long
    for (size_t i = 0; i < heap_count(in); i++) {
        const held *h = heap_of(in)[i];
        if (h->at.record < record && h->piece.number >= end) end = h->piece.number + 1ull;
    }
    size_t gaps = 0;
    for (; in->pieces.size && heap_of(in)[0]->piece.number < end; gaps++) {
        if (heap_of(in)[0]->piece.index)
            release(in, heap_pop(in));
        else
            start_message(in, heap_of(in)[0]->piece.number);
        take_held_pieces(in);
    }
    return gaps;
}

uint64_t inbox_oldest_record(const inbox *in) {
    uint64_t oldest = UINT64_MAX;
    for (size_t i = 0; in->held_bytes && i < INBOX_WINDOW + heap_count(in); i++) {
        const held *h = i < INBOX_WINDOW ? in->packets[i] : heap_of(in)[i - INBOX_WINDOW];
        if (h && h->at.record < oldest) oldest = h->at.record;
    }
    return oldest;
}

void inbox_free(inbox *in) {
    for (size_t i = 0; i < INBOX_WINDOW; i++) free(in->packets[i]);
    for (size_t i = 0; i < heap_count(in); i++) free(heap_of(in)[i]);
    buffer_free(&in->pieces);
    buffer_free(&in->assembly);
}
