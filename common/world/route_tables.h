// The two containers that the route planner's searches use. A zeroed one is empty and ready.
#pragma once

#include <stdint.h>

#include "common/base/vector.h"

// Numbers by key. A key that was never set gives 0.
typedef struct {
    struct route_slot *slots;
    size_t count, capacity;
} route_map;

uint32_t route_map_get(const route_map *m, uint64_t key);
void route_map_set(route_map *m, uint64_t key, uint32_t value); // `value` is not 0
void route_map_free(route_map *m);

// A key made of several numbers: start from 0, and mix in each.
uint64_t route_key_mix(uint64_t key, int64_t number);

typedef struct {
    float cost;
    uint32_t item;
} route_queued;

// A binary heap, with the least cost in items[0].
typedef VECTOR(route_queued) route_queue;

void route_queue_push(route_queue *q, double cost, uint32_t item);
route_queued route_queue_pop(route_queue *q); // it is not empty
