#include "display.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/paths.h"
#include "product.h"
#include "tests/support/support.h"

// The display number is read from its own pipe, because Xvfb prints a warning for each display already in
// use.
pid_t display_start(void) {
    int ends[2];
    int null_fd = open("/dev/null", O_WRONLY | O_CLOEXEC);
    require(pipe2(ends, O_CLOEXEC) == 0);
    failure why;
    pid_t server =
        process_start(&(process_desc){.path = "/usr/bin/Xvfb",
                                      .arguments = ARGUMENTS("-displayfd", READY_FD_TEXT, "-nolisten", "tcp",
                                                             "-noreset", "-screen", "0", "1920x1080x24"),
                                      .output = null_fd,
                                      .ready = ends[1]},
                      &why);
    require_ok(server > 0, why);
    close(ends[1]);
    close(null_fd);

    char number[16];
    FILE *number_pipe = fdopen(ends[0], "r");
    require(number_pipe && fgets(number, sizeof number, number_pipe));
    fclose(number_pipe);
    number[strcspn(number, "\n")] = '\0';
    setenv("DISPLAY", path_format(":%s", number).text, 1);
    unsetenv("WAYLAND_DISPLAY");
    return server;
}
