// notifier: raises desktop notifications for the ledger's deadlines. `arwic notify` becomes this program.
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/options.h"
#include "common/base/waker.h"
#include "scripts/notifier/desktop.h"
#include "scripts/notifier/service.h"

typedef struct {
    bool autostart, window, detach, check, help;
} notifier_options;

#define FLAG(member) .parse = options_parse_flag, .offset = offsetof(notifier_options, member)

static const option_spec table[] = {
    {"--autostart", NULL, "Run only while the setting is on, and print to a log.", FLAG(autostart)},
    {"--window", NULL, "Be silent while the setting is off.", FLAG(window)},
    {"--detach", NULL, "Go on in the background.", FLAG(detach)},
    {"--check", NULL, "Say what the desktop lacks, if anything, and exit.", FLAG(check)},
    {"--help", NULL, "Print this.", FLAG(help)},
    {0},
};

static bool check_desktop(failure *why) {
    desktop d;
    if (!desktop_open(&d, -1, why)) return false;
    bool found = desktop_check_daemon(&d, why);
    desktop_close(&d);
    return found;
}

static bool run(const notifier_options *given, failure *why) {
    if (given->check) return check_desktop(why);
    if (given->detach) {
        closefrom(STDERR_FILENO + 1);
        if (daemon(0, 0) != 0) return failed(why, "cannot go into the background: %s", strerror(errno));
    }
    file_survive_size_limit();
    signal(SIGPIPE, SIG_IGN);
    service_mode mode = given->window ? SERVICE_FOR_WINDOW : SERVICE_BY_HAND;
    if (given->autostart) {
        mode = SERVICE_AUTOSTART;
        file_path log = path_in_state("notifier.log");
        file_make_folders(path_parent(log.text).text, NULL);
        log_to_file(log.text);
    }
    return service_run(mode, waker_watch_stop_signals(), why);
}

int main(int argc, char **argv) {
    notifier_options given = {0};
    failure why;
    if (!options_parse(table, (const char *const *)argv + (argc > 0), &given, &why))
        return failure_report("notifier", &why, EXIT_USAGE);
    if (given.help) {
        options_print_help("Usage: notifier [OPTION]...", table, stdout);
        return EXIT_SUCCESS;
    }
    return run(&given, &why) ? EXIT_SUCCESS : failure_report("arwic", &why, EXIT_FAILURE);
}
