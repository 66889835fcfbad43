// Time, in seconds.
#pragma once

#include <math.h>

typedef double seconds;

#define NEVER ((seconds)INFINITY)

// CLOCK_BOOTTIME: the same in every process, never stepped, and running while the machine is suspended.
seconds clock_now(void);

// Unix time, for what outlives a boot.
seconds clock_wall(void);

// The Unix time at which clock_now() read 0, for showing a stamp as a date.
seconds clock_boot_time(void);

// Has clock_boot_time and the local time zone be a recording's, in this process. The offset is east of
// Greenwich.
void clock_pin_calendar(seconds boot_time, int utc_offset);

// The timeout that makes poll() return at `deadline`: rounded up, and -1 for NEVER.
int clock_poll_ms(seconds deadline);
