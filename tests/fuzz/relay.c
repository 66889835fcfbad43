// The relay's path from datagrams to events. Each input is observed twice: straight through, and with the
// tracker saved and loaded again wherever the input says. Both must give the same events, and every session
// must close.
//
// An input is a series of steps: a control byte, a u16 size, and a datagram.
#include <stdlib.h>

#include "fuzz.h"
#include "netd/relay/tracker.h"
#include "proto/ace/secrets.h"
#include "tests/support/support.h"
#include "tests/traffic/relay_ends.h"

// The control byte.
enum {
    FROM_SERVER = 0x1,
    SECOND_SLOT = 0x2,
    NEW_ROUTE = 0x4,
    RELOADS = 0x8,
    EXTRA_SHIFT = 4, // the rest says which record follows the datagram, if any
};

enum { SEED_DATAGRAMS = 45, LONG_SILENCE = 70 };

typedef struct {
    relay_tracker *tracker;
    buffer events;
    uint64_t position, serial;
    uint32_t last_session, open_sessions;
    uint32_t routes[2], harmless[2];
} run;

void fuzz_seeds(void) {
    static const char *const names[] = {"03a_wrong_password", "03d_boot_in_world", "04_delete_restore",
                                        "05a_lossy_play", "05b_reject_gap"};
    arena memory = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        traffic_script script = ends_read_script(recorded_capture(names[i / 2]).text, &memory);
        buffer seed = {0};
        // Without its handshake, a capture has no keys to check, and changed bytes are let through.
        for (size_t at = i % 2 ? 2 : 0; at < script.count && at < SEED_DATAGRAMS; at++) {
            const scripted_datagram *d = &script.items[at];
            buffer_add_u8(&seed, (uint8_t)(d->from | (at % 7 ? 0 : RELOADS | 1 << EXTRA_SHIFT)));
            buffer_add_u16(&seed, (uint16_t)d->bytes.size);
            buffer_add(&seed, d->bytes.data, d->bytes.size);
        }
        fuzz_add_seed(buffer_span(&seed));
        buffer_free(&seed);
    }
    arena_free(&memory);
}

static void keep(void *user, const message *event) {
    run *r = user;
    if (!event->session || event->serial <= r->serial) abort();
    r->serial = event->serial;
    if (event->session > r->last_session) {
        r->last_session = event->session;
        r->open_sessions++;
    }
    if (event->type == EVENT_disconnected) r->open_sessions--;
    message_pack(&r->events, event);
}

static relay_tracker *new_tracker(run *r) {
    static const server_address server = {.host = "ace.example", .port = 9000};
    return tracker_new(&(tracker_desc){
        .to = {.user = r, .publish = keep}, .epoch = 1, .server = &server, .first_session = 1});
}

static void reload(run *r) {
    buffer saved = {0};
    tracker_save(r->tracker, true, &saved);
    tracker_free(r->tracker);
    r->tracker = new_tracker(r);
    tracker_load(r->tracker, true, buffer_span(&saved));
    buffer_free(&saved);
}

static void take(run *r, const ring_record *record) {
    tracker_take(r->tracker, record, r->position);
    r->position += sizeof *record + record->size;
}

// As the forwarder does.
static void take_datagram(run *r, const ring_record *header, span bytes) {
    datagram d;
    if (!bytes.data || !datagram_read(bytes, &d)) return;
    ring_record *record = memory_allocate(1, sizeof *record + bytes.size);
    *record = *header;
    record->kind = d.flags & FLAG_LOGIN_REQUEST ? RING_LOGIN : RING_DATAGRAM;
    record->key = d.key;
    record->size = (uint32_t)bytes.size;
    memcpy(record->bytes, bytes.data, bytes.size);
    secrets_mask_fragments(header->from, record->bytes + (d.fragments.data - bytes.data), d.fragments.size,
                           &r->harmless[header->slot]);
    take(r, record);
    free(record);
}

static void take_extra(run *r, ring_record *header, unsigned extra) {
    static const struct {
        ring_kind kind;
        unsigned count;
    } extras[16] = {[1] = {RING_TICK, 1}, [2] = {RING_TICK, LONG_SILENCE}, [3] = {RING_LOSS, 1},
                    [4] = {RING_STOP, 1}, [5] = {RING_ABANDON, 1},         [6] = {RING_ABANDON_ALL, 1}};
    header->kind = extras[extra].kind;
    for (unsigned i = 0; i < extras[extra].count; i++) take(r, header);
}

static buffer observe(span input, bool reloads) {
    run r = {.routes = {1, 1}};
    r.tracker = new_tracker(&r);
    for (reader in = reader_of(input.data, input.size); reader_left(&in);) {
        unsigned control = reader_u8(&in);
        size_t size = reader_u16(&in);
        if (size > reader_left(&in)) size = reader_left(&in);
        span bytes = {reader_bytes(&in, size), size};
        bool slot = control & SECOND_SLOT;
        if (control & NEW_ROUTE) r.routes[slot]++;
        ring_record header = {.route = r.routes[slot], .slot = slot, .from = control & FROM_SERVER};
        take_datagram(&r, &header, bytes);
        take_extra(&r, &header, control >> EXTRA_SHIFT);
        if (reloads && control & RELOADS) reload(&r);
    }
    take(&r, &(ring_record){.kind = RING_STOP});
    if (r.open_sessions) abort();
    tracker_free(r.tracker);
    return r.events;
}

void fuzz_one(span input) {
    buffer straight = observe(input, false), reloaded = observe(input, true);
    if (straight.size != reloaded.size) abort();
    if (straight.size && memcmp(straight.data, reloaded.data, straight.size) != 0) abort();
    buffer_free(&straight);
    buffer_free(&reloaded);
}
