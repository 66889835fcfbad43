#include "statesvc/state_publisher.h"

void state_publisher_publish(state_publisher *b) {
    if (!b->messages.size && !state_has_changes(b->state)) return;
    b->changes.size = b->packed.size = 0;
    state_pack_changes(b->state, &b->changes);
    record_pack(&b->packed, revision_schema(),
                &(revision){buffer_span(&b->messages), buffer_span(&b->changes)});
    b->messages.size = 0;
    feed_publish(b->feed, buffer_span(&b->packed));
    feed_flush(b->feed);
}

void state_publisher_snapshot(const state_publisher *b, buffer *out) {
    arena memory = {0};
    snapshot_event snapshot = state_snapshot(b->state, &memory);
    record_pack(out, snapshot_event_schema(), &snapshot);
    arena_free(&memory);
}

void state_publisher_close(state_publisher *b) {
    feed_close(b->feed);
    buffer_free(&b->messages);
    buffer_free(&b->changes);
    buffer_free(&b->packed);
}
