// A second Arwic plays a quest through the relay, with a fifth of the datagrams lost on each side of it,
// while the watching instance's processes are killed and frozen. With --slow, each is killed 50 times and
// statesvc is frozen for a minute.
#include <poll.h>
#include <signal.h>
#include <stdlib.h>

#include "common/bus/feed.h"
#include "common/store/ledger.h"
#include "tests/e2e/window.h"
#include "tests/traffic/loopback.h"
#include "tests/traffic/lossy_link.h"

enum { LONGEST_DELAY_MS = 40, LOGIN_TRIES = 5 };
static const char WATCHED_SERVER[] = "watched";

static struct {
    unsigned rounds;
    seconds freeze;
} ordeal = {.rounds = 6, .freeze = 2};

static struct {
    lossy_link *link;
    bus_client *game; // the second Arwic
    rng random;
    bool frozen;
    pid_t statesvc;
    unsigned rounds; // in each of which all three processes were killed
} t;

// Waits until an expression over the game's state `s` holds.
#define await_game(condition)                                                                                \
    do {                                                                                                     \
        seconds deadline_ = clock_now() + WAIT_TIMEOUT;                                                      \
        for (const app_state *s = bus_state(t.game); !(condition); s = bus_state(t.game))                    \
            if (!bus_wait(t.game, deadline_)) fail_test("%s; %s", #condition, s->connection->error);         \
    } while (0)

// `arwic status` needs statesvc, which may be frozen.
static void kill_publisher(const char *name) {
    int pid;
    eventually(feed_is_up(name, &pid));
    poll(NULL, 0, (int)rng_below(&t.random, LONGEST_DELAY_MS));
    send_signal(pid, SIGKILL);
    await_exit(pid);
}

// The kills fall while the command's traffic is under way.
static void act(const message *command) {
    bus_reply reply;
    if (!bus_call(t.game, command, clock_now() + WAIT_TIMEOUT, &reply)) fail_test("%s", reply.reason);
    kill_publisher("netd");
    if (t.frozen) return;
    kill_publisher("statesvc");
    end_program("uiproc", SIGKILL);
    t.rounds++;
}

static void use(const char *name) {
    const app_state *s = bus_state(t.game);
    for (size_t i = 0; i < s->objects.count; i++) {
        if (strcmp(s->objects.rows[i]->name, name) != 0) continue;
        act(command_of(use, .id = s->objects.rows[i]->id));
        return;
    }
    fail_test("there is no %s", name);
}

static size_t lines_with(const app_state *s, const char *text) {
    size_t count = 0;
    for (size_t i = 0; i < s->chat.count; i++) count += strstr(s->chat.rows[i]->text, text) != NULL;
    return count;
}

static void say(const char *line) {
    act(command_of(say, .text = line));
    await_game(lines_with(s, line));
}

static uint16_t start_watching(const char *realm) {
    open_display();
    arwic("play", "--offline", "--detach");
    uint16_t port = loopback_free_pair();
    send_command(command_of(start_relay, .server = WATCHED_SERVER, .address = realm, .port = port,
                            .dat_dir = path_of_sample_data().text));
    await_state(s->relay->status == RELAY_LISTENING);
    return port;
}

// With so much loss, a handshake now and then fails for good.
static void log_in(const char *address) {
    setenv("ARWIC_INSTANCE", "game", 1);
    play_offline();
    setenv("ARWIC_PASSWORD", "secret", 1);
    int status = 1;
    for (int i = 0; i < LOGIN_TRIES && status; i++)
        status = arwic_try("login", "--server", address, "--account", "ann", "--dat-dir",
                           path_of_sample_data().text, "--timeout=60")
                     .status;
    unsetenv("ARWIC_PASSWORD");
    assert_int_equal(status, 0);
    t.game = bus_open(NULL, NULL);
    require(t.game && bus_sync(t.game, clock_now() + WAIT_TIMEOUT, NULL));
    unsetenv("ARWIC_INSTANCE");
}

static void create_character(void) {
    const message *steps[] = {command_of(begin_creation, 0), command_of(set_heritage, .heritage = 1),
                              command_of(set_profession, .profession = 1),
                              command_of(set_name, .name = "Wren")};
    for (size_t i = 0; i < COUNT_OF(steps); i++) bus_send(t.game, steps[i]);
    act(command_of(finish, 0));
    await_game(s->player->settled && s->dialog->kind == DIALOG_POPUP);
    bus_send(t.game, command_of(close_dialog, 0));
}

static void draw_water(uint32_t stage) {
    use("Village Well");
    await_game(s->contracts.rows[0]->stage == stage && !s->player->activity);
}

// netd is killed during the freeze too, so the end of the quest reaches statesvc only from the shared memory.
static void finish_quest_while_frozen(void) {
    eventually(feed_is_up("statesvc", &t.statesvc));
    latest_state();
    send_signal(t.statesvc, SIGSTOP);
    t.frozen = true;
    seconds thaw = clock_now() + ordeal.freeze;
    draw_water(7);
    use("Warden Maren");
    await_game(s->contracts.rows[0]->stage == STAGE_DONE && !s->player->activity);
    say("The water is drawn.");
    poll(NULL, 0, clock_poll_ms(thaw));
    kill_publisher("netd");
    send_signal(t.statesvc, SIGCONT);
    t.frozen = false;
}

// From the quest's first line on. Before it, the game hides the `@myquests` that it asked by itself.
static const char *quest_chat(const app_state *s) {
    buffer lines = {0};
    for (size_t i = 0; i < s->chat.count; i++) {
        const char *line = s->chat.rows[i]->text;
        if (lines.size || strstr(line, "Warden Maren tells you")) buffer_add(&lines, line, strlen(line));
    }
    require(lines.size);
    const char *text = textf("%.*s", (int)lines.size, lines.data);
    buffer_free(&lines);
    return text;
}

// The reward may still be on its way to either.
static void assert_same_chat(void) {
    seconds deadline = clock_now() + WAIT_TIMEOUT / 4.0;
    while (strcmp(quest_chat(latest_state()), quest_chat(bus_state(t.game))) != 0 && clock_now() < deadline)
        bus_wait(t.game, clock_now() + 0.1);
    assert_string_equal(quest_chat(latest_state()), quest_chat(bus_state(t.game)));
}

static bool ledger_has_quest_done(const char *server, uint32_t character_id, ledger_row *found) {
    arena memory = {0};
    ledger entry = ledger_read_character(server, character_id, clock_wall(), &memory);
    bool done = entry.count == 1 && entry.items[0].stage == STAGE_DONE;
    if (done) *found = entry.items[0];
    arena_free(&memory);
    return done;
}

// A resent update reaches the game later than it first passed the relay.
static void assert_same_ledger(const connection_state *game) {
    static const seconds RESEND_TIME = 20;
    ledger_row watched, own;
    eventually(ledger_has_quest_done(WATCHED_SERVER, game->character, &watched));
    eventually(ledger_has_quest_done(game->server, game->character, &own));
    assert_int_equal(watched.id, own.id);
    assert_true(fabs(watched.repeats_at - own.repeats_at) < RESEND_TIME);
}

static void a_quest_is_tracked_exactly(void **state) {
    (void)state;
    uint16_t port = start_watching(start_realm(WORDS("--loss", "20", "--repeat-wait", "3600")));
    t.link = lossy_link_open(port, 0.2, 1);
    log_in(textf("127.0.0.1:%u", lossy_link_port(t.link)));
    await_state(s->connection->relayed && s->connection->phase == PHASE_SELECT);
    uint32_t session_id = latest_state()->connection->session;

    create_character();
    uint32_t generation = bus_state(t.game)->connection->generation;
    use("Warden Maren");
    await_game(s->question->open && !s->player->activity);
    act(command_of(answer, .yes = true));
    await_game(s->contracts.count && s->contracts.rows[0]->stage == 2);
    draw_water(5);
    while (t.rounds + 1 < ordeal.rounds) say(textf("Round %u.", t.rounds));
    draw_water(6);
    finish_quest_while_frozen();

    await_state(lines_with(s, "The water is drawn."));
    assert_same_chat();
    const app_state *watched = latest_state(), *game = bus_state(t.game);
    assert_int_equal(t.rounds, ordeal.rounds);
    assert_int_equal(game->connection->generation, generation);
    assert_int_equal(watched->relay->clients.count, 1);
    assert_int_equal(watched->connection->session, session_id);
    assert_int_equal(watched->connection->coverage, COVERAGE_WHOLE);
    assert_string_equal(watched->connection->character_name, "Wren");
    assert_same_ledger(game->connection);
}

static int tear_down(void **state) {
    if (t.frozen) kill(t.statesvc, SIGCONT);
    unsetenv("ARWIC_INSTANCE");
    arwic_try("stop", "--force");
    if (t.game) bus_close(t.game);
    int status = e2e_teardown(state);
    lossy_link_close(t.link);
    return status;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--slow") == 0) {
        ordeal.rounds = 50;
        ordeal.freeze = 60;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_quest_is_tracked_exactly, e2e_setup, tear_down)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
