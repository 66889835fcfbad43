#include "statesvc/persist/drafts.h"

#include "common/base/log.h"
#include "common/store/builds.h"
#include "statesvc/owners/creation_state.h"

void drafts_save(machine *m) {
    const creation_state *creation = m->state->creation;
    if (!*creation->account || m->state->connection->tainted) return;
    creation_rules rules;
    failure why;
    if (!creation->unfinished)
        kept_draft_remove(creation->account);
    else if (creation_state_rules(m, &rules, NULL) && draft_check(&rules, &creation->draft, NULL) &&
             !kept_draft_save(&rules, creation->account, &creation->draft, &why))
        log_line("the unfinished character was not saved: %s", why.text);
}

bool drafts_offer(machine *m, message *command, arena *memory) {
    creation_rules rules;
    const char *account = creation_state_account(m, memory);
    if (strcmp(account, m->state->creation->account) == 0 || !creation_state_rules(m, &rules, NULL))
        return false;

    offer_draft_command *offer = arena_take(memory, 1, sizeof *offer);
    failure why;
    kept_result kept = kept_draft_load(&rules, account, &offer->draft, &why);
    offer->problem = kept == KEPT_DAMAGED ? arena_format(memory, "%s", why.text) : "";
    *command = (message){.type = COMMAND_offer_draft, .body = offer};
    return kept != KEPT_NOTHING;
}
