// statesvc: the process that owns the state.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/options.h"
#include "common/base/waker.h"
#include "statesvc/service.h"

typedef struct {
    const char *log;
    bool help;
} statesvc_options;

#define FIELD(parser, member) .parse = parser, .offset = offsetof(statesvc_options, member)

static const option_spec table[] = {
    {"--log", "FILE", "Log to this file.", FIELD(options_parse_text, log)},
    {"--help", NULL, "Print this.", FIELD(options_parse_flag, help)},
    {0},
};

int main(int argc, char **argv) {
    statesvc_options given = {0};
    failure why;
    if (!options_parse(table, (const char *const *)argv + (argc > 0), &given, &why))
        return failure_report("statesvc", &why, EXIT_USAGE);
    if (given.help) {
        options_print_help("Usage: statesvc [OPTION]...", table, stdout);
        return EXIT_SUCCESS;
    }
    file_survive_size_limit();
    int callers_stderr = dup(STDERR_FILENO);
    if (given.log) log_to_file(given.log);
    if (service_run(waker_watch_stop_signals(), &why)) return EXIT_SUCCESS;
    dup2(callers_stderr, STDERR_FILENO); // the log may be on the disk that is full
    return failure_report("statesvc", &why, EXIT_FAILURE);
}
