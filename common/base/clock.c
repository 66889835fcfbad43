#include "common/base/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static seconds read_clock(clockid_t id) {
    struct timespec t;
    clock_gettime(id, &t);
    return (seconds)t.tv_sec + (seconds)t.tv_nsec / 1e9;
}

seconds clock_now(void) { return read_clock(CLOCK_BOOTTIME); }

seconds clock_wall(void) { return read_clock(CLOCK_REALTIME); }

static seconds pinned_boot_time = NAN;

seconds clock_boot_time(void) {
    return isnan(pinned_boot_time) ? clock_wall() - clock_now() : pinned_boot_time;
}

void clock_pin_calendar(seconds boot_time, int utc_offset) {
    char zone[32];
    int size = abs(utc_offset);
    snprintf(zone, sizeof zone, "LOCAL%c%d:%02d:%02d", utc_offset > 0 ? '-' : '+', size / 3600,
             size / 60 % 60, size % 60);
    setenv("TZ", zone, 1);
    tzset();
    pinned_boot_time = boot_time;
}

int clock_poll_ms(seconds deadline) {
    if (deadline == NEVER) return -1;
    return (int)fmin(fmax(ceil((deadline - clock_now()) * 1000), 0), 1e9);
}
