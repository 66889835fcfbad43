// The commands that list and abandon contracts.
#include "common/store/ledger.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/table.h"

static const table_column ledger_columns[] = {{"server", "SERVER"},
                                              {"character", "CHARACTER"},
                                              {"id", "ID"},
                                              {"name", "NAME"},
                                              {"stage", NULL},
                                              {"status", "STATUS"},
                                              {"contact", "CONTACT"},
                                              {"contact_location", "CONTACT AT"},
                                              {"quest_location", "QUEST AT"},
                                              {"timed", "TIMED"},
                                              {0}};
static const table_column *const contract_columns = ledger_columns + 2;

// A table with contract_columns leaves out the server and the character.
static void add_contract(table *t, const char *server, const char *character_name, const contract_row *row) {
    const table_cell cells[] = {TEXT_CELL(server),
                                TEXT_CELL(character_name),
                                INTEGER_CELL(row->id),
                                TEXT_CELL(row->name.text),
                                INTEGER_CELL(row->stage),
                                TEXT_CELL(row->status.text),
                                TEXT_CELL(row->contact),
                                TEXT_CELL(row->contact_location.text),
                                TEXT_CELL(row->quest_location.text),
                                TEXT_CELL(row->timed.text)};
    table_add(t, cells + (t->columns - ledger_columns));
}

static bool list_ledger(invocation *inv, failure *why) {
    seconds now = clock_wall();
    ledger all = ledger_read(now, &inv->memory);
    print_lines(stderr, "arwic: ", "arwic: ", all.problems);
    if (all.incomplete && !all.count) return failed(why, "the ledger could not be read");
    table t = table_begin(inv, ledger_columns);
    EACH (const ledger_row, row, all) {
        contract_row described = ledger_describe(row, now);
        add_contract(&t, row->character->server, row->character->name, &described);
    }
    table_end(&t,
              all.problems[0] ? "The ledger has no other contracts." : "The ledger has no contracts yet.");
    return !all.incomplete || failed(why, "the list is incomplete");
}

static void print_contracts(invocation *inv, const app_state *s, const dat_contract_table *definitions) {
    table t = table_begin(inv, contract_columns);
    contract_rows rows = contract_list(s, NULL, definitions, clock_now(), &inv->memory);
    EACH (const contract_row, row, rows) add_contract(&t, "", "", row);
    table_end(&t, s->connection->phase == PHASE_WORLD
                      ? "No contracts."
                      : "No character is in the world; --all reads the ledger.");
}

static bool run_contracts(invocation *inv, failure *why) {
    if (invocation_has_option(inv, "--json") && invocation_has_option(inv, "--csv"))
        return usage_failed(inv, why, "--json and --csv exclude one another");
    if (invocation_has_option(inv, "--all")) return list_ledger(inv, why);
    if (!remote_connect(inv, NULL, why)) return false;
    const app_state *s = bus_state(inv->bus);
    if (!s->contracts.count) {
        print_contracts(inv, s, NULL);
        return true;
    }
    dat_set *data = game_data_open(inv, why);
    if (!data) return false;
    const dat_contract_table *definitions = dat_get_contracts(data, why);
    if (definitions) print_contracts(inv, s, definitions);
    dat_set_close(data);
    return definitions != NULL;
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
                 JSON_OPTION,
                 {"--csv", NULL, "Print it for a spreadsheet."}}},
    {"abandon", "ID", .run = run_abandon,
     .summary = "Abandon a contract."},
};
// clang-format on

const command_group contracts_commands = {"Playing", commands, COUNT_OF(commands)};
