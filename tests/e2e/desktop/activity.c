#include "tests/e2e/desktop/activity.h"

#include <time.h>
#include <unistd.h>

enum { WATCH_MICROSECONDS = 500000 };
static const double IDLE_SHARE = 0.005, DRAWING_SHARE = 0.02; // of one core

void show_turning_figure(void) {
    play_practice();
    send_command(command_of(begin_creation, 0));
    send_command(command_of(show_page, .page = PAGE_APPEARANCE));
    send_command(command_of(turn_figure, .turn = TURN_CLOCKWISE));
}

static seconds processor_time(pid_t pid) {
    clockid_t id;
    struct timespec used;
    require(clock_getcpuclockid(pid, &id) == 0);
    require(clock_gettime(id, &used) == 0);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static double share_of_a_core(pid_t pid) {
    seconds began = clock_now(), used = processor_time(pid);
    usleep(WATCH_MICROSECONDS);
    return (processor_time(pid) - used) / (clock_now() - began);
}

bool is_drawing(process window) { return share_of_a_core(window.pid) > DRAWING_SHARE; }
bool is_idle(process window) { return share_of_a_core(window.pid) < IDLE_SHARE; }
