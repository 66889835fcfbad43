// The commands that start an instance or log one in.
#include <stdlib.h>

#include "scripts/cli/commands/demo.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/login.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/supervisor/launcher.h"

static bool has_display(void) {
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && x11[0]) || (wayland && wayland[0]);
}

static bool run_play(invocation *inv, failure *why) {
    bool headless = invocation_has_option(inv, "--headless");
    launch_plan plan = {.window = !headless && has_display()};
    if (!launch_plan_make(inv, &plan, why)) return false;
    if (!headless && !plan.window) print_note("arwic: there is no display, so this runs without a window");
    if (!invocation_has_option(inv, "--detach")) return launcher_run(inv, &plan, why);
    return launcher_start_detached(inv, &plan, LAUNCHER_OUTLIVES_PARENT, why) > 0;
}

static bool run_default(invocation *inv, failure *why) {
    if (has_display()) return run_play(inv, why);
    print_note(
        "arwic: there is no display, so this runs `arwic demo`; `arwic --help` lists the other commands");
    return demo_run(inv, why);
}

static bool run_login(invocation *inv, failure *why) {
    if (!invocation_has_option(inv, "--practice") && !invocation_has_option(inv, "--server"))
        return usage_failed(inv, why, "expected --practice or --server HOST[:PORT]");
    if (!login_check_options(inv, why)) return false;
    if (!remote_connect(inv, NULL, why)) return false;
    if (invocation_has_option(inv, "--practice"))
        return login_to_practice_realm(inv, invocation_option(inv, "--account"), why);
    const char *dat_dir = bus_state(inv->bus)->setup->dat_dir;
    if (invocation_has_option(inv, "--dat-dir"))
        dat_dir = game_data_check(inv, invocation_option(inv, "--dat-dir"), why);
    if (!dat_dir) return false;
    settings saved;
    login_command login;
    if (!settings_load(&saved, &inv->memory, why)) return false;
    if (!login_for_server(inv, dat_dir, &saved, &login, why)) return false;
    file_path folder = dat_folder_as_text(login.dat_dir);
    login.dat_dir = folder.text;
    return login_send(inv, &login, why);
}

// clang-format off
#define LOGIN_OPTIONS \
    {"--practice", NULL, "Log in to the practice realm, a small server that runs on this computer."}, \
    {"--server", "HOST[:PORT]", "Log in to this server (default port: 9000)."}, \
    {"--account", "NAME", "The account. Its password comes from a prompt or ARWIC_PASSWORD."}

static const command commands[] = {
    {"", .run = run_default,
     .summary = "Start on the login screen, where the practice realm is one click away.",
     .details = "With no display, run the demo.",
     .options = {SKIN_OPTION}},
    {"play", .run = run_play,
     .summary = "Start, and log in at once.",
     .details = "Runs until the window is closed, `arwic stop` or Ctrl-C, and restarts any process that "
                "dies. With --server, the game data is the folder given by --dat-dir or the settings, or is "
                "found in the usual Wine and Lutris places.",
     .options = {LOGIN_OPTIONS,
                 {"--offline", NULL, "Use no server, for injecting events."},
                 SKIN_OPTION,
                 {"--headless", NULL, "Open no window."},
                 {"--detach", NULL, "Run in the background, and return once the bus answers."}}},
    {"login", .run = run_login,
     .summary = "Log a running client in, as its login screen does.",
     .options = {LOGIN_OPTIONS}},
};
// clang-format on

const command_group play_commands = {"Running", commands, COUNT_OF(commands)};
