#include "common/bus/backlog.h"

#include "proto/bus/packing.h"

enum { IDLE_CAPACITY = 1 << 18 }; // bytes that an empty backlog may keep allocated

static size_t end_of(const backlog *b, uint64_t number) {
    return number == b->base ? 0 : b->ends.items[number - b->base - 1];
}

void backlog_add(backlog *b, span item) {
    pack_bytes(&b->bytes, item);
    vector_push(&b->ends, b->bytes.size);
    b->head++;
}

size_t backlog_bytes_after(const backlog *b, uint64_t number) { return b->bytes.size - end_of(b, number); }

span backlog_take(const backlog *b, uint64_t *number, size_t limit) {
    if (*number >= b->head) return (span){0};
    size_t start = end_of(b, *number);
    uint64_t last = *number + 1;
    while (last < b->head && end_of(b, last + 1) - start <= limit) last++;
    *number = last;
    return (span){b->bytes.data + start, end_of(b, last) - start};
}

// Compacts the buffer only once at least half of it is dropped, so each byte is moved about once.
void backlog_drop_through(backlog *b, uint64_t number) {
    if (number <= b->dropped || number > b->head) return;
    b->dropped = number;
    size_t dead = end_of(b, number), live = b->bytes.size - dead;
    if (dead < live) return;
    vector_remove(&b->ends, 0, number - b->base);
    EACH (size_t, end, b->ends) *end -= dead;
    memmove(b->bytes.data, b->bytes.data + dead, live);
    b->bytes.size = live;
    b->base = number;
    if (!live && b->bytes.capacity > IDLE_CAPACITY) backlog_free(b);
}

void backlog_free(backlog *b) {
    buffer_free(&b->bytes);
    vector_free(&b->ends);
}
