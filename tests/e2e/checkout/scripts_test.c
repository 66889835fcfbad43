// What a checkout offers besides the programs: scripts/arwic, and installing.
#include <glob.h>
#include <stdlib.h>

#include "tests/e2e/harness.h"

#define run(...) start_program(WORDS(__VA_ARGS__), NULL)

// A checkout that has built once, and no longer does. Gives its scripts/arwic.
static const char *make_broken_checkout(void) {
    const char *scripts = in_home("checkout/scripts"), *programs = in_home("checkout/build/release/bin");
    output_of(run("mkdir", "-p", scripts, programs));
    output_of(run("cp", textf("%s/scripts/arwic", SOURCE_FOLDER), scripts));
    output_of(run("ln", "-s", "/bin/false", textf("%s/build", scripts)));
    output_of(run("ln", "-s", arwic_path(), programs));
    return textf("%s/arwic", scripts);
}

static void with_a_broken_build_an_instance_can_only_be_inspected_and_stopped(void **state) {
    (void)state;
    const char *script = make_broken_checkout();
    setenv("ARWIC_INSTANCE", "stop", 1);
    play_offline();
    unsetenv("ARWIC_INSTANCE");
    expect_failure(run(script, "--instance", "stop", "restart", "netd"), 1, "the build failed");
    assert_contains(output_of(run(script, "--timeout", "60", "--instance=stop", "status")), "login");
    output_of(run(script, "--instance", "stop", "stop"));
    assert_int_equal(processes_left(), 0);
}

static void each_installed_header_compiles_alone_and_the_example_plugin_links(void **state) {
    (void)state;
    const char *prefix = in_home("prefix");
    output_of(run(CMAKE_PROGRAM, "--install", textf("%s/common/bus", BUILD_FOLDER), "--prefix", prefix));
    glob_t headers;
    require(glob(textf("%s/include/arwic/*/*/*.h", prefix), 0, NULL, &headers) == 0);
    const char *compile = "export PKG_CONFIG_PATH=\"$1/lib/pkgconfig:$PKG_CONFIG_PATH\"; shift;"
                          "\"$0\" \"$@\" $(pkg-config --cflags --libs arwic-bus)";
    for (size_t i = 0; i < headers.gl_pathc; i++)
        output_of(run("sh", "-c", compile, COMPILER, prefix, "-fsyntax-only", headers.gl_pathv[i]));
    globfree(&headers);
    output_of(run("sh", "-c", compile, COMPILER, prefix, "-fsanitize=address,undefined", "-o",
                  in_home("plugin"), textf("%s/docs/examples/watch_contracts.c", SOURCE_FOLDER)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(with_a_broken_build_an_instance_can_only_be_inspected_and_stopped),
        e2e_test(each_installed_header_compiles_alone_and_the_example_plugin_links),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
