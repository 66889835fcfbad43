// The example plugin, on the shared bus library.
#include <signal.h>

#include "tests/e2e/harness.h"

static void it_prints_contract_changes_across_a_restart_of_statesvc(void **state) {
    (void)state;
    play_offline();
    inject_lines("{\"type\":\"contract_update\",\"id\":7,\"stage\":2}\n");
    file_path example = path_of_program("../examples/watch_contracts");
    process plugin = start_program(WORDS(example.text), NULL);
    await_text(plugin.out_path, "contract 7: stage 2\n");
    arwic("restart", "statesvc");
    inject_lines("{\"type\":\"contract_update\",\"id\":7,\"stage\":5}\n");
    await_text(plugin.out_path, "stage 5\n");
    inject_lines("{\"type\":\"contract_update\",\"id\":7,\"removed\":true}\n");
    await_text(plugin.out_path, "gone\n");
    assert_string_equal(interrupt(plugin, SIGTERM).out,
                        "contract 7: stage 2\ncontract 7: stage 5\ncontract 7: gone\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {e2e_test(it_prints_contract_changes_across_a_restart_of_statesvc)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
