// The command that becomes the notifier.
#include "scripts/cli/invocation.h"
#include "scripts/cli/process.h"

static bool run_notify(invocation *inv, failure *why) {
    const char *mode = invocation_has_option(inv, "--autostart") ? "--autostart" : NULL;
    return process_exec("notifier", ARGUMENTS(mode), why);
}

// clang-format off
static const command commands[] = {
    {"notify", .run = run_notify,
     .summary = "Stay running with no window, and raise a desktop notification when a wait ends.",
     .details = "It covers every character in the ledger, and also warns before a time limit runs out. "
                "`arwic settings notifications on` runs it in the background, now and at each login.",
     .options = {{"--autostart", NULL, "Run only while the setting is on, and print to a log."}}},
};
// clang-format on

const command_group notify_commands = {"Playing", commands, COUNT_OF(commands)};
