// Time, in seconds.
#pragma once

#include <math.h>

typedef double seconds;

#define NEVER ((seconds)INFINITY)

// CLOCK_BOOTTIME: the same in every process, never stepped, and running while the machine is suspended.
seconds clock_now(void);

// Unix time, for what outlives a boot.
seconds clock_wall(void);

// The timeout that makes poll() return at `deadline`: rounded up, and -1 for NEVER.
int clock_poll_ms(seconds deadline);
