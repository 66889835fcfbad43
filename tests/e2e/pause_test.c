// The connection survives while statesvc and uiproc are stopped. With --slow, they stay stopped for longer
// than a server waits for a silent client.
#include <poll.h>
#include <signal.h>

#include "tests/e2e/window.h"

enum { SLOW_PAUSE_MS = 90 * 1000 }; // a server drops a client that is silent for 60 s

static void stop_and_continue(int pause_ms) {
    play_practice();
    create_and_enter("Wren");
    send_command(command_of(close_dialog, 0));
    pid_t statesvc = pid_of("statesvc"), uiproc = open_window(NULL).pid;
    uint32_t generation = latest_state()->connection->generation;

    send_signal(statesvc, SIGSTOP);
    see(.part = "state service is away");
    send_signal(uiproc, SIGSTOP);
    poll(NULL, 0, pause_ms);
    send_signal(statesvc, SIGCONT);
    arwic("use", "Warden Maren");
    arwic("answer", "yes");
    assert_int_equal(latest_state()->connection->generation, generation);

    send_signal(uiproc, SIGCONT);
    see(.part = "Water for the Garden");
    see_no(.part = "state service is away");
}

static void play_goes_on_after_statesvc_and_uiproc_are_stopped(void **state) {
    (void)state;
    stop_and_continue(0);
}

static void netd_alone_keeps_the_character_in_the_world(void **state) {
    (void)state;
    stop_and_continue(SLOW_PAUSE_MS);
}

int main(int argc, char **argv) {
    const struct CMUnitTest quick[] = {e2e_test(play_goes_on_after_statesvc_and_uiproc_are_stopped)};
    const struct CMUnitTest slow[] = {e2e_test(netd_alone_keeps_the_character_in_the_world)};
    if (argc > 1 && strcmp(argv[1], "--slow") == 0) return cmocka_run_group_tests(slow, NULL, NULL);
    return cmocka_run_group_tests(quick, NULL, NULL);
}
