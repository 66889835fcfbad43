#include "scripts/cli/refresh_follower.h"

#include "common/rules/refresh_text.h"
#include "scripts/cli/print.h"
#include "scripts/cli/process.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/server_names.h"
#include "scripts/cli/table.h"

// Whose outcomes have been printed, by position.
typedef struct {
    invocation *invocation;
    VECTOR(bool) accounts, characters;
} printed;

static void print_outcome(invocation *inv, const char *who, const refresh_account *on, visit_outcome outcome,
                          const char *reason) {
    if (invocation_has_option(inv, "--json") || outcome == VISIT_CANCELLED) return;
    print_line("%s (%s on %s): %s.%s%s", who, on->account, server_names_shown(inv, on->server),
               visit_outcome_text(outcome), reason[0] ? " " : "", reason);
}

static bool needs_a_line(const refresh_account *a) {
    return refresh_is_over(a->outcome) && a->outcome != VISIT_REFRESHED;
}

static void print_news(printed *p, const refresh_state *r) {
    while (p->accounts.count < r->accounts.count) vector_push(&p->accounts, false);
    while (p->characters.count < r->characters.count) vector_push(&p->characters, false);
    for (size_t i = 0; i < r->characters.count; i++) {
        const refresh_character *c = &r->characters.items[i];
        if (p->characters.items[i] || !refresh_is_over(c->outcome)) continue;
        p->characters.items[i] = true;
        print_outcome(p->invocation, c->name, &r->accounts.items[c->account], c->outcome, c->reason);
    }
    for (size_t i = 0; i < r->accounts.count; i++) {
        const refresh_account *a = &r->accounts.items[i];
        if (p->accounts.items[i] || !needs_a_line(a)) continue;
        p->accounts.items[i] = true;
        print_outcome(p->invocation, "The account", a, a->outcome, a->reason);
    }
}

static void add_row(table *t, const refresh_account *a, const char *name, visit_outcome outcome,
                    const char *reason) {
    table_add(t, (table_cell[]){TEXT_CELL(a->server), TEXT_CELL(a->account), TEXT_CELL(name),
                                TEXT_CELL(visit_outcome_text(outcome)), TEXT_CELL(reason)});
}

static void print_json(const invocation *inv, const refresh_state *r) {
    static const table_column columns[] = {{"server"},  {"account"}, {"character"},
                                           {"outcome"}, {"reason"},  {0}};
    table t = table_begin(inv, columns);
    for (size_t i = 0; i < r->accounts.count; i++) {
        const refresh_account *a = &r->accounts.items[i];
        EACH (const refresh_character, c, r->characters)
            if (c->account == i) add_row(&t, a, c->name, c->outcome, c->reason);
        if (needs_a_line(a)) add_row(&t, a, "", a->outcome, a->reason);
    }
    table_end(&t, "");
}

static void cancel(invocation *inv) {
    if (!bus_state(inv->bus)->refresh->cancelled)
        print_note("Cancelling. Press Ctrl-C again to disconnect at once.");
    bus_send(inv->bus, command_of(cancel_refresh, 0));
}

// Every step has a time limit of statesvc's, so --timeout does not apply.
static bool follow(printed *p, failure *why) {
    invocation *inv = p->invocation;
    uint32_t number = bus_state(inv->bus)->refresh->number;
    for (;;) {
        const refresh_state *r = bus_state(inv->bus)->refresh;
        if (r->number != number) return failed(why, "the refresh ended unseen, and another has begun");
        print_news(p, r);
        if (r->status != REFRESH_RUNNING) return true;
        if (process_take_signal(inv->stop_signals)) cancel(inv);
        if (!remote_pump(inv, NEVER)) return failed(why, "Arwic was stopped during the refresh");
    }
}

bool refresh_follower_run(invocation *inv, failure *why) {
    printed p = {.invocation = inv};
    bool ended = follow(&p, why);
    vector_free(&p.accounts);
    vector_free(&p.characters);
    if (!ended) return false;

    const refresh_state *r = bus_state(inv->bus)->refresh;
    bool json = invocation_has_option(inv, "--json");
    if (json) print_json(inv, r);
    if (r->problem[0]) print_note("arwic: %s", r->problem);
    const char *summary = refresh_summary(r, &inv->memory);
    if (!refresh_succeeded(r)) return failed(why, "%s", summary);
    if (!json) print_line("%s", summary);
    const char *unsaved = bus_state(inv->bus)->storage->problem;
    return !unsaved[0] || failed(why, "%s", unsaved);
}
