// What a checkout offers besides the programs: scripts/arwic and scripts/watch, installing, and the example
// plugins.
#include <glob.h>
#include <signal.h>
#include <stdlib.h>

#include "common/base/files.h"
#include "tests/e2e/harness.h"

#define run(...) start_program(WORDS(__VA_ARGS__), NULL)

static void write_file(const char *name, const char *text) {
    require(file_replace_text_if_different(in_home(name), text, NULL));
}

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

static void each_installed_header_compiles_alone_and_plugins_in_c_and_cpp_link(void **state) {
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

    write_file(
        "plugin.cpp",
        "#include <common/bus/client.h>\n"
        "int main() {\n"
        "    bus_client *bus = bus_open(nullptr, nullptr);\n"
        "    bus_reply reply;\n"
        "    bus_call(bus, command_of(search_contracts, .text = phase_text(PHASE_WORLD)), NEVER, &reply);\n"
        "    bus_close(bus);\n"
        "}\n");
    output_of(run("sh", "-c", compile, "g++", prefix, "-std=c++20", "-Wall", "-Werror",
                  "-fsanitize=address,undefined", "-o", in_home("plugin"), in_home("plugin.cpp")));
    play_offline();
    output_of(run(in_home("plugin")));
    assert_string_equal(latest_state()->panel->search, "world");
}

static void the_library_exports_only_the_modules_of_its_headers(void **state) {
    (void)state;
    const char *names = output_of(run("nm", "--dynamic", "--defined-only", "--format=just-symbols",
                                      textf("%s/lib/libarwic-bus.so", BUILD_FOLDER)));
    assert_contains(names, "bus_open\n");
    assert_contains(names, "bus_phase_choice\n");
    outcome others = finish(start_program(
        WORDS("grep", "-vE", "^(arena|buffer|bus|choice|clock|failure|memory|message|record|state)_"),
        names));
    assert_string_equal(others.out, "");
}

// The checkout's build fails while statesvc/main.c says "broken", and otherwise gives a program that prints
// its arguments.
static void watch_restarts_on_each_save_and_outlives_a_broken_build(void **state) {
    (void)state;
    output_of(run("sh", "-c",
                  "mkdir -p \"$0\" && cd \"$0\" && mkdir -p common netd proto statesvc uiproc scripts "
                  "build/debug/bin && "
                  "cp \"$1\"/scripts/arwic \"$1\"/scripts/watch scripts && ln -s /bin/true scripts/packages "
                  "&& touch CMakeLists.txt",
                  in_home("checkout"), SOURCE_FOLDER));
    write_file("checkout/statesvc/main.c", "first");
    write_file("checkout/scripts/build",
               "#!/bin/sh\ncd \"${0%/*}/..\"\n! grep -q broken statesvc/main.c || exit 1\n"
               "printf '#!/bin/sh\\necho %s \"$@\"' \"$(cat statesvc/main.c)\" "
               ">\"build/$1/bin/arwic\"\nchmod +x \"build/$1/bin/arwic\"\n");
    output_of(run("chmod", "+x", in_home("checkout/scripts/build")));
    process watch = run("env", "ARWIC_BUILD=debug", in_home("checkout/scripts/watch"), "--instance", "x");
    await_text(watch.out_path, "first --instance x restart");
    await_text(watch.err_path, "waiting for a change");
    write_file("checkout/statesvc/main.c", "broken");
    await_text(watch.err_path, "the build failed");
    write_file("checkout/statesvc/main.c", "mended");
    await_text(watch.out_path, "mended --instance x restart");
    interrupt(watch, SIGTERM);
    eventually(processes_left() == 0);
}

static void the_python_plugin_selects_a_contract_that_changes(void **state) {
    (void)state;
    play_offline();
    process plugin = run("env", textf("ARWIC=%s", arwic_path()),
                         textf("%s/docs/examples/select_changed.py", SOURCE_FOLDER));
    // It sees only what happens once it has attached.
    const char *updates = "{\"type\":\"contract_update\",\"id\":7,\"stage\":2}\n";
    for (seconds deadline = clock_now() + WAIT_TIMEOUT; !*contents_of(plugin.out_path);
         pause_before_retry(deadline, "the plugin"))
        inject_lines(updates);
    inject_lines("{\"type\":\"contract_update\",\"id\":9,\"stage\":5}\n");
    await_text(plugin.out_path, "contract 9: stage 5\n");
    assert_int_equal(latest_state()->panel->selected, 9);
    arwic("stop");
    finish(plugin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        e2e_test(with_a_broken_build_an_instance_can_only_be_inspected_and_stopped),
        e2e_test(each_installed_header_compiles_alone_and_plugins_in_c_and_cpp_link),
        e2e_test(the_library_exports_only_the_modules_of_its_headers),
        e2e_test(watch_restarts_on_each_save_and_outlives_a_broken_build),
        e2e_test(the_python_plugin_selects_a_contract_that_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
