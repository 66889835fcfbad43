#include "scripts/cli/supervisor/launcher.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/instance.h"
#include "common/rules/launcher_steps.h"
#include "common/store/servers_entry.h"
#include "scripts/cli/login.h"
#include "scripts/cli/password.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/supervisor/logs.h"
#include "scripts/cli/supervisor/supervisor.h"
#include "scripts/cli/supervisor/window_notifier.h"

typedef struct {
    invocation *invocation;
    const launch_plan *plan;
    supervisor supervisor;
    bool detached; // it prints to its log
    int channel;   // to the parent, which may have gone
    bool told_started, told_lingering, told_folder_lost;
    size_t told_games;
    bool printed_hint; // on how to stop an instance with no window
    bool told_relay;
    bool printed_unsaved; // that writes are failing, and they still are
    enum { STAGE_STARTING, STAGE_SETTING_UP, STAGE_LOGGING_IN, STAGE_RUNNING } stage;
    uint32_t reported_generation; // the last generation whose error was printed
} launcher;

static const char *realm_owner(const launcher *l) {
    return l->plan->realm_owner ? l->plan->realm_owner : instance_name();
}

// Each instance has a realm of its own, and the ledger tells their characters apart by its name.
static server_entry practice_realm(const launcher *l) {
    arena *memory = &l->invocation->memory;
    bool is_default = strcmp(realm_owner(l), "default") == 0;
    return (server_entry){.name = is_default ? "Practice realm"
                                             : arena_format(memory, "Practice realm (%s)", realm_owner(l)),
                          .address = arena_format(memory, "127.0.0.1:%s", l->supervisor.realm_port),
                          .account = LOGIN_PRACTICE_ACCOUNT,
                          .dat_dir = l->plan->realm_data,
                          .open = true};
}

static void set_up(launcher *l) {
    server_entry realm = practice_realm(l);
    configure_command setup = l->plan->setup;
    setup.offered.items = &realm;
    setup.offered.count = l->plan->realm_data != NULL;
    bus_send(l->invocation->bus, &(message){.type = COMMAND_configure, .body = &setup});

    login_command login = l->plan->login;
    if (login.account && !login.address) login = login_for_entry(&realm, login.account);
    if (login.account) bus_send(l->invocation->bus, &(message){.type = COMMAND_login, .body = &login});
    password_forget(l->invocation);
    l->stage = STAGE_SETTING_UP;
}

static void on_reply(void *user, message_type sent, const bus_reply *reply) {
    launcher *l = user;
    if (sent == COMMAND_logout) return;
    if (reply->refused)
        supervisor_stop(&l->supervisor, reply->reason);
    else if (sent == COMMAND_login || !l->plan->login.account)
        l->stage = sent == COMMAND_login ? STAGE_LOGGING_IN : STAGE_RUNNING;
}

static void on_message(void *user, const message *m) {
    (void)user;
    if (m->type == REPORT_character_created) {
        const character_created_report *created = m->character_created;
        print_line("character_created: %s (0x%08X)", created->name, created->id);
    } else if (m->type == REPORT_creation_failed) {
        const creation_failed_report *refused = m->creation_failed;
        print_line("creation_failed: %s: %s", refused->name, refused->reason);
    }
}

// Prints why a connection ended. In the foreground with no window, a failed first login stops the instance.
static void report_connection(launcher *l) {
    const connection_state *connection = bus_state(l->invocation->bus)->connection;
    if (connection->phase >= PHASE_SELECT) l->stage = STAGE_RUNNING;
    if (connection->phase != PHASE_LOGIN || !connection->error[0] ||
        connection->generation == l->reported_generation)
        return;
    l->reported_generation = connection->generation;
    if (l->stage == STAGE_LOGGING_IN && !l->plan->window && !l->detached)
        supervisor_stop(&l->supervisor, connection->error);
    else
        print_note("arwic: %s", connection->error);
}

static void report_unsaved(launcher *l) {
    const char *problem = bus_state(l->invocation->bus)->storage->problem;
    if (problem[0] && !l->printed_unsaved) print_note("arwic: %s", problem);
    if (!problem[0] && l->printed_unsaved) print_note("arwic: Everything is saved now.");
    l->printed_unsaved = problem[0] != '\0';
}

static void tell_parent(const launcher *l, const launcher_news *news) {
    send(l->channel, news, sizeof *news, MSG_NOSIGNAL | MSG_DONTWAIT);
}

static void print_to_log(launcher *l) {
    int log = logs_open("launcher");
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    close(log);
    l->detached = true;
}

// The scripted player is no game of the player's, and holds nothing up.
static supervisor_relay describe_relay(const launcher *l) {
    const app_state *s = bus_state(l->invocation->bus);
    const relay_state *relay = s->relay;
    if (!relay->live) return (supervisor_relay){0};
    file_path realm = path_format("127.0.0.1:%s", l->supervisor.realm_port);
    bool practice = l->plan->realm_data && servers_same(relay->address, realm.text);
    supervisor_relay described = {.live = true};
    if (practice && relay->status == RELAY_LISTENING) described.player_port = relay->port;
    EACH (const relay_client, game, relay->clients)
        if (!practice || strcmp(game->account, SCRIPTED_PLAYER_ACCOUNT) != 0) described.games++;
    return described;
}

static void report_relay(launcher *l) {
    bool live = l->supervisor.relay.live;
    if (live != l->told_relay) logs_note("launcher", live ? "the relay is on" : "the relay is off");
    l->told_relay = live;
    size_t games = l->supervisor.relay.games;
    if (games != l->told_games)
        print_note("A game has %s; %zu %s connected.", games > l->told_games ? "connected" : "left", games,
                   games == 1 ? "is" : "are");
    l->told_games = games;
}

// Lets the parent go, and with it the terminal. Arwic's own character, if there is one, leaves at once.
static void report_lingering(launcher *l) {
    const supervisor *s = &l->supervisor;
    if (s->lingering == l->told_lingering && s->folder_lost == l->told_folder_lost) return;
    l->told_lingering = s->lingering;
    l->told_folder_lost = s->folder_lost;
    if (!s->lingering) {
        logs_note("launcher", s->stopping ? "Arwic ends" : "Arwic is wanted again, and stays");
        return;
    }
    launcher_news news = {.kind = NEWS_LINGERING};
    const char *lingers =
        arena_format(&l->invocation->memory,
                     "a game %s connected, so Arwic keeps relaying until the last game leaves, and then ends",
                     s->relay.games ? "is" : "may be");
    if (s->folder_lost)
        failure_set(&news.text,
                    "%s was removed, but %s. No command can reach it now; `kill -KILL %d` ends it sooner.",
                    s->lock.folder.text, lingers, getpid());
    else
        failure_set(&news.text, "%s. `arwic` brings the window back, and `arwic stop --force` ends it now.",
                    lingers);
    logs_note("launcher", news.text.text);
    prctl(PR_SET_PDEATHSIG, 0);
    print_to_log(l);
    tell_parent(l, &news);
    if (bus_state(l->invocation->bus)->connection->live) bus_send(l->invocation->bus, command_of(logout, 0));
}

// Moves on through the stages.
static void advance(launcher *l) {
    const supervisor *s = &l->supervisor;
    report_lingering(l);
    if (s->stopping) return;
    bool realm_ready = !l->plan->realm_data || s->slots[CHILD_REALM].was_up;
    if (l->stage == STAGE_STARTING && realm_ready) set_up(l);
    if (l->stage < STAGE_LOGGING_IN) return;
    report_connection(l);
    report_unsaved(l);
    report_relay(l);
    // Success is not reported until netd has the login: before that, a restart of statesvc would lose
    // the password.
    if (!l->told_started && supervisor_all_up(s) && !bus_state(l->invocation->bus)->connection->starting) {
        tell_parent(l, &(launcher_news){.kind = NEWS_STARTED});
        l->told_started = true;
    }
    bool needs_hint = !l->plan->window && !l->detached && l->plan->purpose != LAUNCH_COMPANION;
    if (l->stage == STAGE_RUNNING && needs_hint && !l->printed_hint) {
        print_note("Running with no window; Ctrl-C or `arwic stop` ends it.");
        l->printed_hint = true;
    }
}

static bool run(launcher *l, failure *why) {
    if (chdir("/") != 0) return failed(why, "cannot change to the root folder");
    signal(SIGPIPE, SIG_IGN); // a closed output pipe must not end the connection
    setvbuf(stdout, NULL, _IOLBF, 0);
    supervisor *s = &l->supervisor;
    if (!supervisor_open(s,
                         &(supervisor_desc){.window = l->plan->window,
                                            .realm_data = l->plan->realm_data,
                                            .realm_owner = realm_owner(l),
                                            .realm_option = l->plan->realm_option},
                         why))
        return false;
    bus_client *bus = bus_open(
        &(bus_client_desc){.user = l, .on_message = on_message, .on_reply = on_reply, .news_only = true},
        why);
    l->invocation->bus = bus;
    if (!bus) supervisor_stop(s, why->text);
    window_notifier notifier = {0};
    while (supervisor_wait(s, bus ? bus_fd(bus) : -1)) {
        // The news comes first, so that a stop signal or request meets the games as they are now.
        if (bus && bus_pump(bus)) supervisor_set_relay(s, describe_relay(l));
        supervisor_step(s);
        if (bus) advance(l);
        window_notifier_step(&notifier, s->slots[CHILD_UIPROC].was_up && l->plan->purpose != LAUNCH_OFFLINE);
    }
    window_notifier_stop(&notifier);
    return supervisor_close(s, why);
}

// Releases the parent's terminal, working folder and descriptors, so that nothing waits for them to close.
_Noreturn void launcher_run(invocation *inv, const launch_plan *plan, launcher_mode mode, int channel) {
    setsid();
    dup2(channel, READY_FD);
    closefrom(READY_FD + 1);
    int null_fd = open("/dev/null", O_RDONLY);
    dup2(null_fd, STDIN_FILENO);
    close(null_fd);
    launcher l = {.invocation = inv, .plan = plan, .channel = READY_FD};
    if (mode != LAUNCHER_FOREGROUND) print_to_log(&l);
    launcher_news news = {.kind = NEWS_FAILED};
    if (run(&l, &news.text)) exit(EXIT_SUCCESS);
    if (l.detached) print_note("arwic: %s", news.text.text);
    tell_parent(&l, &news);
    exit(EXIT_FAILURE);
}
