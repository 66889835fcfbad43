// Reading, writing and checksumming datagrams.
#include "proto/ace/datagram.h"

#define CHECKSUM_STAND_IN 0xBADD70DDu

// Flags of the retail servers that ACE never sends. They are known so that old captures can be read.
enum {
    FLAG_SERVER_SWITCH = 0x100,
    FLAG_LOGON_SERVER = 0x200,
    FLAG_EMPTY = 0x400,
    FLAG_REFERRAL = 0x800,
    FLAG_WORLD_LOGIN = 0x20000,
    FLAG_NET_ERROR = 0x100000,
    FLAG_NET_ERROR_DISCONNECT = 0x200000,
    FLAG_COMMAND = 0x400000,
};

enum { FIRST_OPTION = FLAG_SERVER_SWITCH, CHECKSUM_AT = 8, SIZE_AT = 16 };

inline __attribute__((always_inline)) uint32_t checksum_of(span bytes) {
    typedef uint32_t four_words __attribute__((vector_size(16)));
    four_words sums = {0}, words;
    size_t at = 0;
    for (; at + sizeof words <= bytes.size; at += sizeof words) {
        memcpy(&words, bytes.data + at, sizeof words);
        sums += words;
    }
    uint32_t sum = ((uint32_t)bytes.size << 16) + sums[0] + sums[1] + sums[2] + sums[3], word;
    for (; at + sizeof word <= bytes.size; at += sizeof word) {
        memcpy(&word, bytes.data + at, sizeof word);
        sum += word;
    }
    for (int shift = 24; at < bytes.size; at++, shift -= 8) sum += (uint32_t)bytes.data[at] << shift;
    return sum;
}

// A fragment's header is whole words, so one run gives the sum of the header's checksum and the data's.
static bool add_fragments(span fragments, uint32_t *checksum) {
    reader in = reader_of(fragments.data, fragments.size);
    uint32_t sum = *checksum;
    for (fragment f; fragment_read(&in, &f);)
        sum += checksum_of((span){f.data.data - FRAGMENT_HEADER, FRAGMENT_HEADER + f.data.size});
    *checksum = sum;
    return !in.bad;
}

static span read_span(reader *in, size_t size) { return (span){reader_bytes(in, size), size}; }

static span read_sequences(reader *in) {
    return read_span(in, sizeof(uint32_t) * reader_bound(in, reader_u32(in), sizeof(uint32_t)));
}

static void read_offer(reader *in, connect_offer *offer) {
    offer->server_time = reader_f64(in);
    offer->cookie = reader_u64(in);
    offer->client_id = reader_u32(in);
    offer->seeds[SIDE_SERVER] = reader_u32(in);
    offer->seeds[SIDE_CLIENT] = reader_u32(in);
    reader_u32(in);
}

static void read_option(reader *in, uint32_t flag, datagram *d) {
    switch (flag) {
    case FLAG_NAK: d->naks = read_sequences(in); break;
    case FLAG_REJECT: d->rejects = read_sequences(in); break;
    case FLAG_ACK: d->ack = reader_u32(in); break;
    case FLAG_LOGIN: d->login = read_span(in, reader_left(in)); break;
    case FLAG_OFFER: read_offer(in, &d->offer); break;
    case FLAG_COOKIE: d->cookie = reader_u64(in); break;
    case FLAG_TIME_SYNC: d->time_sync = reader_f64(in); break;
    case FLAG_ECHO_REQUEST: d->echo = reader_f32(in); break;
    case FLAG_ECHO_RESPONSE:
        d->echo = reader_f32(in);
        d->echo_lag = reader_f32(in);
        break;
    case FLAG_EMPTY:
    case FLAG_DISCONNECT: break;
    case FLAG_FLOW: reader_bytes(in, 6); break;
    case FLAG_SERVER_SWITCH:
    case FLAG_WORLD_LOGIN:
    case FLAG_NET_ERROR:
    case FLAG_NET_ERROR_DISCONNECT:
    case FLAG_COMMAND: reader_bytes(in, 8); break;
    case FLAG_LOGON_SERVER: reader_bytes(in, 16); break;
    case FLAG_REFERRAL: reader_bytes(in, 32); break;
    default: in->bad = true;
    }
}

bool datagram_read(span bytes, datagram *d) {
    if (bytes.size < DATAGRAM_HEADER) return false;
    reader in = reader_of(bytes.data, DATAGRAM_HEADER);
    d->sequence = reader_u32(&in);
    d->flags = reader_u32(&in);
    uint32_t checksum = reader_u32(&in);
    d->id = reader_u16(&in);
    d->time = reader_u16(&in);
    size_t size = reader_u16(&in);
    d->iteration = reader_u16(&in);
    if (size > bytes.size - DATAGRAM_HEADER) return false;
    uint32_t head = checksum_of((span){bytes.data, DATAGRAM_HEADER}) - checksum + CHECKSUM_STAND_IN;

    reader options = reader_of(bytes.data + DATAGRAM_HEADER, size);
    d->naks = d->rejects = (span){0};
    for (uint32_t rest = d->flags & -FIRST_OPTION; rest; rest &= rest - 1)
        read_option(&options, rest & -rest, d);
    if (options.bad) return false;
    d->fragments = (span){options.start + options.at, size - options.at};
    if (d->fragments.size && !(d->flags & FLAG_FRAGMENTS)) return false;

    uint32_t body = checksum_of((span){options.start, options.at});
    if (!add_fragments(d->fragments, &body)) return false;
    d->key = (checksum - head) ^ body;
    return d->flags & FLAG_KEYED || !d->key;
}

static void write_sequences(buffer *out, span list) {
    buffer_add_u32(out, (uint32_t)(list.size / sizeof(uint32_t)));
    buffer_add(out, list.data, list.size);
}

static void write_offer(buffer *out, const connect_offer *offer) {
    buffer_add_f64(out, offer->server_time);
    buffer_add_u64(out, offer->cookie);
    buffer_add_u32(out, offer->client_id);
    buffer_add_u32(out, offer->seeds[SIDE_SERVER]);
    buffer_add_u32(out, offer->seeds[SIDE_CLIENT]);
    buffer_add_u32(out, 0);
}

static void write_options(buffer *out, const datagram *d) {
    if (d->flags & FLAG_NAK) write_sequences(out, d->naks);
    if (d->flags & FLAG_REJECT) write_sequences(out, d->rejects);
    if (d->flags & FLAG_ACK) buffer_add_u32(out, d->ack);
    if (d->flags & FLAG_LOGIN) buffer_add(out, d->login.data, d->login.size);
    if (d->flags & FLAG_OFFER) write_offer(out, &d->offer);
    if (d->flags & FLAG_COOKIE) buffer_add_u64(out, d->cookie);
    if (d->flags & FLAG_TIME_SYNC) buffer_add_f64(out, d->time_sync);
    if (d->flags & (FLAG_ECHO_REQUEST | FLAG_ECHO_RESPONSE)) buffer_add_f32(out, d->echo);
    if (d->flags & FLAG_ECHO_RESPONSE) buffer_add_f32(out, d->echo_lag);
}

void datagram_write(buffer *out, const datagram *d) {
    out->size = 0;
    buffer_add_u32(out, d->sequence);
    buffer_add_u32(out, d->flags);
    buffer_add_u32(out, CHECKSUM_STAND_IN);
    buffer_add_u16(out, d->id);
    buffer_add_u16(out, d->time);
    buffer_add_u16(out, 0);
    buffer_add_u16(out, d->iteration);
    write_options(out, d);

    uint32_t body = checksum_of((span){out->data + DATAGRAM_HEADER, out->size - DATAGRAM_HEADER});
    add_fragments(d->fragments, &body);
    buffer_add(out, d->fragments.data, d->fragments.size);

    uint16_t size = (uint16_t)(out->size - DATAGRAM_HEADER);
    memcpy(out->data + SIZE_AT, &size, sizeof size);
    uint32_t key = d->flags & FLAG_KEYED ? d->key : 0;
    uint32_t checksum = checksum_of((span){out->data, DATAGRAM_HEADER}) + (body ^ key);
    memcpy(out->data + CHECKSUM_AT, &checksum, sizeof checksum);
}

void fragment_write(buffer *out, const fragment *f) {
    buffer_add_u32(out, f->number);
    buffer_add_u32(out, f->id);
    buffer_add_u16(out, f->count);
    buffer_add_u16(out, (uint16_t)(FRAGMENT_HEADER + f->data.size));
    buffer_add_u16(out, f->index);
    buffer_add_u16(out, f->queue);
    buffer_add(out, f->data.data, f->data.size);
}
