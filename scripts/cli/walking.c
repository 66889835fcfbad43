#include "scripts/cli/walking.h"

#include <signal.h>

#include "common/rules/walk_text.h"
#include "scripts/cli/remote.h"

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
static const seconds STOP_PATIENCE = 2;

// A handler rather than a descriptor, since the bus's threads were started with these signals unblocked.
static volatile sig_atomic_t interrupted;

static void note_signal(int number) {
    (void)number;
    interrupted = 1;
}

static void catch_signals(struct sigaction *before) {
    interrupted = 0;
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++)
        sigaction(STOP_SIGNALS[i], &(struct sigaction){.sa_handler = note_signal}, &before[i]);
}

static void restore_signals(const struct sigaction *before) {
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) sigaction(STOP_SIGNALS[i], &before[i], NULL);
}

typedef struct {
    uint32_t number;
    walking_observer observer;
    bool (*goes_on)(const app_state *s); // NULL for one walk
} awaited_walk;

static bool is_over(const app_state *s, const void *context) {
    const awaited_walk *walk = context;
    if (walk->observer.look) walk->observer.look(walk->observer.user, s);
    if (walk->goes_on) return interrupted || !walk->goes_on(s);
    return interrupted || s->walk->number != walk->number || !walk_is_under_way(s);
}

static bool wait_for_walk(invocation *inv, awaited_walk walk, failure *why) {
    bool limited = invocation_has_option(inv, "--timeout");
    if (!limited) inv->deadline = NEVER;
    bool over = remote_wait(inv, is_over, &walk, "the walk to end", why);
    if (!limited) invocation_restart_timeout(inv);
    if (over && !interrupted) return true;

    bus_reply reply;
    if (!bus_call(inv->bus, command_of(stop_walking, .number = walk.number), clock_now() + STOP_PATIENCE,
                  &reply))
        return failed(why, "the walk could not be stopped: %s", reply.reason);
    return over ? failed(why, "interrupted; the character has stopped") : false;
}

bool walking_call_observed(invocation *inv, const message *request, uint32_t *number,
                           walking_observer observer, failure *why) {
    struct sigaction before[COUNT_OF(STOP_SIGNALS)];
    uint32_t last = bus_state(inv->bus)->walk->number;
    catch_signals(before);
    bool done = remote_call(inv, request, why);
    const app_state *s = bus_state(inv->bus);
    uint32_t started = done && s->walk->number != last ? s->walk->number : 0;
    // Nothing takes a recording's walk further.
    if (started && s->connection->live)
        done = wait_for_walk(inv, (awaited_walk){.number = started, .observer = observer}, why);
    restore_signals(before);
    if (number) *number = started;
    return done && (!interrupted || failed(why, "interrupted"));
}

bool walking_call_while(invocation *inv, const message *request, bool (*goes_on)(const app_state *s),
                        failure *why) {
    struct sigaction before[COUNT_OF(STOP_SIGNALS)];
    catch_signals(before);
    bool done = remote_call(inv, request, why) && wait_for_walk(inv, (awaited_walk){.goes_on = goes_on}, why);
    restore_signals(before);
    return done;
}

bool walking_call(invocation *inv, const message *request, uint32_t *number, failure *why) {
    return walking_call_observed(inv, request, number, (walking_observer){0}, why);
}
