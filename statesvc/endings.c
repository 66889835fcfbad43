// Ends the connection, and words the cause and its cure for the player.
#include "common/base/text.h"
#include "statesvc/machine.h"

static const char *request_in_flight(const app_state *s) {
    if (s->connection->pending != PENDING_NONE) return pending_text(s->connection->pending);
    return s->player->activity == ACTIVITY_GIVING  ? "give"
           : s->player->activity == ACTIVITY_USING ? "use"
                                                   : NULL;
}

void end_connection(machine *m, const char *format, ...) {
    const char *reason = FORMAT_ARGUMENTS(&m->scratch, format), *in_flight = request_in_flight(m->state);
    if (reason[0] && in_flight)
        reason = arena_format(&m->scratch, "%s (The request to %s: outcome unknown.)", reason, in_flight);
    bool really = m->entry->origin == ORIGIN_LIVE;
    if (really && m->state->connection->live) request(m, request_of(disconnect, 0));
    STATE_EDIT(m->state, connection, next.error = reason, next.world = "", next.live &= !really,
               next.tainted &= !really);
    start_generation(m, PHASE_LOGIN);
}

static void on_booted(machine *m, const char *because) {
    const connection_state *c = m->state->connection;
    const char *cure = "";
    if (text_contains_folded(because, "password"))
        cure = " Check the account name and the password.";
    else if (strstr(because, "DAT"))
        cure = arena_format(&m->scratch,
                            " Ours are portal iteration %u and language iteration %u, in %s; use the files "
                            "that this server asks for.",
                            c->portal_iteration, c->language_iteration, c->dat_dir);
    size_t length = strlen(because);
    end_connection(m, "The server %s%s%s%s%s",
                   c->phase == PHASE_CONNECTING ? "refused the login" : "ended the session",
                   length && !strchr(" ,.:", because[0]) ? ": " : "", because,
                   length && strchr(".!", because[length - 1]) ? "" : ".", cure);
}

static void on_character_error(machine *m, uint32_t code) {
    enum { ACCOUNT_IN_USE = 1, SHUTTING_DOWN = 4, BAD_ACCOUNT = 9, NO_ACCOUNT = 10, FULL = 21 };
    bool logging_in = m->state->connection->phase <= PHASE_CONNECTING;
    if (code == ACCOUNT_IN_USE && logging_in)
        end_connection(
            m, "The account is still connected. Close the other client, or wait a minute, and try again.");
    else if (code == ACCOUNT_IN_USE)
        end_connection(m, "Another client logged in to this account, so the server closed this connection.");
    else if (code == SHUTTING_DOWN)
        end_connection(m, "The server is shutting down. Try again later.");
    else if (!logging_in)
        return;
    else if (code == BAD_ACCOUNT || code == NO_ACCOUNT)
        end_connection(m, "The server has no such account. Check its name.");
    else if (code == FULL)
        end_connection(m, "The server is full or closed. Try again later.");
    else
        end_connection(m, "The server refused the login with error %u. Try again later.", code);
}

static void on_netd_restarted(machine *m) {
    const connection_state *c = m->state->connection;
    if (m->entry->origin == ORIGIN_LIVE) {
        request(m, request_of(disconnect, 0)); // if it is we who lost track, netd may still be connected
        STATE_EDIT(m->state, connection, next.starting = 0);
        c = m->state->connection;
    }
    if (c->phase == PHASE_LOGIN && !c->live)
        start_generation(m, PHASE_LOGIN);
    else
        end_connection(m, "The network process (netd) stopped, and the connection with it. Log in again.");
}

static void apply(machine *m, const message *entry) {
    const connection_state *c = m->state->connection;
    const banned_event *ban = entry->banned;
    switch (entry->type) {
    case COMMAND_logout:
        if (c->live || c->phase != PHASE_LOGIN) end_connection(m, "%s", "");
        break;
    case EVENT_disconnected: {
        const char *reason = entry->disconnected->reason;
        if (c->phase != PHASE_LOGIN || entry->origin == ORIGIN_LIVE || reason[0])
            end_connection(m, "%s", reason);
        break;
    }
    case EVENT_booted: on_booted(m, entry->booted->reason); break;
    case EVENT_banned:
        end_connection(m, "The account is banned for another %s%s. Wait, or ask the server's administrators.",
                       contract_duration_text(ban->seconds_left).text, ban->reason);
        break;
    case EVENT_patch_offered:
        end_connection(m,
                       "The server wants to patch the DAT files, which Arwic does not support. Ours are "
                       "portal iteration "
                       "%u and language iteration %u; get the server's own files and choose their folder.",
                       c->portal_iteration, c->language_iteration);
        break;
    case EVENT_character_error: on_character_error(m, entry->character_error->code); break;
    case EVENT_netd_restarted: on_netd_restarted(m); break;
    default: break;
    }
}

const owner endings_owner = {.apply = apply};
