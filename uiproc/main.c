// uiproc: shows statesvc's state and sends it the player's commands.
#include <stdio.h>
#include <stdlib.h>

#include "common/base/log.h"
#include "uiproc/loop.h"
#include "uiproc/screenshot.h"

enum { EXIT_WRONG_CALL = 2 };

int main(int count, char **arguments) {
    options given;
    failure why;
    if (!options_parse(count, arguments, &given, &why))
        return failure_report("uiproc", &why, EXIT_WRONG_CALL);
    if (given.help) {
        fputs(OPTIONS_HELP, stdout);
        return EXIT_SUCCESS;
    }
    if (given.log) log_to_file(given.log);
    bool done = given.figure       ? screenshot_save_figure(&given, &why)
                : given.screenshot ? screenshot_save(&given, &why)
                                   : run_window(&given, &why);
    return done ? EXIT_SUCCESS : failure_report("uiproc", &why, EXIT_FAILURE);
}
