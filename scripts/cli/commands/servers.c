// The command that shows the known servers, and imports more.
#include "common/store/servers_import.h"
#include "common/store/servers_xml.h"
#include "scripts/cli/print.h"
#include "scripts/cli/table.h"

static bool list_servers(invocation *inv, failure *why) {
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

static bool import_list(invocation *inv, const char *path, failure *why) {
    import_servers_command list;
    import_outcome outcome;
    if (!servers_xml_read(path, &list, &inv->memory, why)) return false;
    if (!servers_import(&list, &outcome, &inv->memory, why)) return false;
    EACH (const char *, note, outcome.notes) print_line("%s", *note);
    print_line("%s", servers_import_summary(&outcome, &inv->memory));
    return true;
}

static bool run_servers(invocation *inv, failure *why) {
    if (!inv->argument_count) return list_servers(inv, why);
    if (strcmp(inv->arguments[0], "import") != 0)
        return usage_failed(inv, why, "did not expect '%s'", inv->arguments[0]);
    if (inv->argument_count < 2) return usage_failed(inv, why, "expected FILE after import");
    if (invocation_has_option(inv, "--json")) return usage_failed(inv, why, "import has no option --json");
    return import_list(inv, inv->arguments[1], why);
}

// clang-format off
static const command commands[] = {
    {"servers", "[import] [FILE]", .options = {JSON_OPTION}, .run = run_servers,
     .summary = "List the servers that go by name, or import more.",
     .details = "FILE is the community's Servers.xml or ThwargLauncher's UserServerList.xml, or - for standard "
                "input. Nothing is downloaded. A known name takes the list's address, and entries that cannot "
                "be used are passed over and named."},
};
// clang-format on

const command_group servers_commands = {"Running", commands, COUNT_OF(commands)};
