#include "scripts/cli/remote.h"

#include "common/base/waker.h"
#include "scripts/cli/session_choice.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"

static const seconds LIVENESS_INTERVAL = 0.25; // between checks that the instance still runs

static const seconds CATCH_UP_PATIENCE = 1; // netd or statesvc may be away
static const seconds CATCH_UP_PAUSE = 0.001;

// netd reads the relay's traffic at intervals, so the state is otherwise a moment behind the game.
static void catch_up(bus_client *bus, seconds deadline) {
    if (!bus_state(bus)->relay->live) return;
    seconds until = clock_now();
    bus_reply reply;
    while (!bus_call(bus, command_of(catch_up, .until = until), deadline, &reply)) {
        if (reply.refused != REFUSAL_BUSY || clock_now() >= deadline) return;
        bus_wait(bus, clock_now() + CATCH_UP_PAUSE);
    }
}

void remote_catch_up_if_relaying(void) {
    if (!bus_is_running()) return;
    seconds deadline = clock_now() + CATCH_UP_PATIENCE;
    bus_client *bus = bus_open(&(bus_client_desc){.news_only = true}, NULL);
    if (bus && bus_sync(bus, deadline, NULL)) catch_up(bus, deadline);
    bus_close(bus);
}

static bool is_connected(const app_state *s, const void *bus) {
    (void)s;
    return bus_connected(bus);
}

bool remote_attach(invocation *inv, const bus_client_desc *callbacks, failure *why) {
    if (inv->bus) return true;
    if (!instance_require_running(why)) return false;
    inv->bus = bus_open(callbacks, why);
    if (!inv->bus) return false;
    if (!remote_wait(inv, is_connected, inv->bus, "statesvc", why)) return false;
    catch_up(inv->bus, fmin(inv->deadline, clock_now() + CATCH_UP_PATIENCE));
    return true;
}

void remote_detach(invocation *inv) {
    bus_close(inv->bus);
    inv->bus = NULL;
}

// A command that takes messages gets those of every session, so there is no choice to report.
bool remote_connect(invocation *inv, const bus_client_desc *callbacks, failure *why) {
    if (inv->bus) return true;
    bus_client_desc filtered = session_choice_filter(inv, callbacks);
    if (!remote_attach(inv, &filtered, why)) return false;
    if (!session_choice_follow(inv, why)) return false;
    if (!filtered.on_message) session_choice_report(inv);
    return true;
}

static bool login_is_over(const app_state *s, const void *unused) {
    (void)unused;
    return s->connection->phase != PHASE_CONNECTING || !s->connection->live;
}

bool remote_connect_after_login(invocation *inv, failure *why) {
    if (!remote_connect(inv, NULL, why)) return false;
    return remote_wait(inv, login_is_over, NULL, "the login", why);
}

bool remote_call(invocation *inv, const message *request, failure *why) {
    bus_reply reply;
    if (bus_call(inv->bus, request, inv->deadline, &reply)) return true;
    return failed(why, "%s", reply.reason);
}

// statesvc turns down whatever acts in a relayed game before it looks at the command's fields.
bool remote_connect_to_act(invocation *inv, failure *why) {
    if (!remote_attach(inv, NULL, why)) return false;
    if (!session_choice_follow(inv, why)) return false;
    const connection_state *connection = bus_state(inv->bus)->connection;
    bus_follow(inv->bus, connection->session);
    if (connection->relayed) return remote_call(inv, command_of(use, 0), why);
    return remote_connect_after_login(inv, why);
}

bool remote_pump(invocation *inv, seconds until) {
    bus_wait(inv->bus, fmin(until, clock_now() + LIVENESS_INTERVAL));
    return bus_connected(inv->bus) || instance_is_running();
}

bool remote_wait(invocation *inv, state_test *test, const void *context, const char *what, failure *why) {
    bool running = true;
    for (;;) {
        if (inv->stop_signals && waker_wait_for(inv->stop_signals, 0)) return failed(why, "interrupted");
        if (test(bus_state(inv->bus), context)) return true;
        if (!running && !instance_require_running(why)) return false;
        if (clock_now() >= inv->deadline)
            return failed(why, "gave up after %g s of waiting for %s", inv->timeout, what);
        running = remote_pump(inv, inv->deadline);
    }
}

static bool is_answered(const app_state *s, const void *unused) {
    (void)unused;
    return s->connection->pending == PENDING_NONE;
}

bool remote_wait_for_answer(invocation *inv, failure *why) {
    if (!remote_wait(inv, is_answered, NULL, "the server's answer", why)) return false;
    const char *error = bus_state(inv->bus)->connection->error;
    return !error[0] || failed(why, "%s", error);
}

// Without a live connection, no server will send the surroundings.
bool remote_has_arrived(const app_state *s) {
    return s->connection->phase == PHASE_WORLD && (s->player->settled || !s->connection->live);
}

static bool entry_is_over(const app_state *s, const void *unused) {
    if (s->connection->phase == PHASE_WORLD) return remote_has_arrived(s);
    return s->connection->phase != PHASE_ENTERING && is_answered(s, unused);
}

bool remote_wait_for_arrival(invocation *inv, failure *why) {
    static const seconds ENTER_TIMEOUT = 140; // longer than statesvc waits for a create and then an entry
    invocation_lengthen_timeout(inv, ENTER_TIMEOUT);
    if (!remote_wait(inv, entry_is_over, NULL, "the character to enter the world", why)) return false;
    const connection_state *connection = bus_state(inv->bus)->connection;
    return connection->phase == PHASE_WORLD ||
           failed(why, "%s",
                  connection->error[0] ? connection->error : "the character did not enter the world");
}
