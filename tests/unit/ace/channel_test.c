// Each end of the channel, fed datagrams by hand.
#include "common/base/memory.h"
#include "proto/ace/channel.h"
#include "proto/ace/isaac.h"
#include "tests/support/support.h"

enum { MOST = 1024, BOTH_KEYS_SEED = 77 };

// One end, and what its peer would know. Messages are filled with a byte that tells them apart.
typedef struct {
    channel *channel;
    seconds now;
    uint32_t keys[MOST];
    arena memory;
    datagram sent[MOST];
    size_t sent_sizes[MOST], sent_count;
    char delivered[MOST];
    size_t delivered_sizes[MOST], delivered_count;
    buffer fragments, bytes;
} fixture;

static fixture b;

static void transmit(void *user, span bytes) {
    (void)user;
    require(b.sent_count < MOST);
    bytes.data = (uint8_t *)arena_text(&b.memory, (const char *)bytes.data, bytes.size);
    b.sent_sizes[b.sent_count] = bytes.size;
    require(datagram_read(bytes, &b.sent[b.sent_count]));
    b.sent_count++;
}

static void deliver(void *user, span payload) {
    (void)user;
    b.delivered_sizes[b.delivered_count] = payload.size;
    b.delivered[b.delivered_count] = (char)payload.data[payload.size - 1];
    b.delivered_count++;
}

static int stop(void **state) {
    (void)state;
    channel_free(b.channel);
    arena_free(&b.memory);
    buffer_free(&b.fragments);
    buffer_free(&b.bytes);
    memset(&b, 0, sizeof b);
    return 0;
}

static void start(side role) {
    handshake_params handshake = {.seeds = {BOTH_KEYS_SEED, BOTH_KEYS_SEED}};
    b.channel = channel_new(
        &(channel_desc){
            .role = role, .handshake = handshake, .user = NULL, .transmit = transmit, .deliver = deliver},
        0);
    isaac_stream keys;
    isaac_init(&keys, BOTH_KEYS_SEED);
    for (size_t i = 0; i < MOST; i++) b.keys[i] = isaac_next_key(&keys);
}

static span filled(char letter, size_t size) {
    return (span){memset(arena_take(&b.memory, size, 1), letter, size), size};
}

static void add_fragment(uint32_t number, uint16_t index, uint16_t count, char letter) {
    span data = filled(letter, index + 1 < count ? FRAGMENT_DATA : 4);
    fragment_write(&b.fragments, &(fragment){.number = number,
                                             .id = SERVER_FRAGMENT_ID,
                                             .count = count,
                                             .index = index,
                                             .queue = 9,
                                             .data = data});
}

static void write_datagram(datagram d) {
    d.fragments = buffer_span(&b.fragments);
    if (d.fragments.size) d.flags |= FLAG_BLOB_FRAGMENTS;
    datagram_write(&b.bytes, &d);
    b.fragments.size = 0;
}

static bool feed_written(void) {
    datagram d;
    bool taken = datagram_read(buffer_span(&b.bytes), &d) && channel_receive(b.channel, &d, b.now);
    channel_flush(b.channel, b.now);
    return taken;
}

static bool feed(datagram d) {
    write_datagram(d);
    return feed_written();
}

static datagram encrypted(uint32_t sequence) {
    return (datagram){
        .sequence = sequence, .flags = FLAG_ENCRYPTED_CHECKSUM, .key = b.keys[sequence - FIRST_SEQUENCE]};
}

static bool feed_message(uint32_t sequence, uint32_t number, char letter) {
    add_fragment(number, 0, 1, letter);
    return feed(encrypted(sequence));
}

static span list_of(const uint32_t *sequence) { return (span){(const uint8_t *)sequence, sizeof *sequence}; }

static uint32_t first_of(span list) { return reader_u32(&(reader){list.data, list.size}); }

static const datagram *last_sent_with(uint32_t flag) {
    for (size_t i = b.sent_count; i > 0; i--)
        if (b.sent[i - 1].flags & flag) return &b.sent[i - 1];
    return NULL;
}

static void pass(seconds duration) {
    b.sent_count = 0;
    b.now += duration;
    channel_flush(b.channel, b.now);
}

// The client's end.

static void a_gap_is_asked_for_plainly_and_filled_once(void **state) {
    (void)state;
    start(SIDE_CLIENT);
    feed_message(2, 0, 'a');
    feed_message(4, 2, 'c');
    feed_message(5, 3, 'd');
    assert_string_equal(b.delivered, "a");
    const datagram *nak = last_sent_with(FLAG_REQUEST_RETRANSMIT);
    require(nak && nak->flags == FLAG_REQUEST_RETRANSMIT && nak->naks.size == 4 && first_of(nak->naks) == 3);

    for (int copy = 0; copy < 2; copy++) {
        add_fragment(1, 0, 1, 'b');
        assert_int_equal(feed((datagram){.sequence = 3,
                                         .flags = FLAG_ENCRYPTED_CHECKSUM | FLAG_RETRANSMISSION,
                                         .key = b.keys[1]}),
                         copy == 0);
        assert_string_equal(b.delivered, "abcd");
    }
    pass(1);
    assert_null(last_sent_with(FLAG_REQUEST_RETRANSMIT));
}

static void a_lost_last_packet_shows_in_the_servers_bare_ack(void **state) {
    (void)state;
    start(SIDE_CLIENT);
    feed_message(2, 0, 'a');
    feed((datagram){.sequence = 3, .flags = FLAG_ACK_SEQUENCE, .ack = 1});
    require(last_sent_with(FLAG_REQUEST_RETRANSMIT) &&
            first_of(last_sent_with(FLAG_REQUEST_RETRANSMIT)->naks) == 3);
}

static void a_request_lists_at_most_115(void **state) {
    (void)state;
    start(SIDE_CLIENT);
    feed(encrypted(202));
    require(b.sent_count == 1);
    assert_int_equal(b.sent[0].naks.size, 115 * sizeof(uint32_t));
    assert_int_equal(b.sent_sizes[0], 484);
    for (uint32_t sequence = 2; sequence < 117; sequence++) feed(encrypted(sequence));
    pass(1);
    assert_int_equal(first_of(b.sent[0].naks), 117);
    assert_int_equal(b.sent[0].naks.size, 85 * sizeof(uint32_t));
}

static void a_rejection_takes_a_sequence_and_no_key(void **state) {
    (void)state;
    start(SIDE_CLIENT);
    feed_message(2, 0, 'a');
    feed(encrypted(4));
    feed((datagram){.sequence = 5, .flags = FLAG_REJECT_RETRANSMIT, .rejects = list_of(&(uint32_t){3})});
    add_fragment(1, 0, 1, 'b');
    assert_true(feed((datagram){.sequence = 6, .flags = FLAG_ENCRYPTED_CHECKSUM, .key = b.keys[3]}));
    assert_string_equal(b.delivered, "ab");
    pass(10);
    assert_null(last_sent_with(FLAG_REQUEST_RETRANSMIT));
    feed((datagram){.sequence = 6, .flags = FLAG_ACK_SEQUENCE, .ack = 1});
    assert_int_equal(channel_status_of(b.channel), CHANNEL_OPEN);
}

static void a_rejected_packet_that_held_a_message_ends_the_channel(void **state) {
    (void)state;
    start(SIDE_CLIENT);
    feed_message(3, 1, 'b');
    feed((datagram){.sequence = 4, .flags = FLAG_REJECT_RETRANSMIT, .rejects = list_of(&(uint32_t){2})});
    pass(6);
    feed((datagram){.sequence = 4, .flags = FLAG_ACK_SEQUENCE, .ack = 1});
    assert_int_equal(channel_status_of(b.channel), CHANNEL_LOST);
    assert_string_equal(b.delivered, "");
}

static void messages_come_out_by_number_though_the_last_piece_came_first(void **state) {
    (void)state;
    start(SIDE_CLIENT);
    add_fragment(0, 2, 3, 'a');
    feed_message(2, 1, 'b');
    add_fragment(0, 0, 3, '-');
    feed(encrypted(3));
    assert_string_equal(b.delivered, "");
    add_fragment(0, 1, 3, '-');
    feed(encrypted(4));
    assert_string_equal(b.delivered, "ab");
    assert_int_equal(b.delivered_sizes[0], 2 * FRAGMENT_DATA + 4);
}

static void damaged_and_forged_datagrams_change_nothing_and_spend_no_key(void **state) {
    (void)state;
    start(SIDE_CLIENT);
    add_fragment(0, 0, 1, 'a');
    write_datagram(encrypted(2));
    for (size_t bit = 0; bit < 8 * b.bytes.size; bit++) {
        b.bytes.data[bit / 8] ^= 1 << bit % 8;
        assert_false(feed_written());
        b.bytes.data[bit / 8] ^= 1 << bit % 8;
    }
    for (uint32_t key = 0; key < 600; key++)
        assert_false(feed((datagram){.sequence = 2 + key, .flags = FLAG_ENCRYPTED_CHECKSUM, .key = key}));
    add_fragment(0, 0, 1, 'x');
    feed((datagram){.sequence = 2});
    assert_int_equal(b.sent_count, 0);
    assert_true(feed_message(2, 0, 'a'));
    assert_string_equal(b.delivered, "a");
}

static void a_resend_keeps_its_sequence_and_key(void **state) {
    (void)state;
    start(SIDE_CLIENT);
    channel_send(b.channel, 3, filled('a', 12));
    pass(0);
    feed((datagram){.sequence = 0, .flags = FLAG_REQUEST_RETRANSMIT, .naks = list_of(&(uint32_t){2})});
    require(b.sent_count == 2);
    assert_int_equal(b.sent[1].flags, b.sent[0].flags | FLAG_RETRANSMISSION);
    assert_int_equal(b.sent[1].sequence, 2);
    assert_int_equal(b.sent[1].key, b.keys[0]);
    assert_int_equal(first_of(b.sent[1].fragments), 1);
}

static void an_echoed_packet_is_resent_on_request_until_it_is_acked(void **state) {
    (void)state;
    start(SIDE_CLIENT);
    channel_send(b.channel, 3, filled('a', 12));
    pass(0);
    datagram response = encrypted(2);
    response.flags |= FLAG_ECHO_RESPONSE;
    response.echo = b.sent[0].echo;
    feed(response);
    pass(0.4);
    assert_int_equal(b.sent_count, 0);

    datagram request = {.sequence = 2, .flags = FLAG_REQUEST_RETRANSMIT, .naks = list_of(&(uint32_t){2})};
    feed(request);
    require(b.sent_count == 1 && b.sent[0].sequence == 2);
    assert_false(channel_all_delivered(b.channel));
    feed((datagram){.sequence = 2, .flags = FLAG_ACK_SEQUENCE, .ack = 2});
    feed(request);
    assert_int_equal(b.sent_count, 1);
    assert_true(channel_all_delivered(b.channel));
}

static void the_client_stays_within_484_bytes_and_within_aces_gap(void **state) {
    (void)state;
    start(SIDE_CLIENT);
    for (size_t size = 400; size < 1000; size++) channel_send(b.channel, 3, filled('a', size));
    pass(0);
    assert_in_range(b.sent_count, 100, 200);
    for (size_t i = 0; i < b.sent_count; i++) assert_in_range(b.sent_sizes[i], DATAGRAM_HEADER, 484);
    assert_false(channel_all_delivered(b.channel));
}

// The server's end.

static void the_server_asks_only_two_past_a_gap_and_once_a_second(void **state) {
    (void)state;
    start(SIDE_SERVER);
    feed(encrypted(3));
    assert_int_equal(b.sent_count, 0);
    feed(encrypted(4));
    feed(encrypted(5));
    require(b.sent_count == 1 && b.sent[0].flags == FLAG_REQUEST_RETRANSMIT && first_of(b.sent[0].naks) == 2);
}

static void an_early_bare_ack_wedges_the_server_as_it_does_ace(void **state) {
    (void)state;
    start(SIDE_SERVER);
    feed((datagram){.sequence = 3, .flags = FLAG_ACK_SEQUENCE, .ack = 1});
    feed_message(3, 2, 'b');
    feed_message(2, 1, 'a');
    assert_false(feed_message(3, 2, 'b'));
    assert_string_equal(b.delivered, "a");
}

static void the_server_rejects_a_request_for_what_was_acked_past(void **state) {
    (void)state;
    start(SIDE_SERVER);
    for (int i = 0; i < 2; i++) {
        channel_send(b.channel, 9, filled('a', 4));
        pass(0);
    }
    feed((datagram){.sequence = 0, .flags = FLAG_ACK_SEQUENCE, .ack = 3});
    feed((datagram){.sequence = 0, .flags = FLAG_REQUEST_RETRANSMIT, .naks = list_of(&(uint32_t){2})});
    const datagram *reject = last_sent_with(FLAG_REJECT_RETRANSMIT);
    require(reject && reject->flags == FLAG_REJECT_RETRANSMIT && reject->sequence == 4 &&
            first_of(reject->rejects) == 2);
}

static void the_server_sends_tails_first_and_overfills(void **state) {
    (void)state;
    start(SIDE_SERVER);
    channel_send(b.channel, 10, filled('b', 100));
    channel_send(b.channel, 9, filled('a', 2 * FRAGMENT_DATA));
    channel_send(b.channel, 9, filled('a', 100));
    pass(0);
    require(b.sent_count == 3);
    assert_int_equal(b.sent_sizes[0], 484 + FRAGMENT_HEADER + 100);
    fragment f;
    require(fragment_read(&(reader){b.sent[0].fragments.data, b.sent[0].fragments.size}, &f));
    require(f.number == 0 && f.queue == 9 && f.index == 1);
    assert_int_equal(first_of(b.sent[2].fragments), 2);
}

#define channel_test(name) cmocka_unit_test_teardown(name, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        channel_test(a_gap_is_asked_for_plainly_and_filled_once),
        channel_test(a_lost_last_packet_shows_in_the_servers_bare_ack),
        channel_test(a_request_lists_at_most_115),
        channel_test(a_rejection_takes_a_sequence_and_no_key),
        channel_test(a_rejected_packet_that_held_a_message_ends_the_channel),
        channel_test(messages_come_out_by_number_though_the_last_piece_came_first),
        channel_test(damaged_and_forged_datagrams_change_nothing_and_spend_no_key),
        channel_test(a_resend_keeps_its_sequence_and_key),
        channel_test(an_echoed_packet_is_resent_on_request_until_it_is_acked),
        channel_test(the_client_stays_within_484_bytes_and_within_aces_gap),
        channel_test(the_server_asks_only_two_past_a_gap_and_once_a_second),
        channel_test(an_early_bare_ack_wedges_the_server_as_it_does_ace),
        channel_test(the_server_rejects_a_request_for_what_was_acked_past),
        channel_test(the_server_sends_tails_first_and_overfills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
