#include "statesvc/bulletin.h"

void bulletin_publish(bulletin *b) {
    if (!b->messages.size && !state_has_changes(b->state)) return;
    b->changes.size = b->packed.size = 0;
    state_pack_changes(b->state, &b->changes);
    record_pack(&b->packed, revision_schema(),
                &(revision){buffer_span(&b->messages), buffer_span(&b->changes)});
    b->messages.size = 0;
    feed_publish(b->feed, buffer_span(&b->packed));
    feed_flush(b->feed);
}

void bulletin_snapshot(const bulletin *b, buffer *out) {
    arena memory = {0};
    snapshot_event snapshot = state_snapshot(b->state, &memory);
    record_pack(out, snapshot_event_schema(), &snapshot);
    arena_free(&memory);
}

void bulletin_close(bulletin *b) {
    feed_close(b->feed);
    buffer_free(&b->messages);
    buffer_free(&b->changes);
    buffer_free(&b->packed);
}
