// Owns the commands that change favourites, timers and quest names. The writing itself is queued, for
// statesvc/persist.
#include "common/store/ledger_edits.h"
#include "statesvc/owners/entry.h"

// A recording's commands never reach the ledger of whoever injects it.
static void queue_edit(machine *m, const message *edit) {
    failure why;
    if (!ledger_edits_check(edit, &why))
        entry_refuse(m, REFUSAL_INVALID, "%s", why.text);
    else if (entry_may(m)->real)
        save_queue_add(&m->saves, &(save_desc){.target = SAVE_LEDGER, .save = edit});
}

static void apply(machine *m, const message *entry) {
    switch (entry->type) {
    case COMMAND_set_favourite:
    case COMMAND_add_timer:
    case COMMAND_rename_timer:
    case COMMAND_remove_timer:
    case COMMAND_import_quest_names: queue_edit(m, entry); break;
    default: break;
    }
}

const owner quest_log_owner = {.apply = apply};
