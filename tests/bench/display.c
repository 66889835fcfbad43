// For benchmarks that open a window.
#include "display.h"

#include <stdlib.h>

#include "common/base/files.h"
#include "product.h"
#include "tests/support/support.h"

pid_t display_start(void) {
    file_path announced = scratch_file("display", "");
    pid_t server = product_start(
        "/usr/bin/Xvfb",
        ARGUMENTS("-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1920x1080x24"),
        announced.text);
    product_await_text(announced.text, "\n");
    buffer number = {0};
    require(file_read(announced.text, PATH_MAX, &number, NULL));
    setenv("DISPLAY", path_format(":%ld", strtol((char *)number.data, NULL, 10)).text, 1);
    unsetenv("WAYLAND_DISPLAY");
    buffer_free(&number);
    return server;
}
