// Datagrams into a client that is logged in, and into the server's end. An input is a run of them, each after
// a u16 length. Each is tried as it is, and again with a true checksum and key, so that it reaches the
// channel.
#include "fuzz.h"
#include "proto/ace/keys.h"
#include "proto/ace/login.h"
#include "tests/traffic/rig.h"

enum { FLAGS_AT = 4, MOST_DATAGRAMS = 200 };

static bool keep_as_seed(rig *r, const passage *p) {
    buffer_add_u16(r->user, (uint16_t)p->bytes.size);
    buffer_add(r->user, p->bytes.data, p->bytes.size);
    return false;
}

void fuzz_seeds(void) {
    static const uint8_t long_message[1000] = {0xE0, 0xF7, 0, 0, 0xD0, 0x03};
    for (uint64_t seed = 1; seed <= 8; seed++) {
        buffer run = {0};
        rig r = {.seed = seed, .loss = 0.2, .delaying = 0.3, .user = &run, .drops = keep_as_seed};
        if (rig_log_in(&r)) {
            channel_send(r.server.channel, QUEUE_INTERFACE, (span){long_message, sizeof long_message});
            mock_send(&r.server, event_of(character_error, (uint32_t)seed));
            rig_send(&r, event_of(talk_sent, "Hello there"));
            rig_run(&r, 2);
        }
        fuzz_add_seed(buffer_span(&run));
        rig_free(&r);
        buffer_free(&run);
    }
}

// Any checksum passes for a keyed one, so the flag is set for the reading.
static bool read_unchecked(span bytes, buffer *copy, datagram *d) {
    if (bytes.size <= FLAGS_AT) return false;
    copy->size = 0;
    buffer_add(copy, bytes.data, bytes.size);
    copy->data[FLAGS_AT] |= FLAG_KEYED;
    if (!datagram_read(buffer_span(copy), d)) return false;
    if (!(bytes.data[FLAGS_AT] & FLAG_KEYED)) d->flags &= ~(uint32_t)FLAG_KEYED;
    return true;
}

static void ignore(void *user, span bytes) { (void)user, (void)bytes; }

static bool drop_all(rig *r, const passage *p) {
    (void)r, (void)p;
    return true;
}

void fuzz_one(span input) {
    rig r = {0};
    rig_log_in(&r);
    r.drops = drop_all;
    uint32_t seed = r.server.offer.seeds[SIDE_SERVER];
    channel *server =
        channel_new(&(channel_desc){SIDE_SERVER, {.seeds = {seed, seed}}, NULL, ignore, ignore}, r.now);
    key_stream keys;
    keys_init(&keys, seed);

    arena memory = {0};
    buffer copy = {0}, mended = {0};
    reader in = reader_of(input.data, input.size);
    for (int i = 0; i < MOST_DATAGRAMS && reader_left(&in) > 2; i++) {
        span bytes = {.size = reader_u16(&in)};
        if (bytes.size > reader_left(&in)) bytes.size = reader_left(&in);
        bytes.data = reader_bytes(&in, bytes.size);
        session_receive(r.client, PORT_SECOND, bytes, r.now);
        datagram d;
        if (!read_unchecked(bytes, &copy, &d)) continue;
        if (d.flags & FLAG_LOGIN) login_read(d.login, &(login_request){0}, &memory);
        if (d.flags & FLAG_KEYED) d.key = keys_take(&keys);
        datagram_write(&mended, &d);
        session_receive(r.client, PORT_SECOND, buffer_span(&mended), r.now);
        channel_receive(server, &d, r.now);
        channel_flush(server, r.now);
        rig_run(&r, 0.2);
    }
    arena_free(&memory);
    buffer_free(&copy);
    buffer_free(&mended);
    channel_free(server);
    rig_free(&r);
}
