// The commands that restart and stop an instance's processes, and show their logs.
#include "common/base/files.h"
#include "common/base/instance.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/supervisor/control.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"
#include "scripts/cli/supervisor/log_follower.h"
#include "scripts/cli/supervisor/logs.h"

enum { DEFAULT_LOG_LINES = 20 };

// statesvc announces a new netd with netd_restarted or, if it knew no earlier one, with a tick that has a
// sender.
static void notice_new_netd(void *noticed, const message *m) {
    if (m->origin == ORIGIN_LIVE && (m->type == EVENT_netd_restarted || (m->type == EVENT_tick && m->sender)))
        *(bool *)noticed = true;
}

static bool is_set(const app_state *s, const void *flag) {
    (void)s;
    return *(const bool *)flag;
}

// Returns once statesvc has seen the new netd.
static bool restart_netd(invocation *inv, failure *why) {
    bool *noticed = arena_take(&inv->memory, 1, sizeof *noticed);
    if (!remote_attach(inv, &(bus_client_desc){.user = noticed, .on_message = notice_new_netd}, why))
        return false;
    if (!control_restart(CHILD_NETD, inv->deadline, why)) return false;
    return remote_wait(inv, is_set, noticed, "the new netd", why);
}

static bool restart(invocation *inv, child_kind kind, failure *why) {
    if (kind == CHILD_NETD) return restart_netd(inv, why);
    if (!control_restart(kind, inv->deadline, why)) return false;
    if (kind == CHILD_UIPROC) return true;
    return remote_attach(inv, NULL, why); // waits for the new statesvc
}

// Replacing these costs the connection, so they wait to be asked for.
static void name_stale(const control_status *status, unsigned restarted) {
    unsigned stale = status->stale & ~restarted;
    if (stale & 1u << CHILD_NETD)
        print_note("netd is out of date: `arwic restart netd` replaces it, and ends Arwic's own connection.");
    bool realm = stale & 1u << CHILD_REALM;
    if (realm || status->launcher_stale)
        print_note("%s out of date until Arwic is stopped and started.",
                   !realm                   ? "The launcher is"
                   : status->launcher_stale ? "The launcher and the realm are"
                                            : "The realm is");
}

// statesvc comes first, as it must know whatever is new in the others' messages.
static bool run_restart(invocation *inv, failure *why) {
    static const child_kind order[] = {CHILD_STATESVC, CHILD_NETD, CHILD_UIPROC};
    const char *const programs[] = {child_names[CHILD_NETD], child_names[CHILD_STATESVC],
                                    child_names[CHILD_UIPROC], NULL};
    unsigned asked = CHILD_KINDS;
    if (inv->argument_count && !invocation_argument_choice(inv, 0, programs, &asked, why)) return false;
    if (!instance_require_running(why)) return false;
    control_status status;
    if (!control_request("status", inv->deadline, &status, why)) return false;
    unsigned restarted = 0;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        child_kind kind = order[i];
        if (kind != asked && (kind == CHILD_NETD || !(status.stale & 1u << kind))) continue;
        bool next_attaches = kind == CHILD_STATESVC && asked == CHILD_NETD;
        bool done = next_attaches ? control_restart(kind, inv->deadline, why) : restart(inv, kind, why);
        if (!done) return false;
        restarted |= 1u << kind;
        if (kind != asked) print_note("Restarted %s, which was out of date.", child_names[kind]);
    }
    name_stale(&status, restarted);
    return true;
}

// With no launcher, only statesvc knows. With one, statesvc may be away.
static size_t count_games(invocation *inv) {
    control_status status = control_ask_status(inv->deadline);
    if (status.launcher) return status.games;
    seconds deadline = inv->deadline;
    inv->deadline = fmin(deadline, clock_now() + CONTROL_PATIENCE);
    bool answered = bus_is_running() && remote_attach(inv, NULL, &(failure){0});
    inv->deadline = deadline;
    if (!answered) return 0;
    const relay_state *relay = bus_state(inv->bus)->relay;
    return relay->live ? relay->clients.count : 0;
}

static bool run_stop(invocation *inv, failure *why) {
    file_path folder;
    if (!instance_folder(&folder, why)) return false;
    if (!instance_is_running()) print_note("Arwic is not running (instance '%s').", instance_name());
    bool force = invocation_has_option(inv, "--force");
    instance_resume();
    remote_catch_up_if_relaying();
    size_t games = force ? 0 : count_games(inv);
    if (games == 1)
        return failed(why, "a game is connected through the relay; `arwic stop --force` disconnects it");
    if (games)
        return failed(why, "%zu games are connected through the relay; `arwic stop --force` disconnects them",
                      games);
    if (instance_stop(force, inv->deadline, why)) return true;
    if (!force && control_ask_status(NEVER).lingering)
        failure_set(why, "a game may be connected, so Arwic still relays; `arwic stop --force` ends it");
    return false;
}

static bool run_logs(invocation *inv, failure *why) {
    static const char *const programs[] = {"launcher", "netd", "statesvc", "uiproc", "realm", "player", NULL};
    unsigned only = 0;
    uint32_t lines = DEFAULT_LOG_LINES;
    file_path folder;
    if (inv->argument_count && !invocation_argument_choice(inv, 0, programs, &only, why)) return false;
    if (!invocation_option_u32(inv, "--lines", &lines, why)) return false;
    if (!instance_folder(&folder, why)) return false;
    followed_log logs[COUNT_OF(programs)];
    size_t count = 0;
    bool any = false;
    for (unsigned i = 0; programs[i]; i++) {
        if (inv->argument_count && i != only) continue;
        logs[count] = (followed_log){.program = programs[i]};
        file_path log = logs_path(programs[i]);
        if (file_exists(log.text)) {
            if (!inv->argument_count) print_line("==> %s <==", log.text);
            logs[count].printed = logs_print_tail(programs[i], lines, stdout);
            any = true;
        }
        count++;
    }
    if (invocation_has_option(inv, "--follow")) return log_follower_run(logs, count, why);
    return any || failed(why, "there is no such log in %s", path_parent(logs_path("").text).text);
}

// clang-format off
static const command commands[] = {
    {"restart", "[netd|statesvc|uiproc]", .run = run_restart,
     .summary = "Replace one process, and statesvc and the window if they have been rebuilt.",
     .details = "The new ones get this command's environment. "
                "The old window stays if the new one fails to start. Only replacing netd ends Arwic's "
                "own connection, and relayed games stay connected."},
    {"stop", .run = run_stop,
     .summary = "Log off, disconnect and end every process.",
     .details = "Refuses while a game is connected through the relay. Fails if a change could not be saved.",
     .options = {{"--force", NULL, "Disconnect such a game."}}},
    {"logs", "[PROGRAM]", .run = run_logs,
     .summary = "Show the end of each log, or of one: launcher, netd, statesvc, uiproc, realm or player.",
     .options = {{"--lines", "N", "How many (default: 20; 0 is all)."},
                 {"--follow", NULL, "Go on printing what is added, until interrupted."}}},
};
// clang-format on

const command_group processes_commands = {"Running", commands, COUNT_OF(commands)};
