// The commands that start an instance or log one in.
#include "scripts/cli/commands/demo.h"
#include "scripts/cli/commands/window.h"
#include "scripts/cli/display.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/login.h"
#include "scripts/cli/print.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/supervisor/control.h"
#include "scripts/cli/supervisor/launcher_process.h"

static bool run_play(invocation *inv, failure *why) {
    bool detach = invocation_has_option(inv, "--detach");
    launch_plan plan = {.window = display_is_wanted(inv),
                        .purpose = invocation_has_option(inv, "--offline") ? LAUNCH_OFFLINE : LAUNCH_PLAY};
    launcher_process launcher;
    if (invocation_has_option(inv, "--start-in-dungeon")) {
        if (!invocation_has_option(inv, "--practice") || invocation_has_option(inv, "--dat-dir"))
            return usage_failed(inv, why, "--start-in-dungeon needs --practice, on the sample data");
        plan.realm_option = "--start-in-dungeon";
    }
    if (!launch_plan_make(inv, &plan, why)) return false;
    display_note_absence(inv);
    if (!launcher_process_start(&launcher, inv, &plan, detach ? LAUNCHER_DETACHED : LAUNCHER_FOREGROUND, why))
        return false;
    if (detach) return launcher_process_await_start(&launcher, inv, why);
    return launcher_process_wait(&launcher, inv, why);
}

static bool run_default(invocation *inv, failure *why) {
    if (display_exists())
        return control_ask_status(inv->deadline).lingering ? window_run(inv, why) : run_play(inv, why);
    print_note(
        "arwic: there is no display, so this runs `arwic demo`; `arwic --help` lists the other commands");
    return demo_run(inv, why);
}

static bool run_login(invocation *inv, failure *why) {
    if (!invocation_has_option(inv, "--practice") && !invocation_has_option(inv, "--server"))
        return usage_failed(inv, why, "expected --practice or --server SERVER");
    if (!login_check_options(inv, why)) return false;
    if (!remote_attach(inv, NULL, why)) return false;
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
    {"--server", "SERVER", "Log in to this server: a name from `arwic servers`, or HOST[:PORT]."}, \
    {"--account", "NAME", "The account. Its password comes from ARWIC_PASSWORD, the keyring or a prompt."}, \
    {"--remember-password", NULL, "Keep the password in the desktop's keyring, if the login succeeds."}

static const command commands[] = {
    {"", .run = run_default,
     .summary = "Start on the login screen, where the practice realm is one click away.",
     .details = "With no display, run the demo. If Arwic is still relaying a game, bring its window back.",
     .options = {SKIN_OPTION}},
    {"play", .run = run_play,
     .summary = "Start, and log in at once.",
     .details = "Runs until the window is closed, `arwic stop` or Ctrl-C, and restarts any process that "
                "dies. With --server, the game data is the folder given by --dat-dir or the settings, or is "
                "found in the usual Wine and Lutris places.",
     .options = {LOGIN_OPTIONS,
                 {"--start-in-dungeon", NULL, "With --practice: start new characters in its dungeon, as real ones do."},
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
