#include "netd/relay/ring.h"

// After an overflow, writing resumes only with this much room, so that one long gap is not many short ones.
enum { RESUME_ROOM = RING_BYTES / 8 };

static size_t room_for(size_t size) {
    enum { ALIGNMENT = _Alignof(ring_record) };
    return sizeof(ring_record) + (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

ring_record *ring_at(ring *r, uint64_t position) { return (ring_record *)(r->bytes + position % RING_BYTES); }

uint64_t ring_after(ring *r, uint64_t position) { return position + room_for(ring_at(r, position)->size); }

// The head moves last, so a writer that is killed leaves no part of a record.
static void append(ring *r, const ring_record *header, span bytes) {
    uint64_t head = atomic_load_explicit(&r->head, memory_order_relaxed);
    ring_record *record = ring_at(r, head);
    *record = *header;
    record->size = (uint32_t)bytes.size;
    if (bytes.size) memcpy(record->bytes, bytes.data, bytes.size);
    atomic_store_explicit(&r->head, head + room_for(bytes.size), memory_order_release);
}

void ring_put(ring *r, const ring_record *header, span bytes) {
    size_t room = RING_BYTES - (r->head - r->tail);
    if (room < (r->overflowed ? RESUME_ROOM : room_for(bytes.size))) {
        r->overflowed = true;
        return;
    }
    if (r->overflowed) append(r, &(ring_record){.kind = RING_LOSS, .at = header->at}, (span){0});
    r->overflowed = false;
    append(r, header, bytes);
}
