#include "scripts/cli/status.h"

#include <poll.h>

#include "common/base/instance.h"
#include "common/bus/feed.h"
#include "scripts/cli/child.h"
#include "scripts/cli/instance.h"
#include "scripts/cli/output.h"
#include "scripts/cli/session.h"

enum { RETRY_MS = 10 };

static const seconds START_GRACE = 2;       // for `arwic play & arwic wait select`
static const seconds LAUNCHER_PATIENCE = 5; // after which `status` does without it

// Programs that were started by hand have no launcher to list them.
static json_t *pid_of(const json_t *from_launcher, child_kind kind) {
    int pid = (int)json_integer_value(json_object_get(from_launcher, child_names[kind]));
    if (!from_launcher && kind != CHILD_UIPROC && !feed_is_up(child_names[kind], &pid)) pid = 0;
    return pid ? json_integer(pid) : json_null();
}

static void print_field(const char *name, const char *value) {
    if (value[0]) print_line("%-11s %s", name, value);
}

static void print_status(call *c, const connection_state *connection, const json_t *pids) {
    print_field("phase", phase_text(connection->phase));
    print_field("generation", arena_format(&c->memory, "%u", connection->generation));
    print_field("error", connection->error);
    print_field("progress", connection->progress);
    print_field("server", connection->server);
    print_field("account", connection->account);
    print_field("character", connection->character_name);
    print_field("tainted", connection->tainted ? "yes: injected events went into this connection" : "");
    print_field("game data", connection->dat_dir);
    for (child_kind kind = 0; kind < CHILD_REALM; kind++) {
        json_int_t pid = json_integer_value(json_object_get(pids, child_names[kind]));
        print_field(child_names[kind],
                    pid ? arena_format(&c->memory, "process %d", (int)pid) : "not running");
    }
}

bool run_status(call *c, failure *why) {
    if (!attach(c, NULL, why)) return false;
    json_t *all = launcher_ask("status", fmin(c->deadline, clock_now() + LAUNCHER_PATIENCE), NULL),
           *pids = json_object();
    for (child_kind kind = 0; kind < CHILD_REALM; kind++)
        json_object_set_new(pids, child_names[kind], pid_of(all, kind));
    const connection_state *connection = bus_state(c->bus)->connection;
    if (option_given(c, "--json"))
        print_json(json_pack("{ss sI ss sO ss ss ss sb sb sO? sO?}", "phase", phase_text(connection->phase),
                             "generation", (json_int_t)connection->generation, "error", connection->error,
                             "pids", pids, "server", connection->server, "account", connection->account,
                             "character", connection->character_name, "live", connection->live, "tainted",
                             connection->tainted, "launcher_pid", json_object_get(all, "launcher"),
                             "realm_pid", json_object_get(all, child_names[CHILD_REALM])));
    else
        print_status(c, connection, pids);
    json_decref(pids);
    json_decref(all);
    return true;
}

static bool login_has_failed(const connection_state *connection) {
    return connection->phase == PHASE_LOGIN && connection->error[0];
}

typedef struct {
    const call *call;
    unsigned wanted;
    bool reached;
} phase_watch;

// Every revision is looked at, since `entering` can be over before this process next runs.
static void notice_phase(void *user, bool snapshot) {
    (void)snapshot;
    phase_watch *w = user;
    const app_state *s = bus_state(w->call->bus);
    w->reached |= w->wanted == PHASE_WORLD ? has_arrived(s) : s->connection->phase == w->wanted;
}

static bool wait_is_over(const app_state *s, const void *watch) {
    return ((const phase_watch *)watch)->reached || login_has_failed(s->connection);
}

bool run_wait(call *c, failure *why) {
    phase_watch *w = arena_take(&c->memory, 1, sizeof *w);
    w->call = c;
    file_path folder;
    if (!argument_choice(c, 0, phase_choice()->options, &w->wanted, why) || !instance_folder(&folder, why))
        return false;
    seconds give_up = fmin(c->deadline, clock_now() + START_GRACE);
    while (!instance_is_running() && clock_now() < give_up) poll(NULL, 0, RETRY_MS);
    const char *what = arena_format(&c->memory, "the phase '%s'", phase_text(w->wanted));
    return attach(c, &(bus_client_desc){w, .on_change = notice_phase}, why) &&
           await(c, wait_is_over, w, what, why) &&
           (w->reached || failed(why, "%s", bus_state(c->bus)->connection->error));
}
