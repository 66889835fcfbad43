// For benchmarks that open a window.
#include "display.h"

#include <stdlib.h>

#include "common/base/paths.h"
#include "product.h"

pid_t display_start(void) {
    long number;
    pid_t server = product_serve(
        "/usr/bin/Xvfb",
        ARGUMENTS("-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1920x1080x24"),
        &number);
    setenv("DISPLAY", path_format(":%ld", number).text, 1);
    unsetenv("WAYLAND_DISPLAY");
    return server;
}
