#include "statesvc/owners/disconnect.h"

#include "common/base/text.h"
#include "common/rules/contract_text.h"
#include "common/rules/server_text.h"
#include "statesvc/owners/connection.h"
#include "statesvc/owners/entry.h"
#include "statesvc/owners/phase.h"

static const char *request_in_flight(const app_state *s) {
    if (s->connection->pending != PENDING_NONE) return pending_text(s->connection->pending);
    if (s->player->activity == ACTIVITY_GIVING) return "give";
    if (s->player->activity == ACTIVITY_USING) return "use";
    return NULL;
}

void disconnect_with_reason(machine *m, const char *format, ...) {
    const char *reason = FORMAT_ARGUMENTS(&m->scratch, format);
    const char *in_flight = request_in_flight(m->state);
    if (reason[0] && in_flight)
        reason = arena_format(&m->scratch, "%s (The request to %s: outcome unknown.)", reason, in_flight);
    connection_end(m, reason);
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
    const char *action = c->phase == PHASE_CONNECTING ? "refused the login" : "ended the session";
    const char *separator = length && !strchr(" ,.:", because[0]) ? ": " : "";
    const char *full_stop = length && strchr(".!", because[length - 1]) ? "" : ".";
    disconnect_with_reason(m, "The server %s%s%s%s%s", action, separator, because, full_stop, cure);
}

static void on_character_error(machine *m, uint32_t code) {
    bool logging_in = m->state->connection->phase <= PHASE_CONNECTING;
    const char *reason = server_text_fatal_error(code, logging_in, &m->scratch);
    if (reason) disconnect_with_reason(m, "%s", reason);
}

static void on_netd_restarted(machine *m) {
    const connection_state *c = m->state->connection;
    entry_request(m, request_of(disconnect, 0)); // if statesvc lost its journal, netd may still be connected
    if (c->phase == PHASE_LOGIN && !c->live)
        phase_advance(m, ON_DISCONNECTED);
    else
        disconnect_with_reason(
            m, "The network process (netd) stopped, and the connection with it. Log in again.");
}

static void apply(machine *m, const message *entry) {
    const connection_state *c = m->state->connection;
    const banned_event *ban = entry->banned;
    switch (entry->type) {
    case COMMAND_logout:
        if (c->live || c->phase != PHASE_LOGIN) connection_end(m, "");
        break;
    case EVENT_disconnected: {
        const char *reason = entry->disconnected->reason;
        if (c->phase != PHASE_LOGIN || entry_may(m)->control || reason[0])
            disconnect_with_reason(m, "%s", reason);
        break;
    }
    case EVENT_booted: on_booted(m, entry->booted->reason); break;
    case EVENT_banned:
        disconnect_with_reason(
            m, "The account is banned for another %s%s. Wait, or ask the server's administrators.",
            contract_duration_text(ban->seconds_left).text, ban->reason);
        break;
    case EVENT_patch_offered:
        if (c->relayed) break; // the game may take the patch and play on
        disconnect_with_reason(
            m,
            "The server wants to patch the DAT files, which Arwic does not support. Ours are "
            "portal iteration %u and language iteration %u; get the server's own files and choose their "
            "folder.",
            c->portal_iteration, c->language_iteration);
        break;
    case EVENT_character_error: on_character_error(m, entry->character_error->code); break;
    case EVENT_game_data_lost:
        if (c->relayed) break; // the game has its own copy open
        disconnect_with_reason(
            m, "The game data is gone: %s. Put it back, or choose its folder, and log in again.",
            entry->game_data_lost->reason);
        break;
    case EVENT_netd_restarted: on_netd_restarted(m); break;
    default: break;
    }
}

const owner disconnect_owner = {.apply = apply};
