// The commands that list and abandon contracts.
#include "common/store/catalog.h"
#include "scripts/cli/calendar.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/print.h"
#include "scripts/cli/quest_log.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"

// clang-format off
#define CONTRACT_COLUMNS \
    {"id", "ID"}, {"name", "NAME"}, {"stage", NULL}, {"status", "STATUS"}, {"contact", "CONTACT"}, \
    {"contact_location", "CONTACT AT"}, {"quest_location", "QUEST AT"}, {"timed", "TIMED"}
#define CONTRACT_CELLS(row, stage_cell) \
    INTEGER_CELL((row)->id), TEXT_CELL((row)->name.text), stage_cell, TEXT_CELL((row)->status.text), \
    TEXT_CELL((row)->contact), TEXT_CELL((row)->contact_location.text), TEXT_CELL((row)->quest_location.text), \
    TEXT_CELL((row)->timed.text)
// clang-format on

// Every character's, from the ledger.

static void add_ledger_row(const quest_log *log, table *t, const ledger_row *row) {
    if (!catalog_mentions(row->wording, invocation_option(log->inv, "--search"))) return;
    contract_row described = ledger_describe(row, log->now);
    table_add(t,
              (table_cell[]){quest_log_server_cell(log, t, row->character), TEXT_CELL(row->character->name),
                             CONTRACT_CELLS(&described, INTEGER_CELL(row->stage)),
                             quest_log_text_or_null(row->character->account), BOOL_CELL(row->held),
                             TIME_CELL(ledger_known_at(row)), TIME_CELL(row->repeats_at)});
}

static bool list_ledger(invocation *inv, failure *why) {
    static const table_column columns[] = {
        {"server", "SERVER"}, {"character", "CHARACTER"}, CONTRACT_COLUMNS,   {"account", NULL},
        {"held", "HELD"},     {"seen_at", "SEEN"},        {"ready_at", NULL}, {0}};
    quest_log log;
    if (!quest_log_open(&log, inv, why)) return false;
    return quest_log_list(&log,
                          &(quest_log_listing){.kind = LEDGER_KIND_CONTRACT,
                                               .columns = columns,
                                               .add_row = add_ledger_row,
                                               .note_if_empty = "The ledger has no contracts yet."},
                          why);
}

// One character's, from its session.

static bool is_wanted(const invocation *inv, const catalog_row *row) {
    if (invocation_has_option(inv, "--ready") && row->contract.standing != CONTRACT_READY) return false;
    if (invocation_has_option(inv, "--favourites") && !row->favourite) return false;
    return row->held || invocation_has_option(inv, "--catalog");
}

static const char *note_if_empty(const invocation *inv, const app_state *s, bool any_left_out) {
    if (!invocation_has_option(inv, "--catalog") && s->connection->phase != PHASE_WORLD)
        return "No character is in the world; --all reads the ledger.";
    return any_left_out ? "No contract fits that." : "No contracts.";
}

static void print_contracts(invocation *inv, const app_state *s, const dat_contract_table *definitions) {
    static const table_column held_columns[] = {CONTRACT_COLUMNS, {0}};
    static const table_column catalog_columns[] = {CONTRACT_COLUMNS,           {"held", "HELD"},
                                                   {"favourite", "FAVOURITE"}, {"seen_at", NULL},
                                                   {"ready_at", NULL},         {0}};
    bool whole = invocation_has_option(inv, "--catalog");
    catalog_stored stored = {0};
    failure why;
    bool needs_ledger = whole || invocation_has_option(inv, "--favourites");
    if (needs_ledger && !catalog_load(s, &stored, &inv->memory, &why)) print_note("arwic: %s", why.text);
    catalog_rows rows = catalog_list(&(catalog_desc){.state = s,
                                                     .stored = &stored,
                                                     .table = definitions,
                                                     .search = invocation_option(inv, "--search"),
                                                     .now = clock_now()},
                                     &inv->memory);
    table t = table_begin(inv, whole ? catalog_columns : held_columns);
    EACH (const catalog_row, row, rows) {
        if (!is_wanted(inv, row)) continue;
        table_cell stage = row->known ? INTEGER_CELL(row->contract.stage) : NULL_CELL;
        table_add(&t, (table_cell[]){CONTRACT_CELLS(&row->contract, stage), BOOL_CELL(row->held),
                                     BOOL_CELL(row->favourite), TIME_CELL(row->known_at),
                                     TIME_CELL(row->ready_at)});
    }
    table_end(&t, note_if_empty(inv, s, whole || s->contracts.count));
}

static bool print_with_game_data(invocation *inv, const app_state *s, failure *why) {
    dat_set *data = game_data_open(inv, why);
    if (!data) return false;
    const dat_contract_table *definitions = dat_get_contracts(data, why);
    if (definitions) print_contracts(inv, s, definitions);
    dat_set_close(data);
    return definitions != NULL;
}

// With nothing running, the catalogue is of nobody.
static bool list_catalog(invocation *inv, failure *why) {
    if (instance_is_running() || invocation_has_option(inv, "--character")) {
        if (!remote_connect(inv, NULL, why) || !quest_log_wait_for_flags(inv, why)) return false;
        return print_with_game_data(inv, bus_state(inv->bus), why);
    }
    app_state *nobody = state_new();
    bool printed = print_with_game_data(inv, nobody, why);
    state_free(nobody);
    return printed;
}

static bool run_contracts(invocation *inv, failure *why) {
    if (!table_check_format(inv, why)) return false;
    if (invocation_has_option(inv, "--ics")) return calendar_run(inv, why);
    if (invocation_has_option(inv, "--all") && invocation_has_option(inv, "--catalog"))
        return usage_failed(inv, why, "--all and --catalog exclude one another");
    if (invocation_has_option(inv, "--all")) return list_ledger(inv, why);
    if (!quest_log_check_session_options(inv, why)) return false;
    if (invocation_has_option(inv, "--catalog")) return list_catalog(inv, why);
    if (!remote_connect(inv, NULL, why)) return false;
    const app_state *s = bus_state(inv->bus);
    if (s->contracts.count && !game_data_is_missing(inv)) return print_with_game_data(inv, s, why);
    print_contracts(inv, s, NULL);
    return true;
}

static bool is_gone(const app_state *s, const void *id) {
    return !state_find(s, PART_contracts, *(const uint32_t *)id);
}

static bool run_abandon(invocation *inv, failure *why) {
    uint32_t id;
    if (!invocation_argument_u32(inv, 0, &id, why)) return false;
    if (!remote_connect(inv, NULL, why)) return false;
    if (!remote_call(inv, command_of(abandon, .id = id, .confirmed = true), why)) return false;
    if (!remote_wait(inv, is_gone, &id, "the server to remove the contract", why)) return false;
    const connection_state *connection = bus_state(inv->bus)->connection;
    return connection->phase == PHASE_WORLD ||
           failed(why, "the character left the world first, so the outcome is unknown. %s",
                  connection->error);
}

// clang-format off
static const command commands[] = {
    {"contracts", .run = run_contracts,
     .summary = "List the character's contracts, as the panel shows them.",
     .options = {{"--all", NULL, "Read the ledger: every character on every server. Needs nothing running."},
                 {"--catalog", NULL, "Every contract in the game data, held or not."},
                 {"--search", "TEXT", "Only those with TEXT in their name, NPCs or description; or #ID."},
                 QUEST_LOG_READY_OPTION,
                 QUEST_LOG_FAVOURITES_OPTION,
                 QUEST_LOG_LIST_OPTIONS,
                 {"--ics", NULL, "With --all: print a calendar of when each wait ends or time runs out."}}},
    {"abandon", "ID", .run = run_abandon,
     .summary = "Abandon a contract."},
};
// clang-format on

const command_group contracts_commands = {"Playing", commands, COUNT_OF(commands)};
