// The relay with its real sockets and thread, between scripted games and a scripted server.
#include "netd/relay/relay.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/base/waker.h"
#include "event_log.h"
#include "netd/capture/replay.h"
#include "proto/ace/login_request.h"
#include "tests/support/support.h"
#include "tests/traffic/loopback.h"
#include "tests/traffic/relay_ends.h"

enum { GAME_LIMIT = 32 };

static struct {
    relay *relay;
    event_log log;
    relay_ends ends;
    game_end games[GAME_LIMIT];
    size_t game_count;
    buffer bytes;
    arena memory;
} t;

static void step(seconds limit) {
    if (clock_now() > limit) fail_test("timed out");
    waker_wait_for(relay_fd(t.relay), fmin(relay_deadline(t.relay), limit));
    relay_step(t.relay, clock_now());
    event_log_take(&t.log, true);
}

#define await(condition)                                                                                     \
    for (seconds limit_ = clock_now() + 60; !(condition);) step(limit_)

static size_t count_of(message_type type) { return event_log_count(&t.log, type); }

// Returns the answer, which comes after the events of all that has crossed.
static const message *ask_to_listen(const char *address, uint32_t port) {
    size_t failures = count_of(EVENT_relay_failed), answers = failures + count_of(EVENT_relay_listening);
    relay_listen(t.relay, &(listen_request){.address = address, .port = port}, clock_now());
    event_log_take(&t.log, true);
    await(count_of(EVENT_relay_failed) + count_of(EVENT_relay_listening) > answers);
    return event_log_last(&t.log, count_of(EVENT_relay_failed) > failures ? EVENT_relay_failed
                                                                          : EVENT_relay_listening);
}

static size_t open_sessions(void) {
    const message *answer = ask_to_listen(t.ends.server_address, t.ends.relay_port);
    if (answer->type == EVENT_relay_failed) fail_test("%s", answer->relay_failed->reason);
    return answer->relay_listening->sessions.count;
}

static void restart(void) {
    relay_close(t.relay);
    event_log_restart(&t.log);
    t.relay = relay_open(&t.log.bus, NULL);
}

static int start(void **state) {
    (void)state;
    scratch_home();
    event_log_open(&t.log);
    t.ends = ends_open();
    t.relay = relay_open(&t.log.bus, NULL);
    return 0;
}

static int stop(void **state) {
    (void)state;
    relay_close(t.relay);
    event_log_free(&t.log);
    ends_close(&t.ends);
    for (size_t i = 0; i < t.game_count; i++) close(t.games[i].socket);
    buffer_free(&t.bytes);
    arena_free(&t.memory);
    memset(&t, 0, sizeof t);
    return 0;
}

static game_end *new_game(void) {
    require(t.game_count < GAME_LIMIT);
    t.games[t.game_count] = ends_open_game();
    t.game_count++;
    return &t.games[t.game_count - 1];
}

static traffic_script recorded(const char *name) {
    return ends_read_script(recorded_capture(name).text, &t.memory);
}

static void play(game_end *game, traffic_script script, size_t from, size_t to) {
    for (size_t i = from; i < to && i < script.count; i++) ends_pass(&t.ends, game, &script.items[i]);
}

static void pass_bytes(game_end *game, side from, server_port port, span bytes) {
    ends_pass(&t.ends, game, &(scripted_datagram){.from = from, .port = port, .bytes = bytes});
}

// A datagram with one optional header that Arwic never writes.
static span with_option(uint32_t flag, size_t size) {
    static const uint8_t zeros[32];
    datagram_write(&t.bytes, &(datagram){.flags = FLAG_LOGIN_REQUEST, .login = {zeros, size}});
    uint32_t *words = (uint32_t *)t.bytes.data;
    words[2] += flag - words[1]; // the checksum is a sum of the header's words
    words[1] = flag;
    return buffer_span(&t.bytes);
}

// Captures.

static void replay_into(event_log *log, const char *path) {
    event_log_open(log);
    replay *r = replay_start(&(replay_capture_request){.path = path, .to_end = true}, log->bus.to, 0);
    while (replay_step(r, 0)) continue;
    replay_end(r, "", 0);
    event_log_take(log, true);
}

// What a game's sessions must give: replay's events, less its own two and the logins that failed. The
// server's clock is left out, since the test does not keep the capture's pace.
static void expect_from_replay(event_log *expected, const char *path) {
    event_log replayed;
    replay_into(&replayed, path);
    event_log_open(expected);
    bool is_game = true;
    EACH (const message, m, replayed.events) {
        if (m->type == EVENT_connecting) is_game = false;
        if (m->type == EVENT_character_list) is_game = true;
        if (m->type != EVENT_replay_started && m->type != EVENT_replay_finished &&
            m->type != EVENT_server_time)
            publisher_send(&expected->bus.to, m, m->origin, m->at);
        if (is_game)
            event_log_take(expected, true);
        else if (m->type == EVENT_disconnected)
            event_log_restart(expected);
    }
    event_log_free(&replayed);
}

// The relay's `connecting` names the test's server, and the account as the character list spells it.
static bool matches(const message *got, const message *wanted) {
    if (wanted->type != EVENT_connecting) return event_log_same_event(got, wanted);
    const char *account = wanted->connecting->account; // empty if the capture lacks the LoginRequest
    return got->type == EVENT_connecting && strcmp(got->connecting->address, t.ends.server_address) == 0 &&
           (!account[0] || strcasecmp(got->connecting->account, account) == 0);
}

// How many of the expected events the session gave, from `first` on; 0 if it gave any other.
static size_t session_matches(uint32_t session_id, const event_log *expected, size_t first) {
    size_t next = first;
    EACH (const message, m, t.log.events) {
        if (m->session != session_id || m->type == EVENT_observation_gap || m->type == EVENT_server_time)
            continue;
        if (next == expected->events.count) return m->type == EVENT_disconnected ? next - first : 0;
        if (!matches(m, &expected->events.items[next])) return 0;
        next++;
    }
    return next - first;
}

// Each session is found in one capture, and each capture is made up of sessions.
static void assert_sessions_are(capture_paths paths) {
    bool claimed[GAME_LIMIT + 1] = {0};
    size_t sessions = count_of(EVENT_disconnected), found = 0;
    require(sessions <= GAME_LIMIT);
    for (size_t i = 0; i < paths.count; i++) {
        event_log expected;
        expect_from_replay(&expected, paths.items[i]);
        size_t next = 0;
        for (uint32_t id = 1; id <= sessions && next < expected.events.count; id++) {
            size_t count = claimed[id] ? 0 : session_matches(id, &expected, next);
            claimed[id] |= count > 0;
            found += count > 0;
            next += count;
        }
        if (next != expected.events.count) fail_test("%s gave other events than its replay", paths.items[i]);
        event_log_free(&expected);
    }
    assert_int_equal(found, sessions);
}

// The games take turns, a datagram each. Every few turns netd restarts, with some events still unconfirmed.
static void play_at_once(capture_paths paths) {
    enum { RESTART_EVERY = 17, READ_EVERY = 5 };
    open_sessions();
    traffic_script scripts[GAME_LIMIT];
    size_t longest = 0;
    for (size_t i = 0; i < paths.count; i++) {
        new_game();
        scripts[i] = ends_read_script(paths.items[i], &t.memory);
        if (scripts[i].count > longest) longest = scripts[i].count;
    }
    for (size_t turn = 0; turn < longest; turn++) {
        for (size_t i = 0; i < paths.count; i++) play(&t.games[i], scripts[i], turn, turn + 1);
        if (turn % READ_EVERY == 0) open_sessions();
        if (turn % RESTART_EVERY == 0) restart();
    }
    relay_stop_listening(t.relay, clock_now());
    assert_int_equal(open_sessions(), 0);
    assert_true(t.log.repeats > 0);
    assert_sessions_are(paths);
}

static void our_captures_cross_at_once_and_give_the_events_of_their_replays(void **state) {
    (void)state;
    play_at_once(ends_own_captures(&t.memory));
    assert_int_equal(count_of(EVENT_observation_gap), 0);
}

static void so_do_the_longer_ones(void **state) {
    (void)state;
    play_at_once(ends_reference_captures("ace/play-captures", &t.memory));
    assert_int_equal(count_of(EVENT_observation_gap), 0);
}

static void so_do_those_of_other_clients(void **state) {
    (void)state;
    play_at_once(ends_reference_captures("public", &t.memory));
}

// Clients' habits.

static void anything_crosses(void **state) {
    (void)state;
    enum { KEEP_ALIVE = 0x400000, LARGEST = 65507 };
    open_sessions();
    game_end *game = new_game();
    traffic_script script = recorded("01_play");
    play(game, script, 0, 1); // retail repeats its LoginRequest
    play(game, script, 0, 40);
    pass_bytes(game, SIDE_CLIENT, PORT_SECOND, with_option(KEEP_ALIVE, 8));
    uint8_t *noise = arena_take(&t.memory, LARGEST, 1);
    rng random = {1};
    for (size_t i = 0; i < LARGEST; i++) noise[i] = (uint8_t)rng_next(&random);
    static const size_t sizes[] = {0, 1, DATAGRAM_HEADER, 484, LARGEST};
    for (size_t i = 0; i < 4 * COUNT_OF(sizes); i++)
        pass_bytes(game, (side)(i & 1), (server_port)(i >> 1 & 1), (span){noise, sizes[i / 4]});
    play(game, script, 40, SIZE_MAX);
    assert_int_equal(open_sessions(), 0);
    assert_sessions_are((capture_paths){(const char *[]){recorded_capture("01_play").text}, 1});
}

static void a_server_may_write_from_its_first_port_alone(void **state) {
    (void)state;
    open_sessions();
    game_end *game = new_game();
    traffic_script script = recorded("01_play");
    EACH (const scripted_datagram, d, script)
        pass_bytes(game, d->from, d->from == SIDE_SERVER ? PORT_LOGIN : d->port, d->bytes);
    open_sessions();
    assert_sessions_are((capture_paths){(const char *[]){recorded_capture("01_play").text}, 1});
}

static void a_second_login_from_one_port_is_a_new_session(void **state) {
    (void)state;
    open_sessions();
    game_end *game = new_game();
    play(game, recorded("01_play"), 0, 40);
    play(game, recorded("02_contract_table"), 0, 40);
    assert_int_equal(open_sessions(), 1);
    assert_int_equal(event_log_last(&t.log, EVENT_disconnected)->session, 1);
    assert_int_equal(event_log_last(&t.log, EVENT_connecting)->session, 2);
}

static size_t open_descriptors(void) {
    size_t count = 0;
    DIR *folder = opendir("/proc/self/fd");
    require(folder);
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

static void probes_show_nothing_and_cost_a_game_nothing(void **state) {
    (void)state;
    enum { PROBES = 3 * ROUTE_LIMIT };
    open_sessions();
    game_end *game = new_game();
    traffic_script script = recorded("01_play"), refused = recorded("03a_wrong_password");
    play(game, script, 0, 40);
    size_t before = open_descriptors();
    for (size_t i = 0; i < PROBES; i++) {
        game_end probe = ends_open_game();
        play(&probe, refused, 0, i % 2 ? 2 : SIZE_MAX);
        close(probe.socket);
    }
    assert_in_range(open_descriptors() - before, 1, 128);
    play(game, script, 40, SIZE_MAX);
    assert_int_equal(open_sessions(), 0);
    assert_sessions_are((capture_paths){(const char *[]){recorded_capture("01_play").text}, 1});
}

static void a_referral_crosses_and_is_reported_once(void **state) {
    (void)state;
    open_sessions();
    game_end *game = new_game();
    play(game, recorded("01_play"), 0, 40);
    for (int i = 0; i < 2; i++) pass_bytes(game, SIDE_SERVER, PORT_SECOND, with_option(FLAG_REFERRAL, 32));
    assert_int_equal(open_sessions(), 1);
    assert_int_equal(count_of(EVENT_relay_notice), 1);
    assert_contains(event_log_last(&t.log, EVENT_relay_notice)->relay_notice->text, "another address");
}

// Passwords.

static bool store_holds(const char *text) {
    file_path folder;
    require(instance_folder(&folder, NULL));
    require(
        file_read(path_format("%s/relay.memory", folder.text).text, 2 * sizeof(relay_store), &t.bytes, NULL));
    return memmem(t.bytes.data, t.bytes.size, text, strlen(text));
}

// The pieces go last first.
static void pass_message(game_end *game, uint32_t number, const message *m) {
    buffer payload = {0}, piece = {0};
    game_queue queue;
    require(game_encode(SIDE_CLIENT, m, &(game_stamp){0}, &payload, &queue, NULL));
    fragment f = {.number = number, .queue = queue, .count = (uint16_t)(payload.size / FRAGMENT_DATA + 1)};
    for (size_t left = f.count; left > 0; left--) {
        f.index = (uint16_t)(left - 1);
        size_t start = f.index * (size_t)FRAGMENT_DATA;
        f.data = (span){payload.data + start, left == f.count ? payload.size - start : FRAGMENT_DATA};
        piece.size = 0;
        fragment_write(&piece, &f);
        datagram_write(&t.bytes, &(datagram){.sequence = FIRST_SEQUENCE + number,
                                             .flags = FLAG_ENCRYPTED_CHECKSUM | FLAG_BLOB_FRAGMENTS,
                                             .fragments = buffer_span(&piece)});
        pass_bytes(game, SIDE_CLIENT, PORT_LOGIN, buffer_span(&t.bytes));
    }
    buffer_free(&payload);
    buffer_free(&piece);
}

static void no_password_is_stored(void **state) {
    (void)state;
    open_sessions();
    game_end *game = new_game();
    buffer login = {0};
    login_request_write(&login, &(login_request){.version = CLIENT_VERSION,
                                                 .account = "ann:hunter2",
                                                 .password = {(const uint8_t *)"hunter2", 7}});
    datagram_write(&t.bytes, &(datagram){.flags = FLAG_LOGIN_REQUEST, .login = buffer_span(&login)});
    buffer_free(&login);
    pass_bytes(game, SIDE_CLIENT, PORT_LOGIN, buffer_span(&t.bytes));
    t.bytes.data[8]++; // a wrong checksum
    pass_bytes(game, SIDE_CLIENT, PORT_LOGIN, buffer_span(&t.bytes));
    pass_message(game, 1, event_of(talk_sent, .text = "@passwd hunter2 hunter2"));
    pass_message(game, 2, event_of(talk_sent, .text = arena_format(&t.memory, "@passwd x%600s", "hunter2")));
    pass_message(game, 3, event_of(enter_sent, .account = "ann:hunter2"));
    pass_message(game, 4, event_of(talk_sent, .text = "Good morning"));
    assert_true(store_holds("Good morning"));
    assert_false(store_holds("hunter2"));
}

// Starting and stopping.

static void expect_failure(const char *address, uint32_t port, const char *cause) {
    const message *answer = ask_to_listen(address, port);
    require(answer->type == EVENT_relay_failed);
    assert_contains(answer->relay_failed->reason, cause);
    assert_null(strchr(answer->relay_failed->reason, '\n'));
}

static void each_failure_to_start_is_one_line(void **state) {
    (void)state;
    uint16_t port = t.ends.relay_port;
    int squatter = loopback_socket(INADDR_LOOPBACK, port + 1);
    expect_failure(t.ends.server_address, port, arena_format(&t.memory, "port %u is in use", port + 1));
    close(squatter);
    for (int offset = -1; offset <= 1; offset++)
        expect_failure(arena_format(&t.memory, "localhost:%d", port + offset), port,
                       "points back at the relay");
    expect_failure("no..host", port, "Unknown host");
    expect_failure("host:port", port, "is not a port");
    expect_failure(t.ends.server_address, UINT16_MAX, "cannot use port");
    assert_int_equal(open_sessions(), 0);

    game_end *game = new_game();
    traffic_script script = recorded("01_play");
    play(game, script, 0, 40);
    assert_int_equal(open_sessions(), 1);
    expect_failure("127.0.0.1:1", port, "A game is connected");
    play(game, script, 40, 50);
}

static void stopping_ends_the_sessions_and_frees_the_ports_for_good(void **state) {
    (void)state;
    open_sessions();
    play(new_game(), recorded("01_play"), 0, 40);
    relay_stop_listening(t.relay, clock_now());
    await(count_of(EVENT_disconnected) == 1);
    restart();
    int socket = loopback_socket(INADDR_LOOPBACK, t.ends.relay_port);
    require(socket >= 0);
    close(socket);
    open_sessions();
    play(new_game(), recorded("01_play"), 0, 40);
    await(count_of(EVENT_connecting) == 2);
    assert_int_equal(event_log_last(&t.log, EVENT_connecting)->session, 2);
}

static void with_no_room_for_its_file_it_relays_and_says_what_is_at_risk(void **state) {
    (void)state;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 4 << 20, .rlim_max = usual.rlim_max});
    open_sessions();
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_contains(event_log_last(&t.log, EVENT_relay_notice)->relay_notice->text, "if netd restarts");
    play(new_game(), recorded("01_play"), 0, 40);
    assert_int_equal(open_sessions(), 1);
}

#define relay_test(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        relay_test(our_captures_cross_at_once_and_give_the_events_of_their_replays),
        relay_test(so_do_the_longer_ones),
        relay_test(so_do_those_of_other_clients),
        relay_test(anything_crosses),
        relay_test(a_server_may_write_from_its_first_port_alone),
        relay_test(a_second_login_from_one_port_is_a_new_session),
        relay_test(probes_show_nothing_and_cost_a_game_nothing),
        relay_test(a_referral_crosses_and_is_reported_once),
        relay_test(no_password_is_stored),
        relay_test(each_failure_to_start_is_one_line),
        relay_test(stopping_ends_the_sessions_and_frees_the_ports_for_good),
        relay_test(with_no_room_for_its_file_it_relays_and_says_what_is_at_risk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
