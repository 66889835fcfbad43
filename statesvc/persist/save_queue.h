// The writes to the user's files that are still to be made, oldest first. It does no I/O.
#pragma once

#include "common/base/vector.h"
#include "proto/bus/message.h"

typedef struct {
    save_target target;
    char *key;
    seconds due;
    buffer packed; // the message that says what to write
} queued_save;

// A zeroed one is empty.
typedef struct {
    VECTOR(queued_save) saves;
    uint64_t version; // rises with each change
} save_queue;

typedef struct {
    save_target target;
    const message *save;
    const char *key; // it replaces a waiting save with the same target and key; NULL or empty replaces none
    seconds due;     // not before then; 0 is at once. The save that it replaces keeps its own time.
} save_desc;

void save_queue_add(save_queue *q, const save_desc *desc);
void save_queue_remove(save_queue *q, size_t index);
const queued_save *save_queue_find(const save_queue *q, save_target target, const char *key); // or NULL
void save_queue_free(save_queue *q);
