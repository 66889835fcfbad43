#include "statesvc/saving.h"

#include "common/store/ledger.h"
#include "statesvc/creation_drafts.h"

static const seconds DRAFT_PAUSE = 0.5;

bool save_ledger(saving *s, machine *m, failure *why) {
    const connection_state *c = m->state->connection;
    uint64_t version = m->state->versions[PART_contracts];
    if (!is_real(c) || c->phase != PHASE_WORLD || c->pending == PENDING_LOGOFF ||
        (s->contracts_version == version && s->generation == c->generation))
        return true;
    s->contracts_version = version;
    s->generation = c->generation;
    dat_set *data = machine_data(m, NULL);
    return ledger_write(m->state, data ? dat_get_contracts(data, NULL) : NULL, why);
}

seconds save_draft(saving *s, machine *m, bool at_once) {
    uint64_t version = m->state->versions[PART_creation];
    if (version != s->creation_version && is_real(m->state->connection) && s->draft_due == 0)
        s->draft_due = clock_now() + DRAFT_PAUSE;
    s->creation_version = version;
    if (s->draft_due != 0 && (at_once || clock_now() >= s->draft_due)) {
        drafts_save(m);
        s->draft_due = 0;
    }
    return stamp_or_never(s->draft_due);
}
