// Bob Jenkins's ISAAC, seeded and read as the game does it.
#include "proto/ace/isaac.h"

#include <string.h>

#define GOLDEN_RATIO 0x9E3779B9u

enum { LANES = 8 };

static uint32_t shifted(uint32_t word, int left) { return left > 0 ? word << left : word >> -left; }

static void mix(uint32_t lanes[LANES]) {
    static const int shifts[LANES] = {11, -2, 8, -16, 10, -4, 8, -9};
    for (int i = 0; i < LANES; i++) {
        lanes[i] ^= shifted(lanes[(i + 1) % LANES], shifts[i]);
        lanes[(i + 3) % LANES] += lanes[i];
        lanes[(i + 1) % LANES] += lanes[(i + 2) % LANES];
    }
}

// The seed array is all zeros; the game's seed goes into the three accumulators instead.
void isaac_init(isaac_stream *keys, uint32_t seed) {
    *keys = (isaac_stream){.a = seed, .b = seed, .c = seed};
    uint32_t lanes[LANES];
    for (int i = 0; i < LANES; i++) lanes[i] = GOLDEN_RATIO;
    for (int i = 0; i < 4; i++) mix(lanes);
    for (int at = 0; at < 2 * ISAAC_WORDS; at += LANES) {
        uint32_t *row = keys->memory + at % ISAAC_WORDS;
        for (int i = 0; i < LANES; i++) lanes[i] += row[i];
        mix(lanes);
        memcpy(row, lanes, sizeof lanes);
    }
}

// A block is used from its last word to its first.
static void make_block(isaac_stream *keys) {
    static const int shifts[] = {13, -6, 2, -16};
    uint32_t *memory = keys->memory, *block = keys->ring + keys->made % ISAAC_KEY_RING;
    keys->c++;
    uint32_t a = keys->a, b = keys->b + keys->c;
    for (int i = 0; i < ISAAC_WORDS; i++) {
        uint32_t old = memory[i];
        a = (a ^ shifted(a, shifts[i % 4])) + memory[(i + ISAAC_WORDS / 2) % ISAAC_WORDS];
        memory[i] = memory[(old >> 2) % ISAAC_WORDS] + a + b;
        b = memory[(memory[i] >> 10) % ISAAC_WORDS] + old;
        block[ISAAC_WORDS - 1 - i] = b;
    }
    memset(keys->spent + keys->made % ISAAC_KEY_RING, false, ISAAC_WORDS);
    keys->a = a;
    keys->b = b;
    keys->made += ISAAC_WORDS;
}

isaac_progress isaac_progress_of(const isaac_stream *keys) {
    isaac_progress progress = {.next = keys->next};
    for (uint64_t back = 0; back < ISAAC_KEY_REACH && back < keys->next; back++)
        if (keys->spent[(keys->next - back - 1) % ISAAC_KEY_RING]) progress.spent[back / 8] |= 1 << back % 8;
    return progress;
}

void isaac_resume(isaac_stream *keys, const isaac_progress *progress) {
    keys->next = progress->next;
    while (keys->made < keys->next) make_block(keys);
    for (uint64_t back = 0; back < ISAAC_KEY_REACH && back < keys->next; back++)
        keys->spent[(keys->next - back - 1) % ISAAC_KEY_RING] = progress->spent[back / 8] >> back % 8 & 1;
}

static uint32_t key_at(isaac_stream *keys, uint64_t position) {
    if (position == keys->made) make_block(keys);
    return keys->ring[position % ISAAC_KEY_RING];
}

uint32_t isaac_next_key(isaac_stream *keys) {
    uint32_t key = key_at(keys, keys->next);
    keys->next++;
    return key;
}

static bool spend(isaac_stream *keys, uint64_t position, uint32_t key) {
    if (key_at(keys, position) != key || keys->spent[position % ISAAC_KEY_RING]) return false;
    keys->spent[position % ISAAC_KEY_RING] = true;
    if (position >= keys->next) keys->next = position + 1;
    return true;
}

bool isaac_accept_key(isaac_stream *keys, uint32_t key) {
    for (uint64_t distance = 0; distance < ISAAC_KEY_REACH; distance++) {
        if (spend(keys, keys->next + distance, key)) return true;
        if (distance < keys->next && spend(keys, keys->next - distance - 1, key)) return true;
    }
    return false;
}
