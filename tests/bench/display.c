// For benchmarks that open a window.
#include "display.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/paths.h"
#include "product.h"
#include "scripts/cli/process.h"
#include "tests/support/support.h"

// The number comes down a pipe of its own: Xvfb's output has a complaint for each display already in use.
pid_t display_start(void) {
    int ends[2], quiet = open("/dev/null", O_WRONLY | O_CLOEXEC);
    require(pipe2(ends, O_CLOEXEC) == 0);
    failure why;
    pid_t server = process_start(&(process_desc){"/usr/bin/Xvfb",
                                                 ARGUMENTS("-displayfd", READY_FD_TEXT, "-nolisten", "tcp",
                                                           "-noreset", "-screen", "0", "1920x1080x24"),
                                                 .output = quiet, .ready = ends[1]},
                                 &why);
    require_ok(server > 0, why);
    close(ends[1]);
    close(quiet);

    char number[16];
    FILE *said = fdopen(ends[0], "r");
    require(said && fgets(number, sizeof number, said));
    fclose(said);
    number[strcspn(number, "\n")] = '\0';
    setenv("DISPLAY", path_format(":%s", number).text, 1);
    unsetenv("WAYLAND_DISPLAY");
    return server;
}
