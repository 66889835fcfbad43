// The commands that restart and stop an instance's processes, and show their logs.
#include "common/base/files.h"
#include "common/base/instance.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/supervisor/control.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"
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

static bool request_restart(invocation *inv, child_kind kind, failure *why) {
    control_pids pids;
    return control_request(arena_format(&inv->memory, "restart %s", child_names[kind]), inv->deadline, &pids,
                           why);
}

// Returns once statesvc has seen the new netd.
static bool restart_netd(invocation *inv, failure *why) {
    bool *noticed = arena_take(&inv->memory, 1, sizeof *noticed);
    if (!remote_connect(inv, &(bus_client_desc){.user = noticed, .on_message = notice_new_netd}, why))
        return false;
    if (!request_restart(inv, CHILD_NETD, why)) return false;
    return remote_wait(inv, is_set, noticed, "the new netd", why);
}

static bool run_restart(invocation *inv, failure *why) {
    const char *const programs[] = {child_names[CHILD_NETD], child_names[CHILD_STATESVC],
                                    child_names[CHILD_UIPROC], NULL};
    unsigned kind;
    if (!invocation_argument_choice(inv, 0, programs, &kind, why)) return false;
    if (!instance_require_running(why)) return false;
    if (kind == CHILD_NETD) return restart_netd(inv, why);
    if (!request_restart(inv, kind, why)) return false;
    if (kind == CHILD_UIPROC) return true;
    return remote_connect(inv, NULL, why); // waits for the new statesvc
}

static bool run_stop(invocation *inv, failure *why) {
    file_path folder;
    if (!instance_folder(&folder, why)) return false;
    if (!instance_is_running()) print_note("Arwic is not running (instance '%s').", instance_name());
    return instance_stop(inv->deadline, why);
}

static bool run_logs(invocation *inv, failure *why) {
    static const char *const programs[] = {"launcher", "netd", "statesvc", "uiproc", "realm", NULL};
    unsigned only = 0;
    uint32_t lines = DEFAULT_LOG_LINES;
    file_path folder;
    if (inv->argument_count && !invocation_argument_choice(inv, 0, programs, &only, why)) return false;
    if (!invocation_option_u32(inv, "--lines", &lines, why)) return false;
    if (!instance_folder(&folder, why)) return false;
    bool any = false;
    for (unsigned i = 0; programs[i]; i++) {
        file_path log = logs_path(programs[i]);
        if ((inv->argument_count && i != only) || !file_exists(log.text)) continue;
        if (!inv->argument_count) print_line("==> %s <==", log.text);
        logs_print_tail(programs[i], lines, stdout);
        any = true;
    }
    return any || failed(why, "there is no such log in %s", path_parent(logs_path("").text).text);
}

// clang-format off
static const command commands[] = {
    {"restart", "netd|statesvc|uiproc", .run = run_restart,
     .summary = "Replace one process; in a checkout, with a fresh build.",
     .details = "The old window stays if the new one fails to start. Only replacing netd ends the "
                "connection."},
    {"stop", .run = run_stop,
     .summary = "Log off, disconnect and end every process.",
     .details = "Fails if a change could not be saved."},
    {"logs", "[PROGRAM]", .run = run_logs,
     .summary = "Show the end of each log, or of one: launcher, netd, statesvc, uiproc or realm.",
     .options = {{"--lines", "N", "How many (default: 20; 0 is all)."}}},
};
// clang-format on

const command_group processes_commands = {"Running", commands, COUNT_OF(commands)};
