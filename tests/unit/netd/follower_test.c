// The relay's observation with no sockets: a simulated game's datagrams go straight into the ring.
#include "netd/relay/follower.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "event_log.h"
#include "tests/support/support.h"
#include "tests/traffic/simulator.h"

enum { GAMES = 3 };

static struct {
    store_mapping mapping;
    follower *follower;
    event_log log;
    simulator games[GAMES];
    bool hidden; // datagrams reach their receivers without entering the ring
    double loss_before_relay;
    arena memory;
} t;

static void put(const ring_record *header, span bytes) { ring_put(&t.mapping.store->ring, header, bytes); }

static bool note(simulator *game, const sent_datagram *sent) {
    uint16_t slot = (uint16_t)(game - t.games);
    bool login = sent->d.flags & FLAG_LOGIN_REQUEST;
    if (t.hidden) return false;
    if (rng_unit(&game->random) < t.loss_before_relay) return true;
    put(&(ring_record){.at = game->now,
                       .route = slot + 1u,
                       .slot = slot,
                       .key = sent->d.key,
                       .kind = login ? RING_LOGIN : RING_DATAGRAM,
                       .from = (uint8_t)sent->from},
        login ? (span){0} : sent->bytes);
    return false;
}

static void tick(unsigned count) {
    for (unsigned i = 0; i < count; i++) put(&(ring_record){.kind = RING_TICK}, (span){0});
}

static void follow(void) {
    uint64_t before;
    do {
        before = follower_position(t.follower);
        event_log_take(&t.log, true);
        follower_step(t.follower);
    } while (follower_position(t.follower) != before);
}

static void restart(void) {
    follower_free(t.follower);
    event_log_restart(&t.log);
    t.follower = follower_new(t.mapping.store, &t.log.bus);
}

static size_t count_of(message_type type) { return event_log_count(&t.log, type); }

static size_t open_sessions(void) {
    return follower_list_sessions(t.follower, (relayed_session[ROUTE_LIMIT]){0});
}

static void log_in(simulator *game) {
    if (game->client) simulator_free(game);
    *game = (simulator){.seed = game->seed + 1, .drops = note};
    require(simulator_log_in(game));
    game->server.stamp.player = MOCK_FIRST_CHARACTER;
}

static int start(void **state) {
    (void)state;
    scratch_home();
    require(store_create(&t.mapping, NULL));
    event_log_open(&t.log);
    t.follower = follower_new(t.mapping.store, &t.log.bus);
    log_in(&t.games[0]);
    follow();
    return 0;
}

static int stop(void **state) {
    (void)state;
    follower_free(t.follower);
    store_close(&t.mapping);
    event_log_free(&t.log);
    for (size_t i = 0; i < GAMES; i++)
        if (t.games[i].client) simulator_free(&t.games[i]);
    arena_free(&t.memory);
    memset(&t, 0, sizeof t);
    return 0;
}

static void server_sends(simulator *game, const message *m) {
    mock_send(&game->server, m);
    simulator_run(game, 0.05);
}

static void announce(simulator *game, const char *text) {
    server_sends(game, event_of(system_chat, .text = text));
}

// Line `number` takes up about `length` bytes.
static void announce_line(size_t number, int length) {
    arena_reset(&t.memory);
    announce(&t.games[0], arena_format(&t.memory, "%-*zu", length, number));
}

static void assert_lines_in_order(size_t count) {
    size_t next = 0;
    EACH (const message, m, t.log.events) {
        if (m->type != EVENT_system_chat) continue;
        assert_int_equal(strtoul(m->system_chat->text, NULL, 10), next);
        next++;
    }
    assert_int_equal(next, count);
}

static void restarts_amid_loss_and_long_messages_lose_and_repeat_nothing(void **state) {
    (void)state;
    enum { LINES = 1500 };
    simulator *game = &t.games[0];
    t.loss_before_relay = 0.2;
    game->loss = 0.2;
    game->delaying = 0.15;
    game->duplication = 0.05;
    rng random = {7};
    for (size_t i = 0; i < LINES; i++) {
        announce_line(i, (int)rng_below(&random, 1500));
        if (i % 10 == 0) tick(1);
        t.log.frozen = rng_below(&random, 4) == 0;
        follow();
        if (rng_below(&random, 8) == 0) restart();
    }
    require(simulator_run_until(game, game->published[EVENT_system_chat] == LINES, 60));
    t.log.frozen = false;
    follow();
    assert_lines_in_order(LINES);
    assert_int_equal(count_of(EVENT_observation_gap), 0);
    assert_true(t.log.repeats > 0 && t.mapping.store->ring.tail > t.mapping.store->ring.head / 2);
}

enum { LONG_LINE = 40000 };

// Announces about this many bytes while statesvc is frozen, and returns the number of lines.
static size_t announce_while_frozen(size_t bytes) {
    t.log.frozen = true;
    for (size_t i = 0; i < bytes / LONG_LINE; i++) {
        announce_line(i, LONG_LINE);
        follow();
    }
    t.log.frozen = false;
    return bytes / LONG_LINE;
}

static void a_freeze_that_fits_the_ring_loses_nothing_though_netd_dies(void **state) {
    (void)state;
    size_t lines = announce_while_frozen(5 << 20);
    restart();
    tick(1);
    follow();
    assert_lines_in_order(lines);
    assert_int_equal(count_of(EVENT_observation_gap), 0);
}

static void a_longer_freeze_loses_nothing_while_netd_lives(void **state) {
    (void)state;
    size_t lines = announce_while_frozen(15 << 20);
    follow();
    restart();
    tick(1);
    follow();
    assert_lines_in_order(lines);
    assert_int_equal(count_of(EVENT_observation_gap), 0);
}

static void assert_a_gap_and_then_tracking(void) {
    follow();
    server_sends(&t.games[0], event_of(use_done, 0));
    server_sends(&t.games[0], event_of(use_done, .code = 7));
    tick(3);
    follow();
    assert_true(count_of(EVENT_observation_gap) > 0);
    assert_int_equal(event_log_last(&t.log, EVENT_use_done)->use_done->code, 7);
    const message *player = event_log_last(&t.log, EVENT_player_created);
    assert_int_equal(player->player_created->id, MOCK_FIRST_CHARACTER);
    assert_true(player > event_log_last(&t.log, EVENT_observation_gap));
    assert_int_equal(count_of(EVENT_disconnected), 0);
}

static void if_netd_dies_in_a_longer_freeze_there_is_a_gap(void **state) {
    (void)state;
    announce_while_frozen(8 << 20);
    restart();
    assert_a_gap_and_then_tracking();
}

static void an_endless_freeze_takes_bounded_memory_and_leaves_a_gap(void **state) {
    (void)state;
    announce_while_frozen(28 << 20);
    assert_in_range(t.log.bus.published, 16 << 20, 17 << 20);
    assert_a_gap_and_then_tracking();
}

static void a_packet_that_went_by_unseen_is_not_waited_for(void **state) {
    (void)state;
    t.hidden = true;
    announce(&t.games[0], "Unseen.");
    t.hidden = false;
    simulator_run(&t.games[0], 3);
    tick(3);
    assert_a_gap_and_then_tracking();
}

static void a_minute_of_silence_from_either_side_ends_the_session(void **state) {
    (void)state;
    tick(60);
    follow();
    assert_int_equal(open_sessions(), 1);
    tick(1);
    announce(&t.games[0], "Too late.");
    follow();
    assert_contains(event_log_last(&t.log, EVENT_disconnected)->disconnected->reason, "for a minute");
    assert_int_equal(open_sessions() + count_of(EVENT_system_chat), 0);
}

static void a_patch_is_passed_over_and_reported_at_its_end(void **state) {
    (void)state;
    enum { DDD_DATA = 0xF7E2, FILE_SIZE = 100 << 10 };
    simulator *game = &t.games[0];
    assert_int_equal(count_of(EVENT_dats_accepted), 1);
    assert_int_equal(count_of(EVENT_dats_patched), 0);
    // Arwic's own client would leave, so from here on it hears nothing.
    game->loss = 1;
    server_sends(game, event_of(patch_offered, 0));
    uint32_t *file = arena_take(&t.memory, FILE_SIZE, 1);
    file[0] = DDD_DATA;
    for (int i = 0; i < 3; i++)
        channel_send(game->server.channel, QUEUE_DATABASE, (span){(uint8_t *)file, FILE_SIZE});
    server_sends(game, event_of(dats_accepted, 0));
    follow();
    assert_int_equal(t.log.events.items[t.log.events.count - 1].type, EVENT_dats_patched);
    assert_int_equal(count_of(EVENT_observation_gap) + count_of(EVENT_disconnected), 0);
}

// Crashes.

static void die_of_poison(void *user, const message *event) {
    (void)user;
    if (event->type == EVENT_system_chat && strcmp(event->system_chat->text, "Poison.") == 0) raise(SIGKILL);
}

// Starts one netd after another on the store, until one reads it to the end. Returns how many died.
static unsigned deaths_before_one_survives(void) {
    for (unsigned deaths = 0;; deaths++) {
        require(deaths < 10);
        pid_t pid = fork();
        if (pid == 0) {
            follower_step(follower_new(t.mapping.store, &(relay_bus){.to.publish = die_of_poison}));
            _exit(0);
        }
        int status;
        require(waitpid(pid, &status, 0) == pid);
        if (status == 0) return deaths;
    }
}

static void a_game_whose_traffic_crashes_netd_is_abandoned_until_it_logs_in_again(void **state) {
    (void)state;
    log_in(&t.games[1]);
    for (int i = 0; i < 3; i++) announce(&t.games[0], "Poison.");
    announce(&t.games[1], "Harmless.");
    assert_int_equal(deaths_before_one_survives(), 2);
    restart();
    follow();
    assert_int_equal(open_sessions(), 2);
    assert_int_equal(event_log_last(&t.log, EVENT_observation_gap)->session, 1);
    assert_contains(event_log_last(&t.log, EVENT_relay_notice)->relay_notice->text, "stays connected");
    assert_int_equal(count_of(EVENT_system_chat), 1);

    log_in(&t.games[0]);
    announce(&t.games[0], "Harmless.");
    follow();
    assert_int_equal(event_log_last(&t.log, EVENT_system_chat)->session, 3);
}

static void a_second_such_game_has_all_abandoned(void **state) {
    (void)state;
    for (size_t i = 1; i < GAMES; i++) log_in(&t.games[i]);
    for (size_t i = 0; i < GAMES; i++) announce(&t.games[i], "Poison.");
    assert_int_equal(deaths_before_one_survives(), 4);
    restart();
    follow();
    assert_int_equal(open_sessions(), GAMES);
    assert_int_equal(count_of(EVENT_relay_notice), GAMES);
}

#define follower_test(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        follower_test(restarts_amid_loss_and_long_messages_lose_and_repeat_nothing),
        follower_test(a_freeze_that_fits_the_ring_loses_nothing_though_netd_dies),
        follower_test(a_longer_freeze_loses_nothing_while_netd_lives),
        follower_test(if_netd_dies_in_a_longer_freeze_there_is_a_gap),
        follower_test(an_endless_freeze_takes_bounded_memory_and_leaves_a_gap),
        follower_test(a_packet_that_went_by_unseen_is_not_waited_for),
        follower_test(a_minute_of_silence_from_either_side_ends_the_session),
        follower_test(a_patch_is_passed_over_and_reported_at_its_end),
        follower_test(a_game_whose_traffic_crashes_netd_is_abandoned_until_it_logs_in_again),
        follower_test(a_second_such_game_has_all_abandoned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
