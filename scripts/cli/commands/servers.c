// The commands that show the known servers, and import more.
#include "common/store/servers_import.h"
#include "common/store/servers_xml.h"
#include "scripts/cli/print.h"
#include "scripts/cli/table.h"

static bool run_servers(invocation *inv, failure *why) {
    settings saved;
    known_servers known;
    if (!settings_load(&saved, &inv->memory, why)) return false;
    if (!servers_load(&known, &saved, &inv->memory, why)) return false;
    static const table_column columns[] = {{"name", "Name"}, {"address", "Address"}, {0}};
    table t = table_begin(inv, columns);
    EACH (const known_server, server, known.servers)
        table_add(&t, (table_cell[]){TEXT_CELL(server->name), TEXT_CELL(server->address)});
    table_end(&t, "No servers are known. `arwic servers import FILE` adds those of a list.");
    return true;
}

static bool run_import(invocation *inv, failure *why) {
    import_servers_command list;
    import_outcome outcome;
    if (!servers_xml_read(inv->arguments[0], &list, &inv->memory, why)) return false;
    if (!servers_import(&list, &outcome, &inv->memory, why)) return false;
    EACH (const char *, note, outcome.notes) print_line("%s", *note);
    print_line("%s", servers_import_summary(&outcome, &inv->memory));
    return true;
}

// clang-format off
static const command commands[] = {
    {"servers", .options = {JSON_OPTION}, .run = run_servers,
     .summary = "List the known servers, whose names can stand for their addresses."},
    {"servers import", "FILE", .run = run_import,
     .summary = "Add the servers of the community's Servers.xml, or ThwargLauncher's UserServerList.xml.",
     .details = "FILE may be -, for standard input. Nothing is downloaded. A known name takes the list's address, "
                "and entries that cannot be used are passed over and named."},
};
// clang-format on

const command_group servers_commands = {"Running", commands, COUNT_OF(commands)};
