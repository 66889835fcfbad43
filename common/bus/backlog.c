#include "common/bus/backlog.h"

#include "proto/bus/packing.h"

enum { IDLE_CAPACITY = 1 << 18 };

static size_t end_of(const backlog *b, uint64_t number) {
    return number == b->base ? 0 : ((const size_t *)b->ends.data)[number - b->base - 1];
}

void backlog_add(backlog *b, span item) {
    pack_bytes(&b->bytes, item);
    buffer_add(&b->ends, &b->bytes.size, sizeof b->bytes.size);
    b->head++;
}

size_t backlog_bytes_after(const backlog *b, uint64_t number) { return b->bytes.size - end_of(b, number); }

span backlog_take(const backlog *b, uint64_t *number, size_t limit) {
    if (*number >= b->head) return (span){0};
    size_t start = end_of(b, (*number)++);
    while (*number < b->head && end_of(b, *number + 1) - start <= limit) ++*number;
    return (span){b->bytes.data + start, end_of(b, *number) - start};
}

// Moves what is held to the front once it is the lesser half, so each byte is moved about once.
void backlog_drop_through(backlog *b, uint64_t number) {
    if (number <= b->dropped || number > b->head) return;
    b->dropped = number;
    size_t dead = end_of(b, number), live = b->bytes.size - dead, count = b->head - number;
    if (dead < live) return;
    size_t *ends = (size_t *)b->ends.data;
    for (size_t i = 0; i < count; i++) ends[i] = ends[number - b->base + i] - dead;
    memmove(b->bytes.data, b->bytes.data + dead, live);
    b->bytes.size = live;
    b->ends.size = count * sizeof *ends;
    b->base = number;
    if (!live && b->bytes.capacity > IDLE_CAPACITY) backlog_free(b);
}

void backlog_free(backlog *b) {
    buffer_free(&b->bytes);
    buffer_free(&b->ends);
}
