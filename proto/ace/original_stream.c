#include "proto/ace/original_stream.h"

#include "proto/ace/game.h"

enum {
    PARTIAL_LIMIT = 64,  // messages that lack a fragment at one time
    RECENT_LIMIT = 4096, // messages among which a repeat is looked for
    COUNTER_REACH = 64,  // how far ahead a counter may be and still wait for those before it
};

// A server packs what it has to send into packets in any order, so an overtaken message follows at once. One
// that does not has gone by way of another server.
static const seconds OVERTAKING_TIME = 1;

struct piece {
    uint16_t index, size;
    uint8_t bytes[FRAGMENT_DATA];
};

typedef struct partial_message {
    uint32_t number, id;
    uint16_t count;
    uint64_t first_record;
    VECTOR(struct piece) pieces; // by index
} partial_message;

typedef struct early_message {
    uint32_t counter;
    reassembled_message message; // owns its payload
} early_message;

// Ordering.

static void deliver_counted(original_stream *s, reassembled_message m, uint32_t counter) {
    if (m.deliverable.record > s->last_counted.record) s->last_counted = m.deliverable;
    m.deliverable = s->last_counted;
    s->next_counter = counter + 1;
    s->deliver(s->user, &m);
}

// Delivers the first of the early messages, and those that then follow without a break.
static void release_early(original_stream *s) {
    do {
        early_message first = s->early.items[0];
        vector_remove(&s->early, 0, 1);
        deliver_counted(s, first.message, first.counter);
        s->held_bytes -= first.message.payload.size;
        free((void *)first.message.payload.data);
    } while (s->early.count && s->early.items[0].counter <= s->next_counter);
}

static void hold_early(original_stream *s, reassembled_message m, uint32_t counter) {
    buffer copy = {0};
    buffer_add(&copy, m.payload.data, m.payload.size);
    m.payload = buffer_span(&copy);
    s->held_bytes += m.payload.size;
    size_t slot = 0;
    while (slot < s->early.count && s->early.items[slot].counter <= counter) slot++;
    vector_insert(&s->early, slot, (early_message){.counter = counter, .message = m});
    if (s->early.count > COUNTER_REACH) release_early(s);
}

static void take_whole(original_stream *s, reassembled_message m) {
    game_header header = game_header_of(m.payload);
    if (!header.typed) {
        s->deliver(s->user, &m);
        return;
    }
    uint32_t wanted = s->next_counter ? s->next_counter : 1;
    if (header.counter > wanted && header.counter - wanted <= COUNTER_REACH) {
        hold_early(s, m, header.counter);
        return;
    }
    while (s->early.count && header.counter != wanted) release_early(s);
    deliver_counted(s, m, header.counter);
    if (s->early.count && s->early.items[0].counter <= s->next_counter) release_early(s);
}

static arrival oldest_early(const original_stream *s) {
    arrival oldest = {.record = UINT64_MAX, .time = NEVER};
    EACH (const early_message, e, s->early)
        if (e->message.deliverable.record < oldest.record) oldest = e->message.deliverable;
    return oldest;
}

// Joining fragments.

static void drop_partial(original_stream *s, size_t index) {
    s->held_bytes -= s->partial.items[index].pieces.count * sizeof(struct piece);
    vector_free(&s->partial.items[index].pieces);
    vector_remove(&s->partial, index, 1);
}

static void abandon_oldest_partial(original_stream *s) {
    drop_partial(s, 0);
    s->abandoned++;
}

static partial_message *partial_of(original_stream *s, const fragment *f, arrival at) {
    EACH (partial_message, p, s->partial)
        if (p->number == f->number && p->id == f->id && p->count == f->count) return p;
    if (s->partial.count == PARTIAL_LIMIT) abandon_oldest_partial(s);
    vector_push(
        &s->partial,
        (partial_message){.number = f->number, .id = f->id, .count = f->count, .first_record = at.record});
    return &s->partial.items[s->partial.count - 1];
}

// If this was the message's last piece, fills `whole` and returns true.
static bool add_piece(original_stream *s, const fragment *f, arrival at, buffer *whole) {
    partial_message *p = partial_of(s, f, at);
    size_t slot = p->pieces.count;
    while (slot && p->pieces.items[slot - 1].index > f->index) slot--;
    if (slot && p->pieces.items[slot - 1].index == f->index) return false;
    vector_insert(&p->pieces, slot, (struct piece){.index = f->index, .size = (uint16_t)f->data.size});
    if (f->data.size) memcpy(p->pieces.items[slot].bytes, f->data.data, f->data.size);
    s->held_bytes += sizeof(struct piece);
    if (p->pieces.count < p->count) return false;
    EACH (const struct piece, piece, p->pieces) buffer_add(whole, piece->bytes, piece->size);
    drop_partial(s, (size_t)(p - s->partial.items));
    return true;
}

// A message with the high bit of its id set is one of a series, such as an object's positions, and is never
// repeated. The numbers of the others rise, so only one that falls behind can be a repeat.
static bool is_repeat(original_stream *s, const fragment *f) {
    if (f->id & SERVER_FRAGMENT_ID) return false;
    uint64_t name = (uint64_t)f->id << 32 | f->number;
    if (f->number <= s->highest_number)
        EACH (const uint64_t, seen, s->recent)
            if (*seen == name) return true;
    if (f->number > s->highest_number) s->highest_number = f->number;
    if (s->recent.count < RECENT_LIMIT) vector_push(&s->recent, 0);
    s->recent.items[s->recent_total % RECENT_LIMIT] = name;
    s->recent_total++;
    return false;
}

void original_stream_put(original_stream *s, const fragment *f, arrival at) {
    while (s->early.count && at.time > oldest_early(s).time + OVERTAKING_TIME) release_early(s);
    buffer joined = {0};
    if (f->count > 1 && !add_piece(s, f, at, &joined)) return;
    if (!is_repeat(s, f))
        take_whole(s, (reassembled_message){.payload = f->count > 1 ? buffer_span(&joined) : f->data,
                                            .number = f->number,
                                            .queue = f->queue,
                                            .fragments = f->count,
                                            .deliverable = at});
    buffer_free(&joined);
}

void original_stream_give_up(original_stream *s, uint64_t record) {
    while (s->early.count && oldest_early(s).record < record) release_early(s);
    while (s->partial.count && s->partial.items[0].first_record < record) abandon_oldest_partial(s);
}

uint64_t original_stream_oldest_record(const original_stream *s) { return oldest_early(s).record; }

void original_stream_free(original_stream *s) {
    vector_free(&s->partial);
    vector_free(&s->early);
    vector_free(&s->recent);
}
