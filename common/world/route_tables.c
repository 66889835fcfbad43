#include "common/world/route_tables.h"

#include "common/base/random.h"

struct __attribute__((packed)) route_slot {
    uint64_t key;
    uint32_t value;
};

uint64_t route_key_mix(uint64_t key, int64_t number) { return rng_next(&(rng){key ^ (uint64_t)number}); }

// The slot that holds `key`, or the empty one where it belongs.
static struct route_slot *slot_of(const route_map *m, uint64_t key) {
    size_t at = route_key_mix(key, 0) & (m->capacity - 1);
    while (m->slots[at].value && m->slots[at].key != key) at = (at + 1) & (m->capacity - 1);
    return &m->slots[at];
}

uint32_t route_map_get(const route_map *m, uint64_t key) { return m->count ? slot_of(m, key)->value : 0; }

static void grow(route_map *m) {
    route_map old = *m;
    m->capacity = old.capacity ? 2 * old.capacity : 256;
    m->slots = memory_allocate(m->capacity, sizeof *m->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value) *slot_of(m, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

void route_map_set(route_map *m, uint64_t key, uint32_t value) {
    if (3 * m->count >= 2 * m->capacity) grow(m);
    struct route_slot *slot = slot_of(m, key);
    if (!slot->value) m->count++;
    *slot = (struct route_slot){key, value};
}

void route_map_free(route_map *m) {
    free(m->slots);
    *m = (route_map){0};
}

void route_queue_push(route_queue *q, double cost, uint32_t item) {
    route_queued added = {(float)cost, item};
    size_t at = q->count;
    vector_push(q, added);
    while (at && q->items[(at - 1) / 2].cost > added.cost) {
        q->items[at] = q->items[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    q->items[at] = added;
}

route_queued route_queue_pop(route_queue *q) {
    route_queued least = q->items[0];
    q->count--;
    route_queued moved = q->items[q->count];
    size_t at = 0;
    for (size_t child = 1; child < q->count; child = 2 * at + 1) {
        if (child + 1 < q->count && q->items[child + 1].cost < q->items[child].cost) child++;
        if (q->items[child].cost >= moved.cost) break;
        q->items[at] = q->items[child];
        at = child;
    }
    q->items[at] = moved;
    return least;
}
