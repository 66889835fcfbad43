#include "scripts/cli/session.h"

#include <errno.h>
#include <stdlib.h>

#include "common/base/waker.h"
#include "common/store/settings.h"
#include "scripts/cli/instance.h"

static const seconds LIVENESS_INTERVAL = 0.25;

static bool is_connected(const app_state *s, const void *bus) {
    (void)s;
    return bus_connected(bus);
}

bool attach(call *c, const bus_client_desc *callbacks, failure *why) {
    if (c->bus) return true;
    if (!instance_require(why)) return false;
    c->bus = bus_open(callbacks, why);
    return c->bus && await(c, is_connected, c->bus, "statesvc", why);
}

static bool login_is_over(const app_state *s, const void *unused) {
    (void)unused;
    return s->connection->phase != PHASE_CONNECTING || !s->connection->live;
}

bool attach_after_login(call *c, failure *why) {
    return attach(c, NULL, why) && await(c, login_is_over, NULL, "the login", why);
}

bool ask(call *c, const message *wanted, failure *why) {
    bus_reply reply;
    return bus_call(c->bus, wanted, c->deadline, &reply) || failed(why, "%s", reply.reason);
}

bool keep_up(call *c, seconds until) {
    bus_wait(c->bus, fmin(until, clock_now() + LIVENESS_INTERVAL));
    return bus_connected(c->bus) || instance_is_running();
}

bool await(call *c, state_test *test, const void *context, const char *what, failure *why) {
    for (bool running = true;; running = keep_up(c, c->deadline)) {
        if (c->interrupt && waker_wait_for(c->interrupt, 0)) return failed(why, "interrupted");
        if (test(bus_state(c->bus), context)) return true;
        if (!running && !instance_require(why)) return false;
        if (clock_now() >= c->deadline)
            return failed(why, "gave up after %g s of waiting for %s", c->timeout, what);
    }
}

static bool is_answered(const app_state *s, const void *unused) {
    (void)unused;
    return s->connection->pending == PENDING_NONE;
}

bool await_answer(call *c, failure *why) {
    if (!await(c, is_answered, NULL, "the server's answer", why)) return false;
    const char *error = bus_state(c->bus)->connection->error;
    return !error[0] || failed(why, "%s", error);
}

// Offline, no server will ever answer the arrival.
bool has_arrived(const app_state *s) {
    return s->connection->phase == PHASE_WORLD && (s->player->settled || !s->connection->live);
}

static bool entry_is_over(const app_state *s, const void *unused) {
    if (s->connection->phase == PHASE_WORLD) return has_arrived(s);
    return s->connection->phase != PHASE_ENTERING && is_answered(s, unused);
}

bool await_arrival(call *c, failure *why) {
    if (!await(c, entry_is_over, NULL, "the character to enter the world", why)) return false;
    const connection_state *connection = bus_state(c->bus)->connection;
    return connection->phase == PHASE_WORLD ||
           failed(why, "%s",
                  connection->error[0] ? connection->error : "the character did not enter the world");
}

bool absolute_path(const char *path, file_path *out, failure *why) {
    return realpath(path, out->text) || failed(why, "cannot read %s: %s", path, strerror(errno));
}

bool choose_data_folder(call *c, file_path *out, failure *why) {
    const char *folder = option_text(c, "--dat-dir");
    if (folder) return absolute_path(folder, out, why);
    if (instance_is_running()) {
        if (!attach(c, NULL, why)) return false;
        folder = bus_state(c->bus)->connection->dat_dir;
        if (folder[0]) return absolute_path(folder, out, why);
    }
    settings saved;
    if (!settings_load(&saved, &c->memory, why)) return false;
    return absolute_path(saved.dat_dir[0] ? saved.dat_dir : path_of_sample_data().text, out, why);
}

dat_set *open_data(call *c, failure *why) {
    file_path folder;
    return choose_data_folder(c, &folder, why) ? dat_set_open(folder.text, why) : NULL;
}
