// Captures of the original servers: made-up ones with each of their habits, and real ones where present.
#include "netd/capture/capture.h"
#include "netd/capture/replay.h"
#include "proto/ace/game.h"
#include "tests/support/support.h"
#include "tests/traffic/edited_capture.h"

enum { CLIENT_PORT = 12345, SERIES = 0x80, PLAYER = 0x50000001 };

typedef struct {
    uint16_t port, id;
    uint32_t next[2]; // sequences, by sender
    bool keyed;
    isaac_stream keys[2];
} server;

static arena memory;
static recorder *out;
static file_path path;
static seconds now;
static server login, first_world, second_world;
static buffer fragments; // of the next datagram

static void begin(void) {
    path = scratch_file("original.pcap", "");
    out = recorder_open(path.text, (frame_style){DLT_EN10MB});
    login = (server){.port = 9000, .id = 11, .next = {500, 700}};
    first_world = (server){.port = 9008, .id = 24, .next = {900, 900}};
    second_world = (server){.port = 9006, .id = 26, .next = {3000, 3000}};
}

static void record(server *s, side from, int port, datagram d) {
    d.id = from == SIDE_SERVER ? s->id : 4;
    buffer bytes = {0};
    datagram_write(&bytes, &d);
    udp_endpoint ends[] = {example_endpoint(2, CLIENT_PORT), example_endpoint(1, (uint16_t)port)};
    now += 0.01;
    recorder_add(out, &(udp_datagram){ends[from], ends[!from], buffer_span(&bytes)}, now);
    buffer_free(&bytes);
}

// Takes the fragments, and the next sequence and key.
static datagram next_packet(server *s, side from) {
    datagram d = {.sequence = s->next[from],
                  .flags = FLAG_ENCRYPTED_CHECKSUM | (fragments.size ? FLAG_BLOB_FRAGMENTS : 0),
                  .key = s->keyed ? isaac_next_key(&s->keys[from]) : 77,
                  .fragments = buffer_span(&fragments)};
    s->next[from]++;
    fragments.size = 0;
    return d;
}

static void send_packet(server *s, side from) { record(s, from, s->port + (int)from, next_packet(s, from)); }

// datagram_write knows only ACE's options, so these are written as a login's bytes and given their flag
// after.
static void send_option(side from, int port, uint32_t flag, size_t size) {
    static const uint8_t zeros[32];
    buffer bytes = {0};
    datagram_write(&bytes, &(datagram){.flags = FLAG_LOGIN_REQUEST, .login = {zeros, size}});
    uint32_t words[3];
    memcpy(words, bytes.data, sizeof words);
    words[1] = flag;
    words[2] += flag - FLAG_LOGIN_REQUEST;
    memcpy(bytes.data, words, sizeof words);
    udp_endpoint ends[] = {example_endpoint(2, CLIENT_PORT), example_endpoint(1, (uint16_t)port)};
    recorder_add(out, &(udp_datagram){ends[from], ends[!from], buffer_span(&bytes)}, now);
    buffer_free(&bytes);
}

static void hand_over(server *from, server *to) {
    send_option(SIDE_SERVER, from->port + 1, FLAG_REFERRAL, 32);
    send_option(SIDE_CLIENT, to->port, FLAG_WORLD_LOGIN_REQUEST, 8);
    handshake_params handshake = {.cookie = to->port, .seeds = {to->id, to->id + 1u}, .server_time = 5e8};
    record(to, SIDE_SERVER, to->port, (datagram){.flags = FLAG_CONNECT_REQUEST, .handshake = handshake});
    record(to, SIDE_CLIENT, to->port + 1, (datagram){.flags = FLAG_CONNECT_RESPONSE, .cookie = to->port});
    for (side s = SIDE_CLIENT; s <= SIDE_SERVER; s++) {
        isaac_init(&to->keys[s], handshake.seeds[s]);
        to->next[s] = FIRST_SEQUENCE;
    }
    to->keyed = true;
}

static span encoded(side from, const message *m, uint32_t counter) {
    buffer bytes = {0};
    game_queue queue;
    require(
        game_encode(from, m, &(game_stamp){.player = PLAYER, .counter = counter - 1}, &bytes, &queue, NULL));
    span kept = {memcpy(arena_take(&memory, bytes.size, 1), bytes.data, bytes.size), bytes.size};
    buffer_free(&bytes);
    return kept;
}

// `series` is 0, or the message's place in a series that shares its number.
static void add_piece(const server *s, uint32_t number, uint32_t series, span payload, uint16_t index) {
    uint32_t id = (3u | (series ? SERIES : 0)) << 24 | (s ? s->id << 16 : 0);
    size_t start = (size_t)index * FRAGMENT_DATA, left = payload.size - start;
    fragment_write(&fragments,
                   &(fragment){.number = number,
                               .id = id | ((series ? series : number + 1) & 0xFFFF),
                               .count = (uint16_t)((payload.size + FRAGMENT_DATA - 1) / FRAGMENT_DATA),
                               .index = index,
                               .queue = s ? 9 : 3,
                               .data = {payload.data + start, left < FRAGMENT_DATA ? left : FRAGMENT_DATA}});
}

static void add_line(const server *s, uint32_t number, uint32_t series, const char *text) {
    add_piece(s, number, series, encoded(SIDE_SERVER, event_of(system_chat, .text = text), 1), 0);
}

static void say_line(server *s, uint32_t number, uint32_t series, const char *text) {
    add_line(s, number, series, text);
    send_packet(s, SIDE_SERVER);
}

static void say_popup(server *s, uint32_t number, uint32_t counter, const char *text) {
    add_piece(s, number, 0, encoded(SIDE_SERVER, event_of(popup, .text = text), counter), 0);
    send_packet(s, SIDE_SERVER);
}

static void talk(server *s, uint32_t number, const char *text) {
    add_piece(NULL, number, 0, encoded(SIDE_CLIENT, event_of(talk_sent, .text = text), number), 0);
    send_packet(s, SIDE_CLIENT);
}

// Ends the capture, and gives the first letter of each message's text: the client's follow a '>'.
static const char *letters(bool whole) {
    recorder_close(out);
    buffer_free(&fragments);
    capture *c = capture_open(path.text, NULL);
    const char *found = "";
    while (capture_advance(c))
        for (const observation *item = capture_next(c); item; item = capture_next(c)) {
            message m;
            require(item->kind == OBSERVED_MESSAGE && item->connection == 1);
            require(game_decode(item->from, item->message.payload, &m, &memory) && m.type != MESSAGE_UNKNOWN);
            const char *text = m.type == EVENT_talk_sent ? m.talk_sent->text
                               : m.type == EVENT_popup   ? m.popup->text
                                                         : m.system_chat->text;
            found = arena_format(&memory, "%s%s%c", found, item->from == SIDE_CLIENT ? ">" : "", *text);
        }
    assert_int_equal(capture_check_whole(c, NULL), whole);
    assert_int_equal(capture_summary_of(c).wrong_keys, 0);
    capture_close(c);
    return found;
}

static void numbers_may_repeat_and_jump_and_a_message_sent_again_comes_once(void **state) {
    (void)state;
    begin();
    say_line(&login, 70000, 0, "a");
    say_line(&login, 12, 1, "b");
    say_line(&login, 12, 2, "c");
    say_line(&login, 90000, 0, "d");
    say_line(&login, 70000, 0, "a");
    say_line(&login, 80000, 0, "e");
    assert_string_equal(letters(true), "abcde");
}

static void a_servers_flow_header_does_not_make_it_the_client(void **state) {
    (void)state;
    begin();
    send_option(SIDE_SERVER, login.port + 1, FLAG_FLOW, 6);
    say_line(&login, 70000, 0, "a");
    talk(&login, 500, "b");
    assert_string_equal(letters(true), "a>b");
}

static void fragments_are_joined_and_game_events_put_in_order(void **state) {
    (void)state;
    begin();
    span long_popup = encoded(SIDE_SERVER, event_of(popup, .text = arena_format(&memory, "b%1000s", "")), 2);
    say_popup(&login, 100, 1, "a");
    add_piece(&login, 105, 0, long_popup, 2);
    say_popup(&login, 110, 3, "c");
    for (uint16_t index = 0; index < 2; index++) {
        add_piece(&login, 105, 0, long_popup, index);
        send_packet(&login, SIDE_SERVER);
    }
    say_popup(&login, 130, 5, "d"); // the fourth went by way of another server
    now += 2;
    say_line(&login, 140, 0, "e");
    assert_string_equal(letters(true), "abcde");
}

static void play_across_servers(void) {
    say_line(&login, 100, 0, "a");
    talk(&login, 1, "b");
    hand_over(&login, &first_world);
    say_popup(&first_world, 5000, 1, "c");
    talk(&first_world, 2, "d");
    hand_over(&first_world, &second_world);
    say_line(&second_world, 300, 0, "e");
    talk(&first_world, 3, "f");
    say_line(&login, 101, 0, "g");
    say_line(&first_world, 5001, 0, "h");
    record(&first_world, SIDE_CLIENT, first_world.port, (datagram){.flags = FLAG_DISCONNECT});
    say_line(&second_world, 301, 0, "i");
}

static void servers_on_neighbouring_ports_are_kept_apart_in_one_connection(void **state) {
    (void)state;
    begin();
    play_across_servers();
    assert_string_equal(letters(true), "a>bc>de>fghi");
}

static void a_packet_that_the_server_withdraws_is_no_loss_but_a_missing_one_is(void **state) {
    (void)state;
    for (int withdrawn = 0; withdrawn <= 1; withdrawn++) {
        begin();
        say_line(&login, 100, 0, "a");
        uint32_t lost = next_packet(&login, SIDE_SERVER).sequence;
        say_line(&login, 200, 0, "b");
        datagram reject = {.sequence = lost + 1,
                           .flags = FLAG_REJECT_RETRANSMIT,
                           .rejects = {(const uint8_t *)&lost, sizeof lost}};
        if (withdrawn) record(&login, SIDE_SERVER, login.port + 1, reject);
        say_line(&login, 300, 0, "c");
        assert_string_equal(letters(withdrawn), "abc");
    }
}

typedef struct {
    size_t counts[MESSAGE_TYPES];
    uint32_t messages, contract, stage;
    bool failed;
} replayed;

static void count_event(void *user, const message *m) {
    replayed *r = user;
    r->counts[m->type]++;
    if (m->type == EVENT_contract_update) {
        r->contract = m->contract_update->id;
        r->stage = m->contract_update->stage;
    } else if (m->type == EVENT_replay_finished) {
        r->messages = m->replay_finished->messages;
        r->failed = *m->replay_finished->error;
    }
}

// The character must stay in the world throughout.
static replayed replay_in_world(file_path file) {
    replayed seen = {0};
    replay *r =
        replay_start(&(replay_capture_request){.path = file.text}, (publisher){&seen, count_event}, 1);
    while (replay_step(r, 1)) continue;
    replay_end(r, "", 1);
    assert_false(seen.failed);
    assert_int_equal(seen.counts[EVENT_player_created], 1);
    assert_int_equal(seen.counts[EVENT_connecting] + seen.counts[EVENT_disconnected], 0);
    assert_int_equal(seen.counts[EVENT_server_time] + seen.counts[EVENT_message_unreadable], 0);
    return seen;
}

static void a_replay_stays_in_the_world_across_handovers(void **state) {
    (void)state;
    begin();
    play_across_servers();
    letters(true);
    assert_int_equal(replay_in_world(path).messages, 9);
}

static void real_captures_are_read_whole(void **state) {
    (void)state;
    replayed academy = replay_in_world(reference_data("public/training-academy.pcap"));
    assert_int_equal(academy.messages, 7926);
    assert_true(academy.contract == 186 && academy.stage == 2);
    assert_int_equal(replay_in_world(reference_data("public/no-login.pcap")).counts[EVENT_contract_update],
                     3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_may_repeat_and_jump_and_a_message_sent_again_comes_once),
        cmocka_unit_test(a_servers_flow_header_does_not_make_it_the_client),
        cmocka_unit_test(fragments_are_joined_and_game_events_put_in_order),
        cmocka_unit_test(servers_on_neighbouring_ports_are_kept_apart_in_one_connection),
        cmocka_unit_test(a_packet_that_the_server_withdraws_is_no_loss_but_a_missing_one_is),
        cmocka_unit_test(a_replay_stays_in_the_world_across_handovers),
        cmocka_unit_test(real_captures_are_read_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
