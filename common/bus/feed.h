// The feed: nng's pub/sub made lossless. A publisher numbers its items (epoch, sequence) and keeps the recent
// ones. A reader that starts, sees a gap or sees a new epoch asks over req/rep for what it lacks, or for a
// snapshot. The same req/rep link carries the reader's own calls.
//
// Each end has one descriptor, which covers its timers too: poll it for reading, then pump.
#pragma once

#include "common/base/bytes.h"
#include "common/base/clock.h"
#include "common/base/failure.h"

enum { FEED_ITEM_LIMIT = 16 << 20 }; // bytes in one call; what a publisher sends has no limit

typedef struct feed feed;

typedef struct {
    const char *name; // names its sockets in the instance's folder
    void *user;
    // Answers a reader's call by appending to `reply`. A call may come twice if its reply was lost.
    void (*on_call)(void *user, span call, buffer *reply);
    // Appends the state that all items so far add up to. A feed without this keeps every item until a
    // reader confirms it, and a new reader starts at the oldest one kept.
    void (*snapshot)(void *user, buffer *out);
} feed_desc;

// Fails if the instance already has a publisher of this name.
feed *feed_open(const feed_desc *desc, failure *why);
void feed_close(feed *f);
int feed_fd(const feed *f);
void feed_pump(feed *f); // answers requests, and sends the heartbeat that tells readers the latest number

// Call before the first item: keeps a snapshot of that moment, so that a reader which confirms, and which
// followed an earlier epoch, can start from it and miss no item of this one.
void feed_keep_initial_snapshot(feed *f);

// Numbers an item and keeps it. Nothing goes out until feed_flush, so a burst travels as one batch.
void feed_publish(feed *f, span item);
void feed_flush(feed *f);

uint64_t feed_epoch(const feed *f);
size_t feed_kept_bytes(const feed *f);
void feed_count_refused(feed *f, const char *reason); // logs and counts malformed input

// Whether the instance has a publisher of this name; if so, and `pid` is not NULL, its process.
bool feed_is_up(const char *name, int *pid);

typedef struct feed_reader feed_reader;

typedef struct {
    const char *name;
    void *user;
    void (*on_item)(void *user, uint64_t sequence, span item);
    // A new epoch, or items that can no longer be had. `snapshot` is empty if the feed has none.
    void (*on_restart)(void *user, uint64_t epoch, span snapshot);
    void (*on_reply)(void *user, span reply); // to calls, in order
    uint64_t epoch, position;                 // where to resume; 0 for a new reader
} feed_reader_desc;

// Does not wait for the publisher, which may come, go and be replaced at any time.
feed_reader *feed_reader_open(const feed_reader_desc *desc, failure *why);
void feed_reader_close(feed_reader *r);
int feed_reader_fd(const feed_reader *r);
void feed_reader_pump(feed_reader *r); // runs the callbacks

// Queues a call, which is sent again until it is answered.
void feed_reader_call(feed_reader *r, span bytes);
void feed_reader_drop_calls(feed_reader *r);
size_t feed_reader_calls_waiting(const feed_reader *r);

// Acknowledges the items received so far, and has the publisher keep later ones until they are acknowledged.
void feed_reader_confirm(feed_reader *r);

bool feed_reader_connected(const feed_reader *r); // in step with a publisher that is answering
uint64_t feed_reader_epoch(const feed_reader *r);
uint64_t feed_reader_position(const feed_reader *r);
