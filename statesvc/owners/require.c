#include "statesvc/owners/require.h"

bool require_phase(machine *m, phase wanted) {
    static const char *const where[] = {
        [PHASE_LOGIN] = "at the login screen",   [PHASE_CONNECTING] = "connecting",
        [PHASE_SELECT] = "at character select",  [PHASE_CREATE] = "creating a character",
        [PHASE_ENTERING] = "entering the world", [PHASE_WORLD] = "in the world"};
    phase now = m->state->connection->phase;
    if (now == wanted) return true;
    return entry_refuse(m, REFUSAL_WRONG_PHASE, "that is done %s%s, and you are %s",
                        wanted == PHASE_CREATE ? "while " : "", where[wanted], where[now]);
}

bool require_own_client(machine *m) {
    if (!entry_may(m)->watch_only) return true;
    return entry_refuse(m, REFUSAL_OFFLINE, "%s", entry_may(m)->denied);
}

bool require_server(machine *m) {
    if (entry_may(m)->ask) return true;
    return entry_refuse(m, REFUSAL_OFFLINE, "%s", entry_may(m)->denied);
}

bool require_irreversible_allowed(machine *m) {
    if (entry_may(m)->irreversible) return true;
    if (!require_server(m)) return false;
    return entry_refuse(m, REFUSAL_TAINTED, "%s", entry_may(m)->denied);
}

bool require_no_pending(machine *m) {
    pending what = m->state->connection->pending;
    if (what == PENDING_NONE) return true;
    return entry_refuse(m, REFUSAL_BUSY, "the server has yet to answer the request to %s",
                        pending_text(what));
}

bool require_alive(machine *m) {
    if (!m->state->danger->dead) return true;
    return entry_refuse(m, REFUSAL_BUSY, "you have died, and will wake at your lifestone in a moment");
}
