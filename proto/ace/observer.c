// Follows the handshake, the keys and the sequences of both directions of a connection.
#include "proto/ace/observer.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/base/text.h"
#include "proto/ace/game.h"
#include "proto/ace/login_request.h"
#include "proto/ace/original_stream.h"
#include "proto/ace/saved.h"
#include "proto/ace/secrets.h"
#include "proto/ace/server_clock.h"

enum {
    CLIENT_FLAGS = FLAG_LOGIN_REQUEST | FLAG_CONNECT_RESPONSE | FLAG_DISCONNECT | FLAG_ECHO_REQUEST |
                   FLAG_WORLD_LOGIN_REQUEST | FLAG_CICMD_COMMAND,
    SERVER_FLAGS = FLAG_CONNECT_REQUEST | FLAG_REJECT_RETRANSMIT | FLAG_ECHO_RESPONSE | FLAG_REFERRAL |
                   FLAG_SERVER_SWITCH,
    HANDOVER_FLAGS = FLAG_REFERRAL | FLAG_WORLD_LOGIN_REQUEST | FLAG_SERVER_SWITCH,
    LATE_PACKETS = 64, // how many sequences below the first one seen may still arrive
};

typedef struct {
    observer *observer;
    side from;
    bool started;
    bool from_middle;  // its start was missed, which does not count as a gap
    bool skipped;      // a packet was given up, and no message has come out since
    bool dropped_jump; // the last packet was dropped for a jump in its sequence
    uint32_t acked;    // the latest that the receiver has acknowledged
    uint32_t seed;
    isaac_stream *keys; // NULL when the seed is unknown
    reassembly in;
    original_stream original; // takes the fragments of `in`, with an original server
} direction;

struct observer {
    observer_desc desc;
    uint32_t connection;
    uint64_t cookie;
    seconds clock_offset;
    observed_login login;
    bool login_seen, traffic_seen, closed; // since the last ConnectRequest
    bool original, referred;               // the server is an original one; another one sent the client here
    direction directions[2];               // by sender
    buffer masked;                         // a copy of the message that is being reported
};

// An original server puts its own id, which its datagrams have too, in the id of each message.
static bool is_from_original_server(const datagram *d, const fragment *f) {
    return d->id && (f->id >> 16 & 0xFF) == d->id;
}

bool observer_shows_original(const datagram *d, side from) {
    if (d->flags & HANDOVER_FLAGS) return true;
    if (from == SIDE_CLIENT) return false;
    reader fragments = reader_of(d->fragments.data, d->fragments.size);
    fragment f;
    return fragment_read(&fragments, &f) ? is_from_original_server(d, &f) : d->flags & FLAG_FLOW;
}

bool observer_guess_sender(const datagram *d, side *from) {
    if (d->flags & (CLIENT_FLAGS | SERVER_FLAGS)) {
        *from = d->flags & SERVER_FLAGS ? SIDE_SERVER : SIDE_CLIENT;
        return true;
    }
    reader fragments = reader_of(d->fragments.data, d->fragments.size);
    fragment f;
    if (!fragment_read(&fragments, &f)) return false;
    if (f.index == 0 && game_sender_of(f.data, from)) return true;
    bool server_like = d->id == SERVER_ID || f.queue >= QUEUE_UI;
    bool from_ace = f.id & SERVER_FRAGMENT_ID && server_like;
    *from = from_ace || is_from_original_server(d, &f) ? SIDE_SERVER : SIDE_CLIENT;
    return true;
}

static void report(const observer *o, observation seen) {
    seen.connection = o->connection;
    seen.clock_offset = o->clock_offset;
    o->desc.report(o->desc.user, &seen);
}

static void deliver(void *user, const reassembled_message *m) {
    direction *dir = user;
    dir->skipped = false;
    observer *o = dir->observer;
    observation seen = {.kind = OBSERVED_MESSAGE, .from = dir->from, .message = *m};
    if (m->payload.size) {
        o->masked.size = 0;
        buffer_add(&o->masked, m->payload.data, m->payload.size);
        secrets_mask(dir->from, o->masked.data, o->masked.size);
        seen.message.payload = buffer_span(&o->masked);
    }
    report(o, seen);
}

static void divert(void *user, const fragment *f, arrival at) {
    direction *dir = user;
    original_stream_put(&dir->original, f, at);
}

static void start_original_stream(direction *dir) {
    dir->original = (original_stream){.user = dir, .deliver = deliver};
    reassembly_divert(&dir->in, divert);
}

static void start_direction(direction *dir, uint32_t sequence) {
    dir->in = (reassembly){.next_packet = sequence,
                           .next_message = datagram_first_message_number(dir->from),
                           .user = dir,
                           .deliver = deliver,
                           .newest_packet = sequence};
    dir->started = true;
    if (dir->observer->original) start_original_stream(dir);
}

static void start_keys(direction *dir, uint32_t seed) {
    dir->seed = seed;
    dir->keys = memory_resize(NULL, 1, sizeof *dir->keys);
    isaac_init(dir->keys, seed);
}

// With no numbers to go by, any lost packet counts as a gap. So does a message that lacks a fragment, unless
// such a packet or the capture's start explains it.
static void give_up_original(direction *dir, uint64_t record) {
    reassembly_give_up(&dir->in, record);
    original_stream_give_up(&dir->original, record);
    bool unexplained = dir->original.abandoned > dir->from_middle && !dir->skipped;
    if (dir->in.lost_runs) dir->skipped = true;
    dir->observer->desc.totals->gaps += dir->in.lost_runs ? dir->in.lost_runs : unexplained;
    if (dir->original.abandoned) dir->from_middle = false;
    dir->in.lost_runs = 0;
    dir->original.abandoned = 0;
}

static void give_up(direction *dir, uint64_t record) {
    if (dir->observer->original) {
        give_up_original(dir, record);
        return;
    }
    uint32_t packet = dir->in.next_packet, message_number = dir->in.next_message;
    size_t gaps = reassembly_give_up(&dir->in, record);
    if (dir->in.next_packet != packet && dir->in.next_message == message_number) dir->skipped = true;
    if (!gaps) return;
    if (dir->from_middle) gaps--;
    // Later messages can be sent before earlier ones, so a start in a burst leaves several holes.
    if (dir->from_middle && dir->observer->desc.forgives_start) gaps = dir->in.lost_runs ? MAX(gaps, 1) : 0;
    dir->observer->desc.totals->gaps += gaps;
    dir->from_middle = false;
}

static void stop_direction(direction *dir) {
    give_up(dir, UINT64_MAX);
    if (reassembly_is_blocked(&dir->in)) dir->observer->desc.totals->gaps++;
    reassembly_free(&dir->in);
    original_stream_free(&dir->original);
    free(dir->keys);
    *dir = (direction){.observer = dir->observer, .from = dir->from};
}

static void number_connection(observer *o) {
    o->desc.totals->connections++;
    o->connection = o->desc.totals->connections;
}

observer *observer_new(const observer_desc *desc) {
    observer *o = memory_allocate(1, sizeof *o);
    o->desc = *desc;
    o->desc.address = o->login.address;
    text_copy(o->login.address, sizeof o->login.address, desc->address);
    number_connection(o);
    for (side s = SIDE_CLIENT; s <= SIDE_SERVER; s++)
        o->directions[s] = (direction){.observer = o, .from = s};
    return o;
}

void observer_free(observer *o) {
    stop_direction(&o->directions[SIDE_CLIENT]);
    stop_direction(&o->directions[SIDE_SERVER]);
    buffer_free(&o->masked);
    free(o);
}

void observer_expect_original(observer *o, uint32_t connection) {
    bool logged_in_here = *o->login.account && !o->referred;
    if (connection && connection != o->connection && !logged_in_here) {
        if (o->connection == o->desc.totals->connections && o->connection > connection && !o->original)
            o->desc.totals->connections--;
        o->connection = connection;
    }
    if (o->original) return;
    o->original = true;
    o->clock_offset = 0;
    for (side s = SIDE_CLIENT; s <= SIDE_SERVER; s++)
        if (o->directions[s].started) start_original_stream(&o->directions[s]);
}

uint32_t observer_connection(const observer *o) { return o->connection; }

// The original servers' clocks count from some other day than ACE's.
static void read_clock(observer *o, const datagram *d, arrival at) {
    if (!o->original) server_clock_read(d, at.time, &o->clock_offset);
}

static void take_login(observer *o, span body) {
    arena memory = {0};
    login_request login;
    if (login_request_read(body, &login, &memory))
        text_copy(o->login.account, sizeof o->login.account, login.account);
    arena_free(&memory);
    o->login_seen = true;
    o->referred = false;
}

// A ConnectRequest starts a connection, unless it is a duplicate of the one that started this one. After
// a Referral it starts new sequences and keys, and the connection goes on.
static void take_connect_request(observer *o, const datagram *d, arrival at) {
    const handshake_params *handshake = &d->handshake;
    bool logs_in_again = o->closed || (o->login_seen && o->traffic_seen);
    if (handshake->cookie == o->cookie && !logs_in_again) return;
    for (side s = SIDE_CLIENT; s <= SIDE_SERVER; s++) {
        direction *dir = &o->directions[s];
        stop_direction(dir);
        start_direction(dir, FIRST_SEQUENCE);
        start_keys(dir, handshake->seeds[s]);
    }
    if ((o->traffic_seen || o->closed) && !o->referred) number_connection(o);
    o->cookie = handshake->cookie;
    read_clock(o, d, at);
    o->login_seen = false;
    o->traffic_seen = false;
    o->closed = false;
    if (o->referred) return;
    report(o, (observation){.kind = OBSERVED_CONNECT, .message.deliverable = at, .login = &o->login});
}

static void start_in_the_middle(direction *dir, uint32_t sequence) {
    if (dir->started) dir->observer->desc.totals->gaps++;
    stop_direction(dir);
    bool near_start = sequence < FIRST_SEQUENCE + LATE_PACKETS;
    start_direction(dir, near_start ? FIRST_SEQUENCE : sequence - LATE_PACKETS);
    dir->from_middle = true;
}

// Whether the sequence is more than a window away from the newest, in either direction.
static bool is_jump(const direction *dir, uint32_t sequence) {
    int32_t distance = (int32_t)(sequence - dir->in.newest_packet);
    return dir->started && (distance >= REASSEMBLY_WINDOW || distance < -REASSEMBLY_WINDOW);
}

// A jump in the sequences restarts the direction. While the keys are known, a single jump is taken to be a
// damaged packet, and only a second in a row restarts it.
static void take_packet(direction *dir, const datagram *d, arrival at) {
    observer_totals *totals = dir->observer->desc.totals;
    bool jump = is_jump(dir, d->sequence);
    if (jump && d->flags & FLAG_RETRANSMISSION) return;
    dir->dropped_jump = jump && dir->keys && !dir->dropped_jump;
    if (dir->dropped_jump) {
        totals->wrong_keys++;
        return;
    }
    if (!dir->started || jump) start_in_the_middle(dir, d->sequence);

    bool duplicate = d->sequence <= dir->in.newest_packet && !reassembly_wants(&dir->in, d->sequence);
    if (duplicate) return;
    bool verifiable = dir->keys && d->flags & FLAG_ENCRYPTED_CHECKSUM;
    if (verifiable && !isaac_accept_key(dir->keys, d->key)) {
        totals->wrong_keys++;
        return;
    }
    if (dir->from == SIDE_SERVER) read_clock(dir->observer, d, at);
    reassembly_skip_to(&dir->in, d->sequence - REASSEMBLY_WINDOW + 1);
    if (reassembly_wants(&dir->in, d->sequence)) reassembly_put(&dir->in, d->sequence, d->fragments, at);
    reassembly_take_rejects(&dir->in, d, at);
}

// An original server's RejectRetransmit with no key repeats the latest sequence, which it may also list.
static void take_bare_rejects(direction *dir, const datagram *d, arrival at) {
    if (dir->started)
        reassembly_take_rejects(&dir->in, &(datagram){.sequence = d->sequence + 1, .rejects = d->rejects},
                                at);
}

void observer_receive(observer *o, side from, const datagram *d, arrival at) {
    if (o->original && !(d->flags & FLAG_ENCRYPTED_CHECKSUM)) {
        take_bare_rejects(&o->directions[from], d, at);
    } else if (datagram_is_numbered(d)) {
        o->traffic_seen = true;
        take_packet(&o->directions[from], d, at);
    }
    if (d->flags & FLAG_ACK_SEQUENCE && !(d->flags & FLAG_RETRANSMISSION))
        o->directions[from == SIDE_CLIENT ? SIDE_SERVER : SIDE_CLIENT].acked = d->ack;
    if (d->flags & FLAG_LOGIN_REQUEST) take_login(o, d->login);
    if (d->flags & FLAG_WORLD_LOGIN_REQUEST && o->original) o->referred = true;
    if (d->flags & FLAG_CONNECT_REQUEST) take_connect_request(o, d, at);
    if (d->flags & FLAG_DISCONNECT && !o->closed && !o->referred) {
        o->closed = true;
        report(o, (observation){.kind = OBSERVED_DISCONNECT, .from = from, .message.deliverable = at});
    }
}

uint64_t observer_give_up(observer *o, uint64_t record) {
    uint64_t oldest = UINT64_MAX;
    for (side s = SIDE_CLIENT; s <= SIDE_SERVER; s++) {
        give_up(&o->directions[s], record);
        uint64_t held = reassembly_oldest_record(&o->directions[s].in);
        oldest = MIN(oldest, MIN(held, original_stream_oldest_record(&o->directions[s].original)));
    }
    return oldest;
}

size_t observer_held_bytes(const observer *o) {
    size_t held = 0;
    for (side s = SIDE_CLIENT; s <= SIDE_SERVER; s++)
        held += o->directions[s].in.held_bytes + o->directions[s].original.held_bytes;
    return held;
}

bool observer_has_missed(const observer *o) {
    for (side s = SIDE_CLIENT; s <= SIDE_SERVER; s++) {
        const direction *dir = &o->directions[s];
        if (!dir->in.held_bytes) continue;
        bool lacks_packet = dir->in.next_packet <= dir->in.newest_packet;
        if (dir->from_middle || dir->skipped || (lacks_packet && dir->acked >= dir->in.next_packet))
            return true;
    }
    return false;
}

// Saving.

typedef struct {
    uint64_t cookie;
    seconds clock_offset;
    uint32_t connection;
    bool login_seen, traffic_seen, closed;
} saved_connection;

typedef struct {
    isaac_progress keys;
    uint32_t acked, seed;
    bool started, keyed, from_middle, skipped, dropped_jump;
} saved_direction;

void observer_save(const observer *o, buffer *out) {
    saved_connection connection = {.cookie = o->cookie,
                                   .clock_offset = o->clock_offset,
                                   .connection = o->connection,
                                   .login_seen = o->login_seen,
                                   .traffic_seen = o->traffic_seen,
                                   .closed = o->closed};
    buffer_add(out, &connection, sizeof connection);
    for (side s = SIDE_CLIENT; s <= SIDE_SERVER; s++) {
        const direction *dir = &o->directions[s];
        saved_direction saved = {.keys = dir->keys ? isaac_progress_of(dir->keys) : (isaac_progress){0},
                                 .acked = dir->acked,
                                 .seed = dir->seed,
                                 .started = dir->started,
                                 .keyed = dir->keys,
                                 .from_middle = dir->from_middle,
                                 .skipped = dir->skipped,
                                 .dropped_jump = dir->dropped_jump};
        buffer_add(out, &saved, sizeof saved);
        if (dir->started) reassembly_save(&dir->in, out);
    }
}

static void load_direction(direction *dir, reader *in) {
    saved_direction saved;
    saved_read(in, &saved, sizeof saved);
    dir->acked = saved.acked;
    dir->from_middle = saved.from_middle;
    dir->skipped = saved.skipped;
    dir->dropped_jump = saved.dropped_jump;
    if (saved.keyed) {
        start_keys(dir, saved.seed);
        isaac_resume(dir->keys, &saved.keys);
    }
    if (!saved.started) return;
    start_direction(dir, FIRST_SEQUENCE);
    reassembly_load(&dir->in, in);
}

void observer_load(observer *o, reader *in) {
    saved_connection saved;
    saved_read(in, &saved, sizeof saved);
    o->cookie = saved.cookie;
    o->clock_offset = saved.clock_offset;
    o->connection = saved.connection;
    o->desc.totals->connections = saved.connection;
    o->login_seen = saved.login_seen;
    o->traffic_seen = saved.traffic_seen;
    o->closed = saved.closed;
    load_direction(&o->directions[SIDE_CLIENT], in);
    load_direction(&o->directions[SIDE_SERVER], in);
}
