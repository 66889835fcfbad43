// netd: speaks ACE's protocol, and publishes what it hears as events.
#include <stdio.h>
#include <stdlib.h>

#include "common/base/files.h"
#include "common/base/log.h"
#include "common/base/options.h"
#include "common/base/waker.h"
#include "netd/capture/decode.h"
#include "netd/capture/replay_print.h"
#include "netd/service.h"

typedef struct {
    const char *log, *decode, *recording;
    bool help;
} netd_options;

#define FIELD(parser, member) .parse = parser, .offset = offsetof(netd_options, member)

static const option_spec table[] = {
    {"--log", "FILE", "Log to this file.", FIELD(options_parse_text, log)},
    {"--decode", "FILE.pcap", "Print a capture's game messages, and exit.",
     FIELD(options_parse_text, decode)},
    {"--recording", "FILE.pcap", "Print a capture's events as the lines of a recording, and exit.",
     FIELD(options_parse_text, recording)},
    {"--help", NULL, "Print this.", FIELD(options_parse_flag, help)},
    {0},
};

int main(int argc, char **argv) {
    netd_options given = {0};
    failure why;
    if (!options_parse(table, (const char *const *)argv + (argc > 0), &given, &why))
        return failure_report("netd", &why, EXIT_USAGE);
    if (given.help) {
        options_print_help("Usage: netd [OPTION]...", table, stdout);
        return EXIT_SUCCESS;
    }
    file_survive_size_limit();
    if (given.log) log_to_file(given.log);
    if (given.decode) {
        // This is how `arwic decode` runs, so a failure carries that name.
        if (!decode_capture(given.decode, stdout, stderr, &why))
            return failure_report("arwic", &why, EXIT_FAILURE);
        return EXIT_SUCCESS;
    }
    if (given.recording)
        return replay_print(given.recording, stdout, &why) ? EXIT_SUCCESS
                                                           : failure_report("arwic", &why, EXIT_FAILURE);
    if (!service_run(waker_watch_stop_signals(), &why)) return failure_report("netd", &why, EXIT_FAILURE);
    return EXIT_SUCCESS;
}
