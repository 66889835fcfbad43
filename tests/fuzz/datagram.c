// Datagrams into a client that is logged in, and into the server's end. An input is a run of them, each after
// a u16 length. Each is tried as it is, and again with a true checksum and key, so that it reaches the
// channel.
#include "fuzz.h"
#include "proto/ace/isaac.h"
#include "proto/ace/login_request.h"
#include "tests/traffic/simulator.h"

enum { FLAGS_AT = 4, MOST_DATAGRAMS = 200 };

static bool keep_as_seed(simulator *r, const sent_datagram *p) {
    buffer_add_u16(r->user, (uint16_t)p->bytes.size);
    buffer_add(r->user, p->bytes.data, p->bytes.size);
    return false;
}

void fuzz_seeds(void) {
    static const uint8_t long_message[1000] = {0xE0, 0xF7, 0, 0, 0xD0, 0x03};
    for (uint64_t seed = 1; seed <= 8; seed++) {
        buffer run = {0};
        simulator r = {.seed = seed, .loss = 0.2, .delaying = 0.3, .user = &run, .drops = keep_as_seed};
        if (simulator_log_in(&r)) {
            channel_send(r.server.channel, QUEUE_UI, (span){long_message, sizeof long_message});
            mock_send(&r.server, event_of(character_error, .code = (uint32_t)seed));
            simulator_send(&r, event_of(talk_sent, .text = "Hello there"));
            simulator_run(&r, 2);
        }
        fuzz_add_seed(buffer_span(&run));
        simulator_free(&r);
        buffer_free(&run);
    }
}

// Any checksum passes for a keyed one, so the flag is set for the reading.
static bool read_unchecked(span bytes, buffer *copy, datagram *d) {
    if (bytes.size <= FLAGS_AT) return false;
    copy->size = 0;
    buffer_add(copy, bytes.data, bytes.size);
    copy->data[FLAGS_AT] |= FLAG_ENCRYPTED_CHECKSUM;
    if (!datagram_read(buffer_span(copy), d)) return false;
    if (!(bytes.data[FLAGS_AT] & FLAG_ENCRYPTED_CHECKSUM)) d->flags &= ~(uint32_t)FLAG_ENCRYPTED_CHECKSUM;
    return true;
}

static void ignore(void *user, span bytes) {
    (void)user;
    (void)bytes;
}

static bool drop_all(simulator *r, const sent_datagram *p) {
    (void)r;
    (void)p;
    return true;
}

void fuzz_one(span input) {
    simulator r = {0};
    simulator_log_in(&r);
    r.drops = drop_all;
    uint32_t seed = r.server.handshake.seeds[SIDE_SERVER];
    channel *server = channel_new(&(channel_desc){.role = SIDE_SERVER,
                                                  .handshake = {.seeds = {seed, seed}},
                                                  .user = NULL,
                                                  .transmit = ignore,
                                                  .deliver = ignore},
                                  r.now);
    isaac_stream keys;
    isaac_init(&keys, seed);

    arena memory = {0};
    buffer copy = {0}, mended = {0};
    reader in = reader_of(input.data, input.size);
    for (int i = 0; i < MOST_DATAGRAMS && reader_left(&in) > 2; i++) {
        span bytes = {.size = reader_u16(&in)};
        if (bytes.size > reader_left(&in)) bytes.size = reader_left(&in);
        bytes.data = reader_bytes(&in, bytes.size);
        client_session_receive(r.client, PORT_SECOND, bytes, r.now);
        datagram d;
        if (!read_unchecked(bytes, &copy, &d)) continue;
        if (d.flags & FLAG_LOGIN_REQUEST) login_request_read(d.login, &(login_request){0}, &memory);
        if (d.flags & FLAG_ENCRYPTED_CHECKSUM) d.key = isaac_next_key(&keys);
        datagram_write(&mended, &d);
        client_session_receive(r.client, PORT_SECOND, buffer_span(&mended), r.now);
        channel_receive(server, &d, r.now);
        channel_flush(server, r.now);
        simulator_run(&r, 0.2);
    }
    arena_free(&memory);
    buffer_free(&copy);
    buffer_free(&mended);
    channel_free(server);
    simulator_free(&r);
}
