// arwic: the one command.
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "scripts/cli/help.h"
#include "scripts/cli/output.h"
#include "scripts/cli/password.h"

static bool refuse_unknown(call *c, failure *why) {
    const char *word = c->arguments[0], *under = subcommand_names(word, &c->memory);
    return under[0] ? wrong_call(c, why, "`%s` needs one of: %s", word, under)
                    : wrong_call(c, why, "there is no command '%s'", word);
}

static bool run(call *c, failure *why) {
    if (option_given(c, "--version")) return printf("arwic %s\n", ARWIC_VERSION) > 0;
    if (option_given(c, "--help")) {
        if (c->command) print_command_help(c->command);
        return c->command || print_overview(c->arguments[0]) || refuse_unknown(c, why);
    }
    if (!c->command) return c->argument_count ? refuse_unknown(c, why) : print_overview(NULL);
    if (option_given(c, "--instance")) setenv("ARWIC_INSTANCE", option_text(c, "--instance"), 1);
    return c->command->run(c, why);
}

// A socket or lock that took a closed stream's number would be read or written in its place. The stand-in is
// opened the wrong way round, so that using the stream still fails.
static void fill_closed_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0) open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv) {
    fill_closed_streams();
    static call c; // lasts until the exit, which closes its bus sooner than nng would
    password_take_from_environment(&c);
    failure why = {""};
    bool done = call_parse(&c, argc, argv, &why) && run(&c, &why);
    if ((fflush(stdout) != 0 || ferror(stdout)) && done)
        done = failed(&why, "cannot write the output: %s", strerror(errno));

    const char *name = c.command ? c.command->name : "";
    if (!done && c.wrong)
        print_note("arwic: %s; see `arwic %s%s--help`", why.text, name, name[0] ? " " : "");
    else if (!done && why.text[0])
        print_note("arwic: %s", why.text);
    return done ? EXIT_SUCCESS : c.wrong ? EXIT_USAGE : EXIT_FAILURE;
}
