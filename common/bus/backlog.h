// The items that a publisher still holds: a numbered queue, added to at the head and dropped from the tail.
#pragma once

#include "common/base/bytes.h"
#include "common/base/vector.h"

// A zeroed backlog is empty, and its first item will be number 1.
typedef struct {
    uint64_t head;       // the last item added
    uint64_t dropped;    // the last item no longer held
    uint64_t base;       // the item before the first one in memory
    buffer bytes;        // the items, each a msgpack bin
    VECTOR(size_t) ends; // where each ends in `bytes`
} backlog;

void backlog_add(backlog *b, span item);
void backlog_drop_through(backlog *b, uint64_t number);
void backlog_free(backlog *b);

// The size of the items after `number`, which is from `dropped` to `head`.
size_t backlog_bytes_after(const backlog *b, uint64_t number);

// The items after *number, as many as fit in `limit` but at least one, if there is any. Moves *number past
// them.
span backlog_take(const backlog *b, uint64_t *number, size_t limit);
