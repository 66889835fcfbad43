#include "netd/relay/follower.h"

#include <stdlib.h>

#include "common/base/memory.h"

enum {
    STEP_BYTES = 256 << 10,
    CHECKPOINT_EVERY = 512 << 10,       // bytes of the ring; there is also one at each tick
    RING_PRESSURE = RING_BYTES / 4 * 3, // past this, the ring is freed without waiting for statesvc
    UNCONFIRMED_LIMIT = 16 << 20,       // bytes of events; less than costs Arwic its own connection
};
static const uint64_t WORK_CHECKPOINT = UINT64_MAX; // in crash_marks: loading or saving one
static const seconds ABANDON_ALL_WITHIN = 60;

// A checkpoint that is not in the store yet.
typedef struct {
    buffer bytes; // empty for none
    uint64_t position;
    uint64_t published; // it is safe once the bus has confirmed this much
} proposal;

struct follower {
    relay_store *store;
    const relay_bus *bus;
    relay_tracker *tracker; // NULL before the first step
    bool distrusts_checkpoint;
    uint64_t position;
    bool ticked; // since the last proposal
    proposal proposed;
    uint64_t lossless_at; // the current checkpoint loses no events once the bus has confirmed this much
};

static checkpoint *current_checkpoint(relay_store *store) {
    return &store->checkpoints[store->current_checkpoint];
}

// Crashes.

// The games of one server get the same messages, so when a second game is abandoned soon after the first, all
// are. That keeps the crashes in a row below the number at which the supervisor gives up.
static void abandon_at(relay_store *store, uint64_t position) {
    ring_record *record = ring_at(&store->ring, position);
    crash_marks *marks = &store->crashes;
    bool again = marks->abandoned_at != 0 && clock_now() < marks->abandoned_at + ABANDON_ALL_WITHIN;
    record->kind = record->route && !again ? RING_ABANDON : RING_ABANDON_ALL;
    marks->abandoned_at = clock_now();
}

// One death may be a kill that fell there by chance. Two at the same work are a crash.
static void review_last_death(follower *f) {
    crash_marks *marks = &f->store->crashes;
    uint64_t work = marks->work;
    bool crashed = work && work == marks->last_work;
    marks->last_work = work;
    marks->work = 0;
    if (crashed && work == WORK_CHECKPOINT)
        f->distrusts_checkpoint = true;
    else if (crashed)
        abandon_at(f->store, work - 1);
}

static void mark_work(const follower *f, uint64_t work) {
    atomic_store_explicit(&f->store->crashes.work, work, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
}

// Checkpoints.

static void propose(follower *f, bool with_observers) {
    f->proposed.bytes.size = 0;
    f->proposed.position = f->position;
    f->proposed.published = f->bus->published;
    f->ticked = false;
    mark_work(f, WORK_CHECKPOINT);
    tracker_save(f->tracker, with_observers, &f->proposed.bytes);
    mark_work(f, 0);
    if (f->proposed.bytes.size > CHECKPOINT_BYTES) buffer_free(&f->proposed.bytes);
}

static void commit(follower *f, uint64_t lossless_at) {
    relay_store *store = f->store;
    checkpoint *next = &store->checkpoints[!store->current_checkpoint];
    next->position = f->proposed.position;
    next->size = (uint32_t)f->proposed.bytes.size;
    next->loses_events = f->bus->confirmed < lossless_at;
    if (next->size) memcpy(next->bytes, f->proposed.bytes.data, next->size);
    store->current_checkpoint = !store->current_checkpoint;
    store->ring.tail = next->position;
    f->lossless_at = lossless_at;
    f->proposed.bytes.size = 0;
}

// The events wait in netd's memory, so nothing is lost unless netd dies before statesvc has them.
static void free_ring_unconfirmed(follower *f) {
    propose(f, true);
    bool whole = f->proposed.bytes.size;
    if (!whole) propose(f, false);
    commit(f, whole ? f->proposed.published : UINT64_MAX);
}

static void advance_checkpoints(follower *f) {
    ring *r = &f->store->ring;
    if (f->bus->confirmed >= f->lossless_at) current_checkpoint(f->store)->loses_events = false;
    if (f->proposed.bytes.size && f->bus->confirmed >= f->proposed.published)
        commit(f, f->proposed.published);
    if (r->head - r->tail > RING_PRESSURE && f->position - r->tail >= STEP_BYTES)
        free_ring_unconfirmed(f);
    else if (!f->proposed.bytes.size && (f->ticked || f->position - f->proposed.position >= CHECKPOINT_EVERY))
        propose(f, true);
}

static void load_checkpoint(follower *f) {
    relay_store *store = f->store;
    const checkpoint *saved = current_checkpoint(store);
    f->tracker = tracker_new(&(tracker_desc){.to = f->bus->to,
                                             .epoch = store->epoch,
                                             .server = &store->target.name,
                                             .first_session = store->first_session});
    mark_work(f, WORK_CHECKPOINT);
    tracker_load(f->tracker, !f->distrusts_checkpoint, (span){saved->bytes, saved->size});
    mark_work(f, 0);
}

// Reading.

follower *follower_new(relay_store *store, const relay_bus *bus) {
    follower *f = memory_allocate(1, sizeof *f);
    const checkpoint *saved = current_checkpoint(store);
    *f = (follower){
        .store = store, .bus = bus, .position = saved->position, .proposed.position = saved->position};
    store->ring.tail = saved->position;
    review_last_death(f);
    if (saved->loses_events || f->distrusts_checkpoint) store->ring.overflowed = true;
    return f;
}

void follower_free(follower *f) {
    if (f->tracker) tracker_free(f->tracker);
    buffer_free(&f->proposed.bytes);
    free(f);
}

uint64_t follower_position(const follower *f) { return f->position; }

bool follower_is_held_up(const follower *f) {
    return f->bus->published - f->bus->confirmed >= UNCONFIRMED_LIMIT;
}

static void copy_to_tap(tap *t, const ring_record *record) {
    tap_source source = {.connection = record->route, .from = record->from, .at = record->at};
    if (record->kind == RING_LOGIN) tap_add_login(t, source, "");
    if (record->kind == RING_DATAGRAM)
        tap_add_masked(t, source, (span){record->bytes, record->size}, record->key);
}

void follower_step(follower *f) {
    if (!f->tracker) load_checkpoint(f);
    ring *r = &f->store->ring;
    uint64_t start = f->position, head = r->head;
    while (f->position < head && f->position - start < STEP_BYTES && !follower_is_held_up(f)) {
        const ring_record *record = ring_at(r, f->position);
        if (record->kind == RING_TICK) f->ticked = true;
        mark_work(f, f->position + 1);
        copy_to_tap(f->bus->tap, record);
        tracker_take(f->tracker, record, f->position);
        f->position = ring_after(r, f->position);
    }
    mark_work(f, 0);
    advance_checkpoints(f);
}

size_t follower_list_sessions(const follower *f, relayed_session *sessions) {
    return f->tracker ? tracker_list_sessions(f->tracker, sessions) : 0;
}
