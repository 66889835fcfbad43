// What the commands that read and change the ledger share.
#pragma once

#include "common/store/ledger.h"
#include "common/store/servers.h"
#include "scripts/cli/table.h"

// clang-format off
#define QUEST_LOG_LIST_OPTIONS \
    {"--server", "SERVER", "Only characters of this server."}, \
    {"--account", "NAME", "Only characters of this account."}, JSON_OPTION, CSV_OPTION
#define QUEST_LOG_READY_OPTION {"--ready", NULL, "Only what can be done now."}
#define QUEST_LOG_FAVOURITES_OPTION {"--favourites", NULL, "Only favourites."}
// clang-format on

typedef struct {
    invocation *inv;
    ledger_filter filter; // from those options and --character
    known_servers servers;
    seconds now;
} quest_log;

// Fails if the ledger has no character that --server, --account and --character fit.
bool quest_log_open(quest_log *log, invocation *inv, failure *why);
bool quest_log_open_for(quest_log *log, invocation *inv, const char *name,
                        failure *why); // in place of --character

// The one character that those options fit.
bool quest_log_find_character(const quest_log *log, ledger_character *out, failure *why);

// Prints a table of the rows of one kind. `add_row` may leave a row out. Fails if the ledger is incomplete.
typedef struct {
    ledger_kind kind;
    const table_column *columns;
    void (*add_row)(const quest_log *log, table *t, const ledger_row *row);
    const char *note_if_empty;
} quest_log_listing;

bool quest_log_list(const quest_log *log, const quest_log_listing *listing, failure *why);

// Whether any option narrows the list, so that an empty one says little of the ledger.
bool quest_log_is_filtered(const quest_log *log);

// Its name in aligned text, and its key in the ledger for programs; null for no character.
table_cell quest_log_server_cell(const quest_log *log, const table *t, const ledger_character *c);

table_cell quest_log_text_or_null(const char *text);

// Whether --search is absent, or found in one of the texts.
bool quest_log_search_finds(const invocation *inv, const char *const *texts, size_t count);

// For a command that reads a session, where --server and --account mean nothing.
bool quest_log_check_session_options(invocation *inv, failure *why);

// After remote_connect: waits while the server has yet to finish its answer to `@myquests`.
bool quest_log_wait_for_flags(invocation *inv, failure *why);

// Makes one of the changes of ledger_edits.h. It needs nothing running.
bool quest_log_edit(const message *edit, failure *why);
