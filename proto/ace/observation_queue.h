// Copies of observations, to be put in the order of their records. What an observer releases when it gives up
// on a missing packet comes out one direction at a time, and so out of that order.
#pragma once

#include "proto/ace/observer.h"

// A zeroed one is empty.
typedef struct {
    VECTOR(struct queued_observation) entries;
    buffer bytes;
    bool unsorted;
} observation_queue;

void observation_queue_add(observation_queue *q, const observation *seen);
void observation_queue_sort(observation_queue *q); // those of one record keep their order

// It lasts until the queue changes.
const observation *observation_queue_at(observation_queue *q, size_t index);

void observation_queue_drop_first(observation_queue *q, size_t count);
void observation_queue_free(observation_queue *q);
