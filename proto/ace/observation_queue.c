#include "proto/ace/observation_queue.h"

typedef struct queued_observation {
    observation seen;
    size_t offset; // of its copy in `bytes`; rises in the order of adding
} entry;

static uint64_t record_of(const entry *e) { return e->seen.message.deliverable.record; }

// A spare byte keeps any two from having the same offset.
void observation_queue_add(observation_queue *q, const observation *seen) {
    entry e = {.seen = *seen, .offset = q->bytes.size};
    if (q->entries.count && record_of(&e) < record_of(&q->entries.items[q->entries.count - 1]))
        q->unsorted = true;
    vector_push(&q->entries, e);
    if (seen->kind == OBSERVED_CONNECT)
        buffer_add(&q->bytes, seen->login, sizeof *seen->login);
    else
        buffer_add(&q->bytes, seen->message.payload.data, seen->message.payload.size);
    buffer_add_u8(&q->bytes, 0);
}

static int compare(const void *left, const void *right) {
    const entry *a = left, *b = right;
    if (record_of(a) != record_of(b)) return record_of(a) < record_of(b) ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

void observation_queue_sort(observation_queue *q) {
    if (q->unsorted) qsort(q->entries.items, q->entries.count, sizeof(entry), compare);
    q->unsorted = false;
}

// Points an entry at its copy, which may have moved since it was added.
static const observation *resolve(entry *e, const buffer *bytes) {
    const uint8_t *copy = bytes->data + e->offset;
    if (e->seen.kind == OBSERVED_CONNECT)
        e->seen.login = (const observed_login *)copy;
    else
        e->seen.message.payload.data = copy;
    return &e->seen;
}

const observation *observation_queue_at(observation_queue *q, size_t index) {
    return resolve(&q->entries.items[index], &q->bytes);
}

// Rebuilds the queue, in place, from the rest.
void observation_queue_drop_first(observation_queue *q, size_t count) {
    if (!count) return;
    size_t total = q->entries.count;
    buffer bytes = q->bytes;
    q->entries.count = 0;
    q->bytes = (buffer){0};
    for (size_t i = count; i < total; i++) {
        entry e = q->entries.items[i];
        observation_queue_add(q, resolve(&e, &bytes));
    }
    buffer_free(&bytes);
}

void observation_queue_free(observation_queue *q) {
    vector_free(&q->entries);
    buffer_free(&q->bytes);
}
