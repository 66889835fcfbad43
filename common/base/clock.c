#include "common/base/clock.h"

#include <time.h>

static seconds read_clock(clockid_t id) {
    struct timespec t;
    clock_gettime(id, &t);
    return (seconds)t.tv_sec + (seconds)t.tv_nsec / 1e9;
}

seconds clock_now(void) { return read_clock(CLOCK_BOOTTIME); }

seconds clock_wall(void) { return read_clock(CLOCK_REALTIME); }

int clock_poll_ms(seconds deadline) {
    if (deadline == NEVER) return -1;
    return (int)fmin(fmax(ceil((deadline - clock_now()) * 1000), 0), 1e9);
}
