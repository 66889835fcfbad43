// The command that runs a practice realm by itself.
#include "scripts/cli/invocation.h"
#include "scripts/cli/process.h"

static bool run_realm(invocation *inv, failure *why) {
    const char *named = invocation_option(inv, "--dat-dir");
    file_path folder = named ? path_format("%s", named) : path_of_sample_data();
    const char **arguments = arena_take(&inv->memory, inv->argument_count + 3, sizeof *arguments);
    arguments[0] = "--dat-dir";
    arguments[1] = folder.text;
    memcpy(arguments + 2, inv->arguments, inv->argument_count * sizeof *arguments);
    return process_exec("realm", arguments, why);
}

// clang-format off
static const command commands[] = {
    {"realm", "[OPTIONS]", .run = run_realm, .forwards_arguments = true,
     .summary = "Run a practice realm in the foreground, and print its port.",
     .details = "It listens on this computer only, and uses the sample data unless --dat-dir names other. "
                "--port N chooses the port, and --save FILE keeps its characters. docs/practice-realm.md "
                "lists the options that make it misbehave for tests."},
};
// clang-format on

const command_group realm_commands = {"Running", commands, COUNT_OF(commands)};
