// Arwic beside another client, which here is a second Arwic with a ledger of its own.
#include <arpa/inet.h>
#include <fcntl.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/waker.h"
#include "common/rules/contract_text.h"
#include "common/rules/quest_flags.h"
#include "tests/e2e/window.h"

static const char PASSWORD[] = "correct-horse-7391", LINGERS[] = "keeps relaying until the last game leaves";

static const char *sample_data(void) { return textf("%s", path_of_sample_data().text); }

static const char *first_line(const char *text) { return textf("%.*s", (int)strcspn(text, "\n"), text); }

#define companion_words(server)                                                                              \
    "companion", "--server", server, "--listen", free_port(), "--dat-dir", sample_data()

// Each gives the relay's address.
static const char *start_companion(void) {
    return first_line(arwic(companion_words(start_realm(NULL)), "--headless", "--detach"));
}

static const char *await_address(process companion) {
    await_text(companion.out_path, "\n");
    return first_line(contents_of(companion.out_path));
}

// The game's instance and its account are both called `game`.
static void start_game(const char *address, const char *game, const char *character_name) {
    const char *data_home = textf("%s", getenv("XDG_DATA_HOME"));
    setenv("XDG_DATA_HOME", in_home(game), 1);
    setenv("ARWIC_INSTANCE", game, 1);
    play_server(address, game, PASSWORD);
    arwic("wait", "select");
    create_and_enter(character_name);
    unsetenv("ARWIC_INSTANCE");
    setenv("XDG_DATA_HOME", data_home, 1);
    arwic("wait", "world", "--character", character_name);
}

#define in_game(game, ...) arwic("--instance", game, __VA_ARGS__)

static void assert_plays_on(const char *game) {
    assert_contains(in_game(game, "say", "Still here"), "Still here");
}

static void accept_quest(const char *game) {
    in_game(game, "use", "Warden Maren");
    in_game(game, "answer", "yes");
}

static json_t *status(void) { return arwic_json("status", "--json"); }
static pid_t launcher_pid(void) { return (pid_t)number_at(status(), "launcher_pid"); }
static bool is_ending(void) { return json_is_true(json_at(status(), "ending")); }

static void a_game_is_followed_into_the_ledger(void **state) {
    (void)state;
    const char *address = start_companion();
    assert_string_equal(textf("127.0.0.1:%lld", number_at(status(), "listen")), address);
    assert_int_equal(json_array_size(json_at(status(), "clients")), 0);
    start_game(address, "ann", "Wren");
    assert_true(
        json_equal(json_at(status(), "clients"),
                   json_of("[{\"account\": \"ann\", \"character\": \"Wren\", \"phase\": \"world\"}]")));
    assert_contains(arwic("status"), "client      ann: Wren (world)");
    accept_quest("ann");
    await_state(s->contracts.count == 1);
    assert_string_equal(text_at(arwic_json("contracts", "--json"), "0.name"), "Water for the Garden");
    arwic_fails(1, "--force", "stop");
    assert_plays_on("ann");
    arwic("stop", "--force");
    assert_string_equal(text_at(arwic_json("contracts", "--all", "--json"), "0.character"), "Wren");
    play_offline();
    assert_true(json_is_null(json_at(status(), "listen")));
}

static void the_flags_are_read_when_the_game_asks_for_them(void **state) {
    (void)state;
    start_game(start_companion(), "ann", "Wren");
    in_game("ann", "use", "Farmer Odo");
    in_game("ann", "answer", "yes");
    in_game("ann", "use", "Russet Hen");
    await_state(s->kill_tasks.count == 1 && !s->flags.count);
    in_game("ann", "say", "@myquests");
    await_state(s->flags.count == 3 && s->quests->query == QUERY_IDLE && s->quests->listed != 0);
    const app_state *s = latest_state();
    assert_int_equal(quest_flags_find(s, "Sample2Count")->count, 1);
    assert_true(fabs(quest_flags_server_time(s->quests, clock_now(), 0) - clock_wall()) < 5);
}

static void commands_that_would_send_are_refused_at_once(void **state) {
    (void)state;
    start_game(start_companion(), "ann", "Wren");
    const char *const *calls[] = {WORDS("use", "Nobody"),   WORDS("give", "Nothing", "Nobody"),
                                  WORDS("answer", "yes"),   WORDS("say", "Hello"),
                                  WORDS("abandon", "99"),   WORDS("enter", "Nobody"),
                                  WORDS("logoff"),          WORDS("delete", "Wren", "--yes"),
                                  WORDS("restore", "Wren"), WORDS("create", "no-such-build.json")};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        const char *const *call = calls[i];
        arwic_fails(1, "only watches your game", call[0], call[1], call[1] ? call[2] : NULL);
    }
}

static void character_chooses_among_several_games(void **state) {
    (void)state;
    const char *address = start_companion();
    start_game(address, "ann", "Wren");
    process waiting = arwic_start("wait", "world", "--character", "robin", "--timeout", "60");
    arwic_fails(1, "'Robin' is not connected; connected: Wren", "contracts", "--character", "Robin");
    arwic_fails(1, "waiting for Robin", "wait", "world", "--character", "Robin", "--timeout", "0.2");
    start_game(address, "bob", "Robin");
    output_of(waiting);

    process watcher = arwic_start("watch", "contract_update", "--character", "Robin");
    await_text(watcher.err_path, "Watching");
    in_game("ann", "use", "Contract for the Beacon");
    accept_quest("bob");
    await_text(watcher.out_path, "\"id\":1");
    assert_null(strstr(interrupt(watcher, SIGINT).out, "\"id\":5"));

    outcome shown = arwic_try("contracts", "--json");
    assert_int_equal(number_at(json_of(shown.out), "0.id"), 5);
    assert_contains(shown.err, "about Wren; --character NAME chooses among Wren, Robin");
    outcome chosen = arwic_try("contracts", "--json", "--character", "robin");
    assert_int_equal(number_at(json_of(chosen.out), "0.id"), 1);
    assert_string_equal(chosen.err, "");
    assert_string_equal(text_at(arwic_json("characters", "--json", "--character", "bob"), "0.name"), "Robin");
    arwic("send", "search_contracts", "{\"text\": \"garden\"}", "--character", "Robin");
    assert_contains(arwic("state", "--character", "Robin"), "\"garden\"");
    assert_null(strstr(arwic("state"), "\"garden\""));
    arwic("screenshot", in_home("robin.png"), "--elements", in_home("robin.json"), "--character", "Robin");
    assert_contains(contents_of(in_home("robin.json")), "Water for the Garden");
    assert_string_equal(text_at(status(), "character"), "Wren");
    arwic_fails(1, "only watches your game", "say", "Hello");
    arwic_fails(1, "2 games", "stop");
    arwic("stop", "--force");
}

static void a_server_goes_by_name_and_keeps_its_port(void **state) {
    (void)state;
    const char *realm = start_realm(NULL);
    const char *list = textf("<ArrayOfServerItem><ServerItem><name>Frost Haven</name><server_host>127.0.0.1"
                             "</server_host><server_port>%s</server_port></ServerItem></ArrayOfServerItem>",
                             strchr(realm, ':') + 1);
    arwic("servers", "import", scratch_file("Servers.xml", list).text);
    const char *address = arwic(companion_words("frost haven"), "--headless", "--detach");
    assert_contains(arwic("status"), "relayed to Frost Haven");
    assert_string_equal(arwic("companion", "--server", realm), address);
    arwic_fails(1, "already relayed", "companion", "--server", "127.0.0.1:1");
    arwic("stop");

    outcome again = arwic_try("companion", "--server", "Frost Haven", "--headless", "--detach");
    assert_string_equal(again.out, address);
    assert_contains(again.err, "contracts will have no names");
    arwic("stop");

    play_server("Frost Haven", "ann", PASSWORD);
    arwic("wait", "select");
    assert_contains(arwic("status"), "server      Frost Haven");
    assert_string_equal(text_at(status(), "server"), realm);
    assert_string_equal(arwic("companion", "--server", "Frost Haven"), address);
    assert_string_equal(text_at(status(), "phase"), "select");
}

static void a_relay_that_cannot_start_leaves_nothing_running(void **state) {
    (void)state;
    const char *port = free_port();
    for (const char *const *mode = WORDS("--detach", "--headless"); *mode; mode++) {
        int holder = bind_port(&(unsigned){(unsigned)strtoul(port, NULL, 10) + 1});
        arwic_fails(1, "in use", "companion", "--server", "127.0.0.1:1", "--listen", port, *mode);
        close(holder);
        arwic_fails(1, "points back", "companion", "--server", textf("127.0.0.1:%s", port), "--listen", port,
                    *mode);
        // The resolver turns down so long a label without asking anybody.
        arwic_fails(1, "Unknown host", "companion", "--server", textf("x%070d.invalid", 0), "--listen", port,
                    *mode);
        arwic_fails(1, "cannot run no-such-game", "companion", "--server", "127.0.0.1:1", "--listen", port,
                    *mode, "--", "no-such-game");
        assert_int_equal(processes_left(), 0);
    }
    arwic_fails(2, "either --server", "companion");
    arwic_fails(2, "from 1 to 65534", "companion", "--practice", "--listen", "65535");
}

static bool command_line_holds_password(pid_t pid) {
    buffer file = {0};
    require(file_read(textf("/proc/%d/cmdline", pid), 1 << 20, &file, NULL));
    bool found = memmem(file.data, file.size, PASSWORD, strlen(PASSWORD));
    buffer_free(&file);
    return found;
}

static void the_command_outlives_arwic_and_its_password_stays_private(void **state) {
    (void)state;
    process companion = arwic_start(companion_words("127.0.0.1:1"), "--headless", "--", "sh", "-c",
                                    "echo \"$$ $1\" > \"$0\"; exec sleep 600", in_home("game"),
                                    "{host}:{port} $HOME", PASSWORD);
    const char *address = await_address(companion);
    await_text(in_home("game"), textf(" %s $HOME\n", address));
    pid_t game = (pid_t)strtol(contents_of(in_home("game")), NULL, 10);
    assert_int_equal(getsid(game), game);
    assert_false(command_line_holds_password(companion.pid));
    assert_false(command_line_holds_password(launcher_pid()));
    outcome quoted = arwic_try("companion", "--server", "127.0.0.1:1", "--", textf("game -v %s", PASSWORD));
    assert_contains(quoted.err, "cannot run game...");
    assert_string_equal(finish(start_program(WORDS("grep", "-rlF", PASSWORD, in_home("")), NULL)).out, "");
    kill(-companion.pid, SIGINT);
    assert_int_equal(finish(companion).status, 0);
    assert_int_equal(processes_left(), 1);
    assert_int_equal(kill(game, SIGTERM), 0);
}

static void ctrl_c_gives_the_terminal_back_and_waits_for_the_last_game(void **state) {
    (void)state;
    process companion = arwic_start(companion_words(start_realm(NULL)), "--headless");
    const char *address = await_address(companion);
    start_game(address, "ann", "Wren");
    start_game(address, "bob", "Robin");
    setenv("ARWIC_PASSWORD", PASSWORD, 1);
    arwic("login", "--server", textf("%s", latest_state()->relay->address), "--account", "own");
    unsetenv("ARWIC_PASSWORD");
    pid_t launcher = launcher_pid();
    outcome released = interrupt(companion, SIGINT);
    await_state(!s->connection->live);
    assert_int_equal(released.status, 0);
    assert_contains(released.err, LINGERS);
    assert_contains(log_of("launcher"), LINGERS);
    assert_contains(arwic("status"), "when the last game leaves");
    send_signal(launcher, SIGTERM);
    in_game("ann", "stop");
    await_state(s->relay->clients.count == 1);
    accept_quest("bob");
    in_game("bob", "stop");
    await_exit(launcher);
    assert_int_equal(processes_left(), 1); // the realm
    assert_string_equal(text_at(arwic_json("contracts", "--all", "--json"), "0.character"), "Robin");
}

static void await_on_terminal(int terminal, const char *text) {
    const char *shown = "";
    while (!strstr(shown, text)) {
        char more[256] = "";
        require(waker_wait_for(terminal, clock_now() + WAIT_TIMEOUT) &&
                read(terminal, more, sizeof more - 1) > 0);
        shown = textf("%s%s", shown, more);
    }
}

static void a_terminal_shows_the_steps_and_closing_it_keeps_the_game(void **state) {
    (void)state;
    const char *const *words = WORDS(arwic_path(), companion_words(start_realm(NULL)), "--headless");
    int terminal;
    pid_t pid = forkpty(&terminal, NULL, NULL, NULL);
    if (pid == 0) {
        signal(SIGHUP, SIG_DFL);
        _exit(execv(words[0], (char *const *)words));
    }
    fcntl(terminal, F_SETFD, FD_CLOEXEC);
    await_on_terminal(terminal, "ThwargLauncher");
    start_game(textf("127.0.0.1:%lld", number_at(status(), "listen")), "ann", "Wren");
    close(terminal);
    await_exit(pid);
    assert_true(is_ending());
    assert_plays_on("ann");

    arwic("companion", "--server", textf("%s", latest_state()->relay->address), "--headless");
    assert_false(is_ending());
    in_game("ann", "stop");
    await_state(s->relay->clients.count == 0);
    assert_true(number_at(status(), "listen") > 0);
}

static void the_window_comes_back_and_closing_it_ends_arwic(void **state) {
    (void)state;
    open_display();
    const char *address = first_line(arwic(companion_words(start_realm(NULL)), "--detach"));
    start_game(address, "ann", "Wren");
    pid_t launcher = launcher_pid();
    send_signal(launcher, SIGTERM);
    eventually(is_ending() && !pid_of("uiproc"));

    process window = start_program(WORDS(arwic_path()), NULL);
    await_text(window.err_path, "drew the world screen");
    assert_false(is_ending());
    interrupt(window, SIGTERM);
    eventually(is_ending());

    window = arwic_start("ui");
    eventually(!is_ending());
    in_game("ann", "stop");
    await_text(window.err_path, "drew the login screen");
    assert_true(number_at(status(), "listen") > 0);
    interrupt(window, SIGTERM);
    await_exit(launcher);
}

static void no_restart_or_crash_loop_costs_the_connection(void **state) {
    (void)state;
    start_game(start_companion(), "ann", "Wren");
    json_int_t generation = number_at(json_of(in_game("ann", "status", "--json")), "generation");
    arwic("restart", "netd");
    assert_plays_on("ann");
    end_program("netd", SIGKILL);
    assert_plays_on("ann");
    for (const char *const *program = WORDS("statesvc", "netd"); *program; program++) {
        for (int i = 0; i < 6; i++) end_program(*program, SIGABRT);
        assert_contains(log_of("launcher"), textf("%s keeps failing", *program));
        assert_plays_on("ann");
    }
    accept_quest("ann");
    await_state(s->contracts.count == 1);
    assert_int_equal(number_at(json_of(in_game("ann", "status", "--json")), "generation"), generation);
}

// The launcher never hears of this game before it is asked to end.
static void a_game_that_connects_while_statesvc_is_away_is_kept(void **state) {
    (void)state;
    const char *address = start_companion();
    pid_t launcher = launcher_pid(), statesvc = pid_of("statesvc");
    eventually(strstr(log_of("launcher"), "the relay is on"));
    send_signal(launcher, SIGSTOP);
    send_signal(statesvc, SIGKILL);
    await_exit(statesvc);
    setenv("ARWIC_INSTANCE", "ann", 1);
    play_server(address, "ann", PASSWORD);
    create_and_enter("Wren");
    unsetenv("ARWIC_INSTANCE");
    send_signal(launcher, SIGTERM);
    send_signal(launcher, SIGCONT);
    arwic("wait", "world");
    assert_true(is_ending());
    assert_plays_on("ann");
    arwic("stop", "--force");
}

static void a_game_outlasts_the_runtime_folder(void **state) {
    (void)state;
    start_game(start_companion(), "ann", "Wren");
    pid_t launcher = launcher_pid();
    output_of(start_program(WORDS("rm", "-r", in_home("run/arwic/default")), NULL));
    eventually(strstr(log_of("launcher"), "was removed, but a game is connected"));
    accept_quest("ann");
    in_game("ann", "stop");
    await_exit(launcher);
    assert_string_equal(text_at(arwic_json("contracts", "--all", "--json"), "0.character"), "Wren");
}

static void a_scripted_player_is_the_game_on_the_practice_realm(void **state) {
    (void)state;
    setenv("TMPDIR", in_home("output"), 1);
    process companion = arwic_start("companion", "--practice", "--listen", free_port(), "--headless");
    await_address(companion);
    await_state(s->contracts.count && s->contracts.rows[0]->stage == STAGE_DONE);
    assert_string_equal(text_at(status(), "clients.0.account"), "scripted");
    outcome ended = interrupt(companion, SIGINT);
    assert_null(strstr(ended.err, LINGERS));
    assert_int_equal(processes_left(), 0);
    assert_string_equal(output_of(start_program(WORDS("find", in_home("output"), "-name", "arwic-*"), NULL)),
                        "");
    assert_false(file_exists(in_home("config/arwic/settings.ini")));
    assert_string_equal(text_at(arwic_json("contracts", "--all", "--json"), "0.server"), "Practice realm");

    // As the window starts it.
    play_practice();
    const server_entry *realm = latest_state()->setup->offered.items;
    arwic("send", "start_relay",
          textf("{\"server\": \"%s\", \"address\": \"%s\", \"dat_dir\": \"%s\", \"port\": %s}", realm->name,
                realm->address, realm->dat_dir, free_port()));
    arwic("wait", "world", "--character", "Robin Fairweather");
    assert_int_equal(number_at(arwic_json("contracts", "--json", "--character", "scripted"), "0.id"), 1);
    arwic("stop");
    assert_int_equal(processes_left(), 0);
    unsetenv("TMPDIR");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(a_game_is_followed_into_the_ledger),
        e2e_test(the_flags_are_read_when_the_game_asks_for_them),
        e2e_test(commands_that_would_send_are_refused_at_once),
        e2e_test(character_chooses_among_several_games),
        e2e_test(a_server_goes_by_name_and_keeps_its_port),
        e2e_test(a_relay_that_cannot_start_leaves_nothing_running),
        e2e_test(the_command_outlives_arwic_and_its_password_stays_private),
        e2e_test(ctrl_c_gives_the_terminal_back_and_waits_for_the_last_game),
        e2e_test(a_terminal_shows_the_steps_and_closing_it_keeps_the_game),
        e2e_test(the_window_comes_back_and_closing_it_ends_arwic),
        e2e_test(no_restart_or_crash_loop_costs_the_connection),
        e2e_test(a_game_that_connects_while_statesvc_is_away_is_kept),
        e2e_test(a_game_outlasts_the_runtime_folder),
        e2e_test(a_scripted_player_is_the_game_on_the_practice_realm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
