// A connection outlasts a long stop of the other two processes. This mostly sleeps.
#include <poll.h>
#include <signal.h>

#include "tests/e2e/window.h"

static void netd_alone_keeps_the_character_in_the_world(void **state) {
    (void)state;
    enum { PAUSE_MS = 90 * 1000 }; // a server drops a client that is silent for 60 s
    play_practice();
    create_and_enter("Wren");
    send_command(command_of(close_dialog, 0));
    pid_t statesvc = pid_of("statesvc"), uiproc = open_window(NULL).pid;
    uint32_t generation = latest_state()->connection->generation;

    kill(statesvc, SIGSTOP);
    see(.part = "state service is away");
    kill(uiproc, SIGSTOP);
    poll(NULL, 0, PAUSE_MS);
    kill(statesvc, SIGCONT);
    arwic("use", "Warden Maren");
    arwic("answer", "yes");
    assert_int_equal(latest_state()->connection->generation, generation);

    kill(uiproc, SIGCONT);
    see(.part = "Water for the Garden");
    see_no(.part = "state service is away");
}

int main(void) {
    const struct CMUnitTest tests[] = {e2e_test(netd_alone_keeps_the_character_in_the_world)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
