#include "tests/e2e/desktop/activity.h"

#include <unistd.h>

enum { WATCH_MICROSECONDS = 500000 };
static const double IDLE_SHARE = 0.005, DRAWING_SHARE = 0.02; // of one core

void show_turning_figure(void) {
    play_practice();
    send_command(command_of(begin_creation, 0));
    send_command(command_of(show_page, .page = PAGE_APPEARANCE));
    send_command(command_of(turn_figure, .turn = TURN_CLOCKWISE));
}

static double share_of_a_core(pid_t pid) {
    seconds began = clock_now(), used = processor_time(pid);
    usleep(WATCH_MICROSECONDS);
    return (processor_time(pid) - used) / (clock_now() - began);
}

bool is_drawing(process window) { return share_of_a_core(window.pid) > DRAWING_SHARE; }
bool is_idle(process window) { return share_of_a_core(window.pid) < IDLE_SHARE; }
