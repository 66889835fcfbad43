// The command that has an instance visit each character, to bring the ledger up to date.
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/instance.h"
#include "common/base/waker.h"
#include "common/rules/refresh_text.h"
#include "common/store/remembered.h"
#include "proto/bus/sessions.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/refresh_follower.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"
#include "scripts/cli/supervisor/launcher_process.h"

static bool can_ask(const invocation *inv) {
    return !invocation_has_option(inv, "--yes") && isatty(STDIN_FILENO) && isatty(STDERR_FILENO) &&
           tcgetpgrp(STDIN_FILENO) == getpgrp();
}

// Ctrl-C is a no.
static bool ask(invocation *inv, failure *why) {
    fputs("Go on? [y/N] ", stderr);
    struct pollfd watched[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                               {.fd = inv->stop_signals, .events = POLLIN}};
    TEMP_FAILURE_RETRY(poll(watched, COUNT_OF(watched), -1));
    char line[64] = "";
    if (watched[1].revents || !fgets(line, sizeof line, stdin)) fputc('\n', stderr);
    invocation_restart_timeout(inv);
    return line[0] == 'y' || line[0] == 'Y' || failed(why, "nothing was refreshed");
}

// A character in a window is somebody's, who has not been asked. With no window, the script is the player.
static bool would_interrupt_player(invocation *inv) {
    if (invocation_has_option(inv, "--yes") || can_ask(inv)) return false;
    return bus_state(inv->bus)->connection->phase == PHASE_WORLD && instance_has_window();
}

static bool start_and_follow(invocation *inv, failure *why) {
    bool all = invocation_has_option(inv, "--all");
    print_note("%s", refresh_warning(bus_state(inv->bus), all, true, &inv->memory));
    uint32_t generation = bus_state(inv->bus)->connection->generation; // which the warning was about
    if (can_ask(inv) && !ask(inv, why)) return false;
    message *start = command_of(refresh, .all = all, .confirmed = true);
    start->generation = generation;
    if (!remote_call(inv, start, why)) return false;
    bool succeeded = refresh_follower_run(inv, why);
    invocation_restart_timeout(inv);
    if (bus_connected(inv->bus)) remote_call(inv, command_of(dismiss_refresh, 0), NULL);
    return succeeded;
}

static bool attach(invocation *inv, failure *why) {
    if (!remote_attach(inv, NULL, why)) return false;
    bus_follow(inv->bus, OWN_SESSION);
    return true;
}

// An instance with no window, beside the one that was named and with its practice realm. It has the user's
// files and runtime folder, so it writes the ledger and sees what the other instances play.
static bool run_privately(invocation *inv, failure *why) {
    launch_plan plan = {.purpose = LAUNCH_PLAY,
                        .realm_owner = arena_format(&inv->memory, "%s", instance_name())};
    setenv("ARWIC_INSTANCE", arena_format(&inv->memory, "%.32s.refresh", plan.realm_owner), 1);
    if (instance_is_running()) return failed(why, "another `arwic refresh --all` is running");
    launcher_process launcher;
    if (!launch_plan_make(inv, &plan, why)) return false;
    if (!launcher_process_start(&launcher, inv, &plan, LAUNCHER_PRIVATE, why)) return false;
    if (!launcher_process_await_start(&launcher, inv, why)) return false;
    bool succeeded = attach(inv, why) && start_and_follow(inv, why);
    kill(launcher.pid, SIGTERM);
    bool saved = launcher_process_wait(&launcher, inv, succeeded ? why : NULL);
    return succeeded && saved;
}

// A launcher cannot be started once the bus has its threads.
static bool rerun_privately(invocation *inv, failure *why) {
    const char **words = arena_take(&inv->memory, 2 * inv->option_count + 3, sizeof *words);
    words[0] = "refresh";
    words[1] = "--private";
    size_t count = 2;
    for (size_t i = 0; i < inv->option_count; i++) {
        const option_value *given = &inv->options[i];
        words[count] = given->option->name;
        words[count + 1] = given->option->value ? given->text : NULL;
        count += given->option->value ? 2 : 1;
    }
    return process_exec("../../bin/arwic", words, why);
}

// Whether the running instance can visit other accounts, and then be as it was.
static bool can_lend_connection(invocation *inv) {
    const app_state *s = bus_state(inv->bus);
    const connection_state *c = s->connection;
    bool idle = (c->phase == PHASE_SELECT || c->phase == PHASE_WORLD) && c->pending == PENDING_NONE;
    return idle && c->live && !c->tainted && remembered_covers_session(s, &inv->memory) &&
           !would_interrupt_player(inv);
}

static bool run_refresh(invocation *inv, failure *why) {
    bool all = invocation_has_option(inv, "--all");
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGPIPE, SIG_IGN);
    inv->stop_signals = waker_watch_stop_signals();
    bool apart = invocation_has_option(inv, "--private");
    if (apart && !all) return usage_failed(inv, why, "--private needs --all");
    if (apart || (all && !instance_is_running())) return run_privately(inv, why);
    if (!instance_require_running(why)) return failed(why, "%s, or use `arwic refresh --all`", why->text);
    if (!attach(inv, why)) return false;
    if (bus_state(inv->bus)->refresh->status == REFRESH_RUNNING) {
        print_note("Following the refresh that is already running.");
        return refresh_follower_run(inv, why);
    }
    if (!remote_connect_after_login(inv, why)) return false;
    const connection_state *c = bus_state(inv->bus)->connection;
    if (all && !can_lend_connection(inv)) return rerun_privately(inv, why);
    if (!c->live) return remote_call(inv, command_of(refresh, 0), why); // for statesvc's reason
    if (would_interrupt_player(inv))
        return failed(why, "%s is being played in the window; --yes logs them off meanwhile",
                      c->character_name);
    return start_and_follow(inv, why);
}

// clang-format off
static const command commands[] = {
    {"refresh", .run = run_refresh,
     .summary = "Visit each character of the account, and update the ledger.",
     .details = "Goes on past one that fails, and ends where it began. A login throws out any other client, so "
                "accounts that any Arwic knows to be playing are skipped. On a terminal it asks first. Ctrl-C "
                "cancels it. Exits with 1 if anything failed or was cancelled.",
     .options = {{"--all", NULL, "Also every account with a remembered password, and the practice realm's. "
                                 "Needs nothing running."},
                 {"--private", NULL, "With --all, leave the running instance alone, and skip its account."},
                 {"--yes", NULL, "Do not ask, even to log off a character that is being played."},
                 JSON_OPTION}},
};
// clang-format on

const command_group refresh_commands = {"Playing", commands, COUNT_OF(commands)};
