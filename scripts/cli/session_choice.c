#include "scripts/cli/session_choice.h"

#include "common/base/text.h"
#include "common/rules/name.h"
#include "proto/bus/sessions.h"
#include "scripts/cli/print.h"

// Arwic's own connection, if it has one, and then each game's. NULL past the last.
static const connection_state *connection_at(const bus_client *bus, size_t index) {
    const app_state *own = bus_session_state(bus, OWN_SESSION);
    size_t first_game = own->connection->phase != PHASE_LOGIN;
    if (index < first_game) return own->connection;
    if (index - first_game >= own->relay->clients.count) return NULL;
    const app_state *game = bus_session_state(bus, own->relay->clients.items[index - first_game].session);
    return game ? game->connection : NULL;
}

static const connection_state *find(const bus_client *bus, const char *name) {
    const connection_state *by_account = NULL;
    for (size_t i = 0; connection_at(bus, i); i++) {
        const connection_state *c = connection_at(bus, i);
        if (c->character_name[0] && name_matches(c->character_name, name)) return c;
        if (!by_account && text_compare_folded(c->account, name) == 0) by_account = c;
    }
    return by_account;
}

static const char *describe(const connection_state *c, arena *memory) {
    if (c->character_name[0]) return c->character_name;
    return c->account[0] ? arena_format(memory, "the account %s", c->account) : "the login screen";
}

static const char *list_connected(const bus_client *bus, arena *memory) {
    const char *list = "nobody";
    for (size_t i = 0; connection_at(bus, i); i++) {
        const char *who = describe(connection_at(bus, i), memory);
        list = i ? arena_format(memory, "%s, %s", list, who) : who;
    }
    return list;
}

bool session_choice_follow(invocation *inv, failure *why) {
    const char *name = invocation_option(inv, "--character");
    if (!name) return true;
    const connection_state *found = find(inv->bus, name);
    if (found) {
        bus_follow(inv->bus, found->session);
        return true;
    }
    arena memory = {0};
    failure_set(why, "'%s' is not connected; connected: %s", name, list_connected(inv->bus, &memory));
    arena_free(&memory);
    return false;
}

void session_choice_report(invocation *inv) {
    if (invocation_has_option(inv, "--character") || !connection_at(inv->bus, 1)) return;
    print_note("arwic: this is about %s; --character NAME chooses among %s",
               describe(bus_state(inv->bus)->connection, &inv->memory),
               list_connected(inv->bus, &inv->memory));
}

typedef struct {
    const invocation *invocation;
    bus_client_desc callbacks;
    bool chosen;
    uint32_t session;
} filter;

static void filter_message(void *user, const message *m) {
    const filter *f = user;
    if (f->chosen && m->session == f->session) f->callbacks.on_message(f->callbacks.user, m);
}

// The session is noted at the first snapshot, as messages can follow it before the command runs again.
static void filter_change(void *user, bool snapshot) {
    filter *f = user;
    const connection_state *found =
        f->chosen ? NULL : find(f->invocation->bus, invocation_option(f->invocation, "--character"));
    if (found) {
        f->chosen = true;
        f->session = found->session;
    }
    if (f->callbacks.on_change) f->callbacks.on_change(f->callbacks.user, snapshot);
}

static void filter_reply(void *user, message_type sent, const bus_reply *reply) {
    const filter *f = user;
    if (f->callbacks.on_reply) f->callbacks.on_reply(f->callbacks.user, sent, reply);
}

bus_client_desc session_choice_filter(invocation *inv, const bus_client_desc *callbacks) {
    bus_client_desc desc = callbacks ? *callbacks : (bus_client_desc){0};
    if (!desc.on_message || !invocation_has_option(inv, "--character")) return desc;
    filter *f = arena_take(&inv->memory, 1, sizeof *f);
    *f = (filter){.invocation = inv, .callbacks = desc};
    desc.user = f;
    desc.on_message = filter_message;
    desc.on_change = filter_change;
    desc.on_reply = filter_reply;
    return desc;
}
