// A long session between the real client and the mock server, written as a capture.
#include <pcap/dlt.h>

#include "proto/bus/typed_text.h"
#include "tests/traffic/recorder.h"
#include "tests/traffic/simulator.h"

enum { RECORD_OVERHEAD = 16 + 14 + 20 + 8, OBJECTS = 200, CONTRACTS = 100, FIRST_OBJECT = 0x70000000 };

typedef struct {
    recorder *recorder;
    size_t bytes;
    session_counts counts;
} recording;

static bool record(simulator *r, const sent_datagram *p) {
    recording *to = r->user;
    udp_endpoint client = example_endpoint(2, 50000),
                 server = example_endpoint(1, (uint16_t)(DEFAULT_SERVER_PORT + p->port));
    bool up = p->from == SIDE_CLIENT;
    recorder_add(to->recorder, &(udp_datagram){up ? client : server, up ? server : client, p->bytes}, r->now);
    to->bytes += RECORD_OVERHEAD + p->bytes.size;
    to->counts.datagrams++;
    return false;
}

static const char *some_words(rng *random) {
    static const char words[] =
        "The rats in the cellar have been at the grain again, and the warden wants them "
        "gone before the caravan from the east comes in. Bring me five of their tails.";
    return words + rng_below(random, sizeof words - 12);
}

static void send_something(simulator *r) {
    rng *random = &r->random;
    mock_server *s = &r->server;
    uint32_t id = FIRST_OBJECT + rng_below(random, OBJECTS), kind = rng_below(random, 16);
    place where = {
        .cell = 0xA9B40019, .x = 72 + 24 * rng_unit(random), .y = 24 * rng_unit(random), .z = 94, .qw = 1};
    if (kind < 5)
        mock_send(s, event_of(contract_update, .id = 1 + rng_below(random, CONTRACTS), .version = 1,
                              .stage = 2 + rng_below(random, 9)));
    else if (kind < 9)
        mock_send(s, event_of(object_moved, .id = id, .place = where));
    else if (kind < 12)
        mock_send(s, event_of(system_chat, .text = some_words(random)));
    else if (kind < 13)
        mock_send(s, event_of(tell, .text = some_words(random), .speaker = "Warden Marrow", .speaker_id = id,
                              .target_id = MOCK_FIRST_CHARACTER, .channel = 3));
    else if (kind < 15)
        mock_send(s, event_of(object_created, .id = id, .name = "Cellar Rat", .item_type = 0x10,
                              .description = 0x14, .place = where, .class_id = 7, .icon = 0x06001036));
    else
        mock_send(s, event_of(object_deleted, .id = id));
}

static void enter_world(simulator *r) {
    simulator_log_in(r);
    simulator_send(r, event_of(enter_request_sent, 0));
    simulator_run(r, 0.1);
    mock_send(&r->server, event_of(enter_ready, 0));
    simulator_run(r, 0.1);
    simulator_send(r, event_of(enter_sent, .id = MOCK_FIRST_CHARACTER));
    simulator_run(r, 0.1);
    r->server.stamp.player = MOCK_FIRST_CHARACTER;
    mock_send(&r->server, event_of(player_created, .id = MOCK_FIRST_CHARACTER));
    mock_send(&r->server, event_of(object_created, .id = MOCK_FIRST_CHARACTER, .name = "Osk",
                                   .item_type = 0x10, .description = 0x1C,
                                   .place = {.cell = 0xA9B40019, .x = 84, .y = 12, .z = 94, .qw = 1}));
    simulator_run(r, 0.1);
    simulator_send(r, event_of(login_complete_sent, 0));
}

session_counts record_synthetic_session(const char *path, size_t bytes, uint64_t seed) {
    recording to = {recorder_open(path, (frame_style){DLT_EN10MB})};
    simulator r = {.seed = seed, .user = &to, .drops = record};
    enter_world(&r);
    while (to.bytes < bytes) {
        for (uint32_t count = 1 + rng_below(&r.random, 14); count > 0; count--) send_something(&r);
        if (!rng_below(&r.random, 8)) simulator_send(&r, event_of(talk_sent, .text = some_words(&r.random)));
        simulator_run(&r, 0.05);
    }
    for (size_t type = 0; type < MESSAGE_TYPES; type++) to.counts.messages += r.published[type];
    to.counts.messages -= r.published[EVENT_server_time]; // it comes from a header
    simulator_free(&r);
    recorder_close(to.recorder);
    return to.counts;
}
