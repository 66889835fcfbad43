// uiproc: shows statesvc's state and sends it the player's commands.
#include <stdio.h>
#include <stdlib.h>

#include "common/base/files.h"
#include "common/base/instance.h"
#include "common/base/log.h"
#include "common/base/options.h"
#include "uiproc/loop.h"
#include "uiproc/map_picture.h"
#include "uiproc/screenshot.h"
#include "uiproc/view_picture.h"

static bool run(const options *given, failure *why) {
    if (given->figure) return screenshot_save_figure(given, why);
    if (given->map) return map_picture_save(given, why);
    if (given->recording) return screenshot_save_recording(given, why);
    if (given->view) return view_picture_save(given, why);
    if (given->screenshot) return screenshot_save(given, why);
    instance_mark_window();
    return loop_run(given, why);
}

int main(int argc, char **argv) {
    options given;
    failure why;
    if (!uiproc_options_parse((const char *const *)argv + (argc > 0), &given, &why))
        return failure_report("uiproc", &why, EXIT_USAGE);
    if (given.help) {
        uiproc_options_print(stdout);
        return EXIT_SUCCESS;
    }
    file_survive_size_limit();
    if (given.log) log_to_file(given.log);
    if (!run(&given, &why)) return failure_report("uiproc", &why, EXIT_FAILURE);
    return EXIT_SUCCESS;
}
