// Captures, played through a running instance's relay from both ends, give the state that `replay` gives.
#include <unistd.h>

#include "netd/capture/capture.h"
#include "tests/e2e/compare.h"
#include "tests/e2e/harness.h"
#include "tests/traffic/relay_ends.h"

enum { GAME_LIMIT = 32 };

// A capture, up to the record that would end its session.
typedef struct {
    traffic_script script;
    json_t *replayed; // the state
    size_t events;
    game_end end;
    uint32_t session;
    size_t passed; // datagrams
} game;

static struct {
    bus_client *bus;
    size_t events[GAME_LIMIT + 1]; // that came from traffic, by session
    arena memory;
} t;

static void count_event(void *user, const message *m) {
    (void)user;
    bool own_kind = m->type == EVENT_replay_started || m->type == EVENT_replay_finished ||
                    m->type == EVENT_tick || m->type == EVENT_observation_gap;
    if (m->type == EVENT_server_time) return; // how often it comes depends on the pace
    bool from_traffic = m->session || m->origin == ORIGIN_REPLAYED;
    if (message_kind_of(m->type) == MESSAGE_EVENT && from_traffic && !own_kind) t.events[m->session]++;
}

static const app_state *catch_up(void) {
    require(bus_inject(t.bus, NULL, 0, clock_now() + WAIT_TIMEOUT, NULL));
    return bus_session_state(t.bus, 0);
}

// How many records precede the Disconnect or the fatal message; 0 for a login that failed. A last create that
// has no answer is left out, as only a replay shows the creation screen.
static size_t records_in_play(const char *path, size_t all) {
    capture *c = capture_open(path, NULL);
    require(c);
    size_t count = all, before_create = 0;
    bool failed_login = false;
    while (count == all && capture_advance(c))
        for (const observation *item = capture_next(c); item && count == all; item = capture_next(c)) {
            message m = {0};
            if (item->kind == OBSERVED_MESSAGE) game_decode(item->from, item->message.payload, &m, &t.memory);
            if (item->kind == OBSERVED_CONNECT) failed_login = true;
            if (m.type == EVENT_character_list) failed_login = false;
            if (m.type == EVENT_create_sent) before_create = item->message.deliverable.record - 1;
            if (m.type == EVENT_character_answer) before_create = 0;
            if (item->kind == OBSERVED_DISCONNECT || game_is_fatal(&m))
                count = item->message.deliverable.record - 1;
        }
    capture_close(c);
    if (before_create) count = before_create;
    return failed_login ? 0 : count;
}

// The copy has all its records at one time, as the relay will get them.
static void replay_first(game *g, const char *path, size_t records) {
    captured_list list = captured_slice(captured_read(path, &t.memory), 0, records);
    EACH (captured, one, list) one->time = 0;
    t.events[0] = 0;
    arwic("replay", captured_joined(list).text, "--to-end");
    g->replayed = arwic_json("state");
    catch_up();
    g->events = t.events[0];
}

static void pass_next(const relay_ends *ends, game *g, size_t count) {
    for (size_t i = 0; i < count && g->passed < g->script.count; i++) {
        ends_pass(ends, &g->end, &g->script.items[g->passed]);
        g->passed++;
    }
}

static bool begins_with_login(const game *g) {
    datagram first;
    return datagram_read(g->script.items[0].bytes, &first) &&
           first.flags & (FLAG_LOGIN_REQUEST | FLAG_CONNECT_REQUEST);
}

static void assert_state_as_replayed(const game *g) {
    eventually(catch_up() && t.events[g->session] >= g->events);
    assert_int_equal(t.events[g->session], g->events);
    send_command(command_of(select_session, .id = g->session));
    await_state(s->quests->query == QUERY_IDLE); // a list of flags ends with a pause, or with its replay
    assert_same_state(g->replayed, arwic_json("state"),
                      WORDS("relay", "dialog.number", "question.number", "creation", "history",
                            "quests.server_time", "playback", "learning", "connection.live",
                            "connection.relayed", "connection.session", "connection.generation",
                            "connection.server", "connection.address", "connection.coverage"));
}

static void play_all_at_once(capture_paths paths) {
    require(paths.count <= GAME_LIMIT);
    play_offline();
    t.bus = bus_open(&(bus_client_desc){.on_message = count_event, .lossless = true}, NULL);
    require(t.bus && bus_sync(t.bus, clock_now() + WAIT_TIMEOUT, NULL));
    game games[GAME_LIMIT];
    size_t longest = 0;
    for (size_t i = 0; i < paths.count; i++) {
        game *g = &games[i];
        *g = (game){.script = ends_read_script(paths.items[i], &t.memory), .end = ends_open_game()};
        size_t records = records_in_play(paths.items[i], g->script.count);
        if (records) replay_first(g, paths.items[i], records);
        if (records) g->script.count = records;
        if (g->script.count > longest) longest = g->script.count;
    }

    relay_ends ends = ends_open();
    send_command(command_of(start_relay, .address = ends.server_address, .port = ends.relay_port,
                            .dat_dir = path_of_sample_data().text));
    await_state(s->relay->status == RELAY_LISTENING);
    // They log in one after another, so that it is known which session is whose, and then take turns. One
    // that is joined in the middle has no login to pause after.
    enum { LOGIN_RECORDS = 30 };
    uint32_t sessions = 0;
    for (game *g = games; g < games + paths.count; g++) {
        pass_next(&ends, g, begins_with_login(g) ? LOGIN_RECORDS : g->script.count);
        if (!g->replayed) continue;
        sessions++;
        g->session = sessions;
        await_state(s->relay->clients.count == sessions);
    }
    for (size_t i = 0; i < longest; i++)
        for (game *g = games; g < games + paths.count; g++) pass_next(&ends, g, 1);

    for (game *g = games; g < games + paths.count; g++) {
        print_message("%s\n", paths.items[g - games]);
        if (g->replayed) assert_state_as_replayed(g);
        close(g->end.socket);
    }
    assert_int_equal(catch_up()->relay->clients.count, sessions);
    ends_close(&ends);
}

static void our_captures(void **state) {
    (void)state;
    play_all_at_once(ends_own_captures(&t.memory));
}

static void the_longer_captures(void **state) {
    (void)state;
    play_all_at_once(ends_reference_captures("ace/play-captures", &t.memory));
}

static void captures_of_other_clients(void **state) {
    (void)state;
    play_all_at_once(ends_reference_captures("public", &t.memory));
}

static size_t count_at(json_t *root, const char *path) { return json_array_size(json_at(root, path)); }

// With no game data, and no waiting between the last datagram and the command.
static void commands_show_what_has_just_crossed(void **state) {
    (void)state;
    relay_ends ends = ends_open();
    arwic("companion", "--server", ends.server_address, "--listen", textf("%u", ends.relay_port),
          "--headless", "--detach");
    game g = {.script = ends_read_script(test_data("ace/01_play.pcap").text, &t.memory),
              .end = ends_open_game()};
    enum { UNTIL_QUEST_DONE = 91 };
    pass_next(&ends, &g, UNTIL_QUEST_DONE);
    json_t *contracts = arwic_json("contracts", "--json");
    assert_int_equal(number_at(contracts, "0.id"), 301);
    assert_int_equal(number_at(contracts, "0.stage"), 3);
    pass_next(&ends, &g, g.script.count);
    assert_int_equal(count_at(arwic_json("status", "--json"), "clients"), 0);
    close(g.end.socket);

    g = (game){.script = ends_read_script(test_data("ace/03d_boot_in_world.pcap").text, &t.memory),
               .end = ends_open_game()};
    enum { UNTIL_IN_WORLD = 20 };
    pass_next(&ends, &g, UNTIL_IN_WORLD);
    arwic_fails(1, "a game is connected", "stop");
    pass_next(&ends, &g, g.script.count);
    assert_contains(text_at(arwic_json("status", "--json"), "error"), "testing the boot message");
    arwic("stop");
    close(g.end.socket);
    ends_close(&ends);
}

static int tear_down(void **state) {
    arwic_try("stop", "--force");
    if (t.bus) bus_close(t.bus);
    arena_free(&t.memory);
    memset(&t, 0, sizeof t);
    return e2e_teardown(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(commands_show_what_has_just_crossed, e2e_setup, tear_down),
        cmocka_unit_test_setup_teardown(our_captures, e2e_setup, tear_down),
        cmocka_unit_test_setup_teardown(the_longer_captures, e2e_setup, tear_down),
        cmocka_unit_test_setup_teardown(captures_of_other_clients, e2e_setup, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
