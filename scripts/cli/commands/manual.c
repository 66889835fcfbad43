// The command that prints the manual page and bash completion.
#include "scripts/cli/help.h"
#include "scripts/cli/invocation.h"
#include "scripts/cli/process.h"

static bool run_manual(invocation *inv, failure *why) {
    enum { FORM_MAN, FORM_BASH };
    unsigned form;
    if (!invocation_argument_choice(inv, 0, ARGUMENTS("man", "bash"), &form, why)) return false;
    if (form == FORM_MAN)
        help_print_manual_page(inv->groups);
    else
        help_print_bash_completion(inv->groups);
    return true;
}

// clang-format off
static const command commands[] = {
    {"manual", "man|bash", .run = run_manual,
     .summary = "Print the manual page, or completion for bash."},
};
// clang-format on

const command_group manual_commands = {"Running", commands, COUNT_OF(commands)};
