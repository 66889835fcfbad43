#include "statesvc/status_feed.h"

void status_feed_publish(status_feed *f, const app_state *own, span reports) {
    app_state *copy = sessions_own(&f->state);
    state_set(copy, PART_connection, own->connection);
    state_set(copy, PART_storage, own->storage);
    state_set(copy, PART_relay, own->relay);
    state_release_replaced(copy);
    if (!reports.size && !sessions_have_changes(&f->state)) return;
    f->revision.size = 0;
    sessions_pack_revision(&f->state, reports, &f->revision);
    feed_publish(f->feed, buffer_span(&f->revision));
    feed_flush(f->feed);
}

void status_feed_close(status_feed *f) {
    feed_close(f->feed);
    sessions_free(&f->state);
    buffer_free(&f->revision);
}
