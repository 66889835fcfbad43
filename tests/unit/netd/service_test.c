// The netd program, between the mock server on loopback and a reader that stands in for statesvc.
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/bus/feed.h"
#include "tests/support/support.h"
#include "tests/traffic/loopback.h"
#include "tests/traffic/recorder.h"

#define PASSWORD "swordfish"

static struct {
    pid_t netd;
    feed_reader *reader;
    bool confirms;
    uint64_t serial;
    size_t events[MESSAGE_TYPES], heard[MESSAGE_TYPES], bytes;
    failure reason; // of the last disconnected or request_failed

    loopback ace;
} t;

static void on_message(void *user, const message *m) {
    (void)user;
    t.heard[m->type]++;
}

static void on_item(void *user, uint64_t sequence, span item) {
    (void)user;
    (void)sequence;
    arena memory = {0};
    message m;
    require(message_unpack(&(reader){item.data, item.size}, &m, &memory, NULL));
    require(!memmem(item.data, item.size, PASSWORD, strlen(PASSWORD)));
    t.events[m.type]++;
    t.bytes += item.size;
    if (m.type == EVENT_disconnected) failure_set(&t.reason, "%s", m.disconnected->reason);
    if (m.type == EVENT_request_failed) failure_set(&t.reason, "%s", m.request_failed->reason);
    arena_free(&memory);
}

static void on_restart(void *user, uint64_t epoch, span snapshot) {
    (void)user;
    (void)epoch;
    (void)snapshot;
}

static void on_reply(void *user, span reply) {
    (void)user;
    (void)reply;
}

static void turn(seconds limit) {
    if (clock_now() > limit) fail_test("timed out; the last reason was: %s", t.reason.text);
    loopback_turn(&t.ace, feed_reader_fd(t.reader), limit);
    feed_reader_pump(t.reader);
    if (t.confirms) feed_reader_confirm(t.reader);
}

#define await(condition)                                                                                     \
    for (seconds limit_ = clock_now() + 60; !(condition);) turn(limit_)

static int start(void **state) {
    (void)state;
    file_path log = path_format("%s/netd.log", scratch_home().text), program = path_of_program("netd");
    require(posix_spawn(&t.netd, program.text, NULL, NULL, (char *[]){"netd", "--log", log.text, NULL},
                        environ) == 0);
    t.ace.server = (mock_server){.on_message = on_message, .password_check = 0.015};
    loopback_open(&t.ace);
    t.reader = feed_reader_open(&(feed_reader_desc){"netd", NULL, on_item, on_restart, on_reply}, NULL);
    t.confirms = true;
    await(feed_reader_connected(t.reader));
    return 0;
}

static int stop(void **state) {
    (void)state;
    int status;
    kill(t.netd, SIGTERM);
    waitpid(t.netd, &status, 0);
    feed_reader_close(t.reader);
    loopback_close(&t.ace);
    memset(&t, 0, sizeof t);
    return status != 0;
}

static void call_as(uint64_t epoch, uint64_t serial, const message *m) {
    buffer packed = {0};
    message_pack_with_secrets(&packed,
                              &(message){m->type, .sender = epoch, .serial = serial, .body = m->body});
    feed_reader_call(t.reader, buffer_span(&packed));
    buffer_free(&packed);
}

static void call(const message *m) {
    t.serial++;
    call_as(feed_reader_epoch(t.reader), t.serial, m);
}

static void log_in(void) {
    size_t before = t.heard[EVENT_dats_accepted_sent];
    call(request_of(connect, .address = path_format("localhost:%u", t.ace.port).text, .account = "tester",
                    .password = PASSWORD, .portal_iteration = MOCK_ITERATION, .language_iteration = 994,
                    .cell_iteration = 982));
    await(t.heard[EVENT_dats_accepted_sent] > before && t.events[EVENT_dats_accepted_sent] > before);
}

static void a_request_is_carried_out_once_and_only_by_its_own_netd(void **state) {
    (void)state;
    log_in();
    assert_string_equal(t.ace.server.password, PASSWORD);
    call(event_of(use_sent, .id = 7));
    call_as(feed_reader_epoch(t.reader), t.serial, event_of(use_sent, .id = 7));
    call_as(feed_reader_epoch(t.reader) + 1, t.serial + 5, event_of(use_sent, .id = 7));
    feed_reader_call(t.reader, (span){(const uint8_t *)"\xdd\xff\xff\xff\xff", 5});
    call(event_of(abandon_sent, .id = 301));
    await(t.heard[EVENT_abandon_sent] && t.events[EVENT_abandon_sent]);
    assert_int_equal(t.heard[EVENT_use_sent], 1);
    assert_int_equal(t.events[EVENT_use_sent], 1);
}

static void what_cannot_be_sent_is_reported(void **state) {
    (void)state;
    call(event_of(use_sent, .id = 7));
    await(t.events[EVENT_request_failed] == 1);
    assert_contains(t.reason.text, "not logged in");
    log_in();
    call(event_of(talk_sent, .text = "Zo\u00eb"));
    await(t.events[EVENT_request_failed] == 2);
    assert_contains(t.reason.text, "ASCII");
    assert_int_equal(t.events[EVENT_talk_sent], 0);
}

// A name with an empty label fails without a name server being asked.
static void every_connect_leads_to_one_connecting_and_one_disconnected(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"no..such", PASSWORD, "Unknown host no..such"},
        {"localhost:0", PASSWORD, "not a port"},
        {"localhost", "", "password is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        call(request_of(connect, .address = rows[i][0], .account = "tester", .password = rows[i][1]));
        await(t.events[EVENT_disconnected] > i);
        assert_contains(t.reason.text, rows[i][2]);
    }
    log_in();
    log_in();
    call(request_of(disconnect, 0));
    await(t.events[EVENT_disconnected] == COUNT_OF(rows) + 2);
    assert_string_equal(t.reason.text, "");
    assert_int_equal(t.events[EVENT_connecting], COUNT_OF(rows) + 2);
}

static int impostor;

static void transmit_as_impostor(void *user, span bytes) {
    (void)user;
    sendto(impostor, bytes.data, bytes.size, 0, (struct sockaddr *)&t.ace.client, sizeof t.ace.client);
}

// The impostors have the server's own keys, but another address or port.
static void datagrams_from_anywhere_else_change_nothing(void **state) {
    (void)state;
    log_in();
    const int impostors[] = {loopback_socket(INADDR_LOOPBACK + 1, t.ace.port + 1),
                             loopback_socket(INADDR_LOOPBACK, 0)};
    for (size_t i = 0; i < COUNT_OF(impostors); i++) {
        impostor = impostors[i];
        require(impostor >= 0);
        mock_server forger = {0};
        forger.channel = channel_new(&(channel_desc){.role = SIDE_SERVER,
                                                     .handshake = t.ace.server.handshake,
                                                     .user = NULL,
                                                     .transmit = transmit_as_impostor},
                                     0);
        for (int copy = 0; copy < 40; copy++) {
            mock_send(&forger, event_of(booted, .reason = " by an impostor"));
            mock_flush(&forger, 0);
        }
        mock_free(&forger);
        close(impostor);
    }
    mock_send(&t.ace.server, event_of(system_chat, .text = "genuine"));
    await(t.events[EVENT_system_chat] || t.events[EVENT_booted]);
    assert_int_equal(t.events[EVENT_booted], 0);
}

static void sigterm_logs_off_and_disconnects(void **state) {
    (void)state;
    log_in();
    call(event_of(enter_sent, .id = MOCK_FIRST_CHARACTER));
    await(t.heard[EVENT_enter_sent]);
    kill(t.netd, SIGTERM);
    await(channel_status_of(t.ace.server.channel) == CHANNEL_CLOSED);
    assert_int_equal(t.heard[EVENT_logoff_sent], 1);
}

static void a_replay_waits_for_its_reader_and_loses_nothing(void **state) {
    (void)state;
    file_path path = scratch_file("long.pcap", "");
    session_counts made = record_synthetic_session(path.text, 4 << 20, 2);
    t.confirms = false;
    call(request_of(replay_capture, .path = path.text));
    await(t.bytes > 1 << 20);
    for (size_t i = 1; i <= 100; i++) { // each takes netd once round its loop
        call(event_of(use_sent, .id = 7));
        await(t.events[EVENT_request_failed] == i);
    }
    assert_in_range(t.bytes, 1 << 20, 3 << 20);
    assert_int_equal(t.events[EVENT_replay_finished], 0);

    t.confirms = true;
    feed_reader_confirm(t.reader);
    await(t.events[EVENT_replay_finished]);
    size_t events = 0;
    for (size_t type = 0; type < MESSAGE_TYPES; type++) events += t.events[type];
    assert_int_equal(events - 100 - t.events[EVENT_server_time], 2 + made.messages + 1);
}

static void a_connection_whose_reader_is_too_far_behind_is_closed_with_that_reason(void **state) {
    (void)state;
    log_in();
    t.confirms = false;
    static char text[60000];
    for (size_t i = 0; i + 3 < sizeof text; i += 3) memcpy(text + i, "\u20ac", 4); // one byte grows to three
    for (size_t sent = 1; !t.events[EVENT_disconnected]; sent++) {
        mock_send(&t.ace.server, event_of(system_chat, .text = text));
        await(t.events[EVENT_system_chat] == sent || t.events[EVENT_disconnected]);
    }
    assert_contains(t.reason.text, "behind");
    assert_in_range(t.bytes, 31 << 20, 33 << 20);
}

#define service_test(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        service_test(a_request_is_carried_out_once_and_only_by_its_own_netd),
        service_test(what_cannot_be_sent_is_reported),
        service_test(every_connect_leads_to_one_connecting_and_one_disconnected),
        service_test(datagrams_from_anywhere_else_change_nothing),
        service_test(sigterm_logs_off_and_disconnects),
        service_test(a_replay_waits_for_its_reader_and_loses_nothing),
        service_test(a_connection_whose_reader_is_too_far_behind_is_closed_with_that_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
