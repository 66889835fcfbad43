// Reading, writing and checksumming datagrams.
#include "proto/ace/datagram.h"

#define CHECKSUM_PLACEHOLDER 0xBADD70DDu // stands in the header's checksum field while the header is summed

// Flags of the retail servers that ACE never sends. They are known so that old captures can be read.
enum {
    FLAG_EMPTY_HEADER1 = 0x400,
    FLAG_NET_ERROR = 0x100000,
    FLAG_NET_ERROR_DISCONNECT = 0x200000,
};

enum { FIRST_OPTION = FLAG_SERVER_SWITCH, CHECKSUM_AT = 8, SIZE_AT = 16 };

uint32_t datagram_hash32(span bytes) {
    uint32_t sum = (uint32_t)bytes.size << 16, word;
    size_t at = 0;
    for (; at + sizeof word <= bytes.size; at += sizeof word) {
        memcpy(&word, bytes.data + at, sizeof word);
        sum += word;
    }
    // The last one to three bytes count as the high bytes of a big-endian word.
    for (size_t i = 0; at + i < bytes.size; i++) sum += (uint32_t)bytes.data[at + i] << (24 - 8 * i);
    return sum;
}

// A fragment's header is whole words, so one run gives the sum of the header's checksum and the data's.
static bool add_fragments(span fragments, uint32_t *checksum) {
    reader in = reader_of(fragments.data, fragments.size);
    uint32_t sum = *checksum;
    for (fragment f; fragment_read(&in, &f);)
        sum += datagram_hash32((span){f.data.data - FRAGMENT_HEADER, FRAGMENT_HEADER + f.data.size});
    *checksum = sum;
    return !in.bad;
}

static span read_span(reader *in, size_t size) { return (span){reader_bytes(in, size), size}; }

static span read_sequences(reader *in) {
    return read_span(in, sizeof(uint32_t) * reader_bound(in, reader_u32(in), sizeof(uint32_t)));
}

static void read_connect_request(reader *in, handshake_params *handshake) {
    handshake->server_time = reader_f64(in);
    handshake->cookie = reader_u64(in);
    handshake->client_id = reader_u32(in);
    handshake->seeds[SIDE_SERVER] = reader_u32(in);
    handshake->seeds[SIDE_CLIENT] = reader_u32(in);
    reader_u32(in);
}

static void read_option(reader *in, uint32_t flag, datagram *d) {
    switch (flag) {
    case FLAG_REQUEST_RETRANSMIT: d->naks = read_sequences(in); break;
    case FLAG_REJECT_RETRANSMIT: d->rejects = read_sequences(in); break;
    case FLAG_ACK_SEQUENCE: d->ack = reader_u32(in); break;
    case FLAG_LOGIN_REQUEST: d->login = read_span(in, reader_left(in)); break;
    case FLAG_CONNECT_REQUEST: read_connect_request(in, &d->handshake); break;
    case FLAG_CONNECT_RESPONSE: d->cookie = reader_u64(in); break;
    case FLAG_TIME_SYNC: d->time_sync = reader_f64(in); break;
    case FLAG_ECHO_REQUEST: d->echo = reader_f32(in); break;
    case FLAG_ECHO_RESPONSE:
        d->echo = reader_f32(in);
        d->echo_lag = reader_f32(in);
        break;
    case FLAG_EMPTY_HEADER1:
    case FLAG_DISCONNECT: break;
    case FLAG_FLOW: reader_bytes(in, 6); break;
    case FLAG_SERVER_SWITCH:
    case FLAG_WORLD_LOGIN_REQUEST:
    case FLAG_NET_ERROR:
    case FLAG_NET_ERROR_DISCONNECT:
    case FLAG_CICMD_COMMAND: reader_bytes(in, 8); break;
    case FLAG_LOGON_SERVER_ADDR: reader_bytes(in, 16); break;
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
    uint32_t head = datagram_hash32((span){bytes.data, DATAGRAM_HEADER}) - checksum + CHECKSUM_PLACEHOLDER;

    reader options = reader_of(bytes.data + DATAGRAM_HEADER, size);
    d->naks = d->rejects = (span){0};
    for (uint32_t flag = FIRST_OPTION; flag && flag <= d->flags; flag <<= 1)
        if (d->flags & flag) read_option(&options, flag, d);
    if (options.bad) return false;
    d->fragments = (span){options.start + options.at, size - options.at};
    if (d->fragments.size && !(d->flags & FLAG_BLOB_FRAGMENTS)) return false;

    uint32_t body = datagram_hash32((span){options.start, options.at});
    if (!add_fragments(d->fragments, &body)) return false;
    d->key = (checksum - head) ^ body;
    return d->flags & FLAG_ENCRYPTED_CHECKSUM || !d->key;
}

static void write_sequences(buffer *out, span list) {
    buffer_add_u32(out, (uint32_t)(list.size / sizeof(uint32_t)));
    buffer_add(out, list.data, list.size);
}

static void write_connect_request(buffer *out, const handshake_params *handshake) {
    buffer_add_f64(out, handshake->server_time);
    buffer_add_u64(out, handshake->cookie);
    buffer_add_u32(out, handshake->client_id);
    buffer_add_u32(out, handshake->seeds[SIDE_SERVER]);
    buffer_add_u32(out, handshake->seeds[SIDE_CLIENT]);
    buffer_add_u32(out, 0);
}

static void write_options(buffer *out, const datagram *d) {
    if (d->flags & FLAG_REQUEST_RETRANSMIT) write_sequences(out, d->naks);
    if (d->flags & FLAG_REJECT_RETRANSMIT) write_sequences(out, d->rejects);
    if (d->flags & FLAG_ACK_SEQUENCE) buffer_add_u32(out, d->ack);
    if (d->flags & FLAG_LOGIN_REQUEST) buffer_add(out, d->login.data, d->login.size);
    if (d->flags & FLAG_CONNECT_REQUEST) write_connect_request(out, &d->handshake);
    if (d->flags & FLAG_CONNECT_RESPONSE) buffer_add_u64(out, d->cookie);
    if (d->flags & FLAG_TIME_SYNC) buffer_add_f64(out, d->time_sync);
    if (d->flags & (FLAG_ECHO_REQUEST | FLAG_ECHO_RESPONSE)) buffer_add_f32(out, d->echo);
    if (d->flags & FLAG_ECHO_RESPONSE) buffer_add_f32(out, d->echo_lag);
}

void datagram_write(buffer *out, const datagram *d) {
    out->size = 0;
    buffer_add_u32(out, d->sequence);
    buffer_add_u32(out, d->flags);
    buffer_add_u32(out, CHECKSUM_PLACEHOLDER);
    buffer_add_u16(out, d->id);
    buffer_add_u16(out, d->time);
    buffer_add_u16(out, 0);
    buffer_add_u16(out, d->iteration);
    write_options(out, d);

    uint32_t body = datagram_hash32((span){out->data + DATAGRAM_HEADER, out->size - DATAGRAM_HEADER});
    add_fragments(d->fragments, &body);
    buffer_add(out, d->fragments.data, d->fragments.size);

    uint16_t size = (uint16_t)(out->size - DATAGRAM_HEADER);
    memcpy(out->data + SIZE_AT, &size, sizeof size);
    uint32_t key = d->flags & FLAG_ENCRYPTED_CHECKSUM ? d->key : 0;
    uint32_t checksum = datagram_hash32((span){out->data, DATAGRAM_HEADER}) + (body ^ key);
    memcpy(out->data + CHECKSUM_AT, &checksum, sizeof checksum);
}

bool fragment_read(reader *in, fragment *f) {
    if (!reader_left(in)) return false;
    f->number = reader_u32(in);
    f->id = reader_u32(in);
    f->count = reader_u16(in);
    f->data.size = (size_t)reader_u16(in) - FRAGMENT_HEADER;
    f->index = reader_u16(in);
    f->queue = reader_u16(in);
    if (f->data.size > FRAGMENT_DATA || f->index >= f->count) in->bad = true;
    f->data.data = reader_bytes(in, f->data.size);
    return !in->bad;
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
