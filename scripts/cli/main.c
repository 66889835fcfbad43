// arwic: the one command.
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "scripts/cli/command_line.h"
#include "scripts/cli/commands/groups.h"
#include "scripts/cli/help.h"
#include "scripts/cli/password.h"
#include "scripts/cli/print.h"

static bool fail_unknown_command(invocation *inv, failure *why) {
    const char *word = inv->arguments[0];
    const char *subcommands = help_subcommand_names(inv->groups, word, &inv->memory);
    if (subcommands[0]) return usage_failed(inv, why, "`%s` needs one of: %s", word, subcommands);
    return usage_failed(inv, why, "there is no command '%s'", word);
}

static bool run(invocation *inv, failure *why) {
    if (invocation_has_option(inv, "--version")) {
        print_line("arwic %s", ARWIC_VERSION);
        return true;
    }
    if (!inv->command) {
        bool wants_help = invocation_has_option(inv, "--help");
        if (wants_help && help_print_overview(inv->groups, inv->arguments[0])) return true;
        return fail_unknown_command(inv, why);
    }
    if (invocation_has_option(inv, "--help")) {
        help_print_command(inv->command);
        return true;
    }
    if (invocation_has_option(inv, "--instance"))
        setenv("ARWIC_INSTANCE", invocation_option(inv, "--instance"), 1);
    return inv->command->run(inv, why);
}

// Opens /dev/null on each closed standard stream, so that no socket or lock gets its number. It is opened
// for the opposite direction, so that using the stream still fails.
static void fill_closed_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0) open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv) {
    fill_closed_streams();
    file_survive_size_limit();
    static invocation inv; // never released: exiting closes the bus faster than nng does
    password_take_from_environment(&inv);
    failure why = {""};
    bool done = command_line_parse(&inv, command_groups, argc, argv, &why);
    if (done) done = run(&inv, &why);
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (done && !written) done = failed(&why, "cannot write the output: %s", strerror(errno));
    if (done) return EXIT_SUCCESS;

    if (inv.usage_error) {
        const char *name = inv.command ? inv.command->name : "";
        print_note("arwic: %s; see `arwic %s%s--help`", why.text, name, name[0] ? " " : "");
        return EXIT_USAGE;
    }
    if (why.text[0]) print_note("arwic: %s", why.text);
    return EXIT_FAILURE;
}
