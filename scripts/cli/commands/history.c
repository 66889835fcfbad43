// The command that lists what has been completed.
#include "common/store/ledger_history.h"
#include "scripts/cli/quest_log.h"

static bool run_history(invocation *inv, failure *why) {
    static const table_column columns[] = {{"completed_at", "COMPLETED"},
                                           {"server", "SERVER"},
                                           {"character", "CHARACTER"},
                                           {"account", NULL},
                                           {"id", NULL},
                                           {"flag", NULL},
                                           {"name", "NAME"},
                                           {"ready_at", "READY AGAIN"},
                                           {0}};
    uint32_t limit = UINT32_MAX;
    quest_log log;
    ledger_history history;
    if (!invocation_option_u32(inv, "--last", &limit, why) || !quest_log_open(&log, inv, why)) return false;
    if (!ledger_history_read(&log.filter, limit, &history, &inv->memory, why)) return false;
    table t = table_begin(inv, columns);
    EACH (const ledger_completion, c, history)
        table_add(
            &t, (table_cell[]){TIME_CELL(c->at), quest_log_server_cell(&log, &t, &c->character),
                               TEXT_CELL(c->character.name), quest_log_text_or_null(c->character.account),
                               c->contract ? INTEGER_CELL(c->contract) : NULL_CELL,
                               quest_log_text_or_null(c->flag), TEXT_CELL(c->name), TIME_CELL(c->ready_at)});
    table_end(&t, quest_log_is_filtered(&log) ? "Nothing in the ledger fits that."
                                              : "Arwic has seen nothing completed yet.");
    return true;
}

// clang-format off
static const command commands[] = {
    {"history", .run = run_history,
     .summary = "List the quests that your characters have completed, the latest first. Needs nothing running.",
     .options = {{"--last", "N", "Only the latest N."},
                 QUEST_LOG_FAVOURITES_OPTION,
                 QUEST_LOG_LIST_OPTIONS}},
};
// clang-format on

const command_group history_commands = {"Playing", commands, COUNT_OF(commands)};
