#include "statesvc/persist/autosave.h"

#include "common/store/ledger.h"
#include "statesvc/persist/drafts.h"

static const seconds DRAFT_PAUSE = 0.5;

bool autosave_ledger(autosave *s, machine *m, failure *why) {
    const connection_state *c = m->state->connection;
    uint64_t version = m->state->versions[PART_contracts];
    if (!session_may(c, ORIGIN_LIVE)->persist || c->phase != PHASE_WORLD || c->pending == PENDING_LOGOFF ||
        (s->contracts_version == version && s->generation == c->generation))
        return true;
    s->contracts_version = version;
    s->generation = c->generation;
    dat_set *data = game_data_get(&m->data, c->dat_dir, NULL);
    return ledger_write(m->state, data ? dat_get_contracts(data, NULL) : NULL, why);
}

seconds autosave_draft(autosave *s, machine *m, bool at_once) {
    uint64_t version = m->state->versions[PART_creation];
    if (version != s->creation_version && session_may(m->state->connection, ORIGIN_LIVE)->persist &&
        s->draft_due == 0)
        s->draft_due = clock_now() + DRAFT_PAUSE;
    s->creation_version = version;
    if (s->draft_due != 0 && (at_once || clock_now() >= s->draft_due)) {
        drafts_save(m);
        s->draft_due = 0;
    }
    return s->draft_due != 0 ? s->draft_due : NEVER;
}
