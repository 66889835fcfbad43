// For benchmarks that open a window.
#pragma once

#include <sys/types.h>

// Starts an Xvfb and points DISPLAY at it. End it with product_stop.
pid_t display_start(void);
