// The commands that show the running instance: in another window, or as a screenshot.
#include "scripts/cli/commands/window.h"

#include "scripts/cli/process.h"
#include "scripts/cli/remote.h"
#include "scripts/cli/supervisor/control.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"

enum { MAX_WORDS = COMMAND_MAX_OPTIONS + 4 };

static bool check_start(invocation *inv, failure *why) {
    unsigned skin;
    if (!invocation_option_choice(inv, "--skin", skin_kind_choice(), &skin, why)) return false;
    return instance_require_running(why);
}

// All windows show one session, so --character switches them all.
bool window_run(invocation *inv, failure *why) {
    if (!check_start(inv, why)) return false;
    if (invocation_has_option(inv, "--character")) {
        if (!remote_connect(inv, NULL, why)) return false;
        uint32_t session = bus_state(inv->bus)->connection->session;
        if (!remote_call(inv, command_of(select_session, .id = session), why)) return false;
    }
    const char *words[MAX_WORDS] = {0};
    invocation_pass_options_on(inv, words);
    control_offer_window();
    return process_exec("uiproc", words, why);
}

static bool run_screenshot(invocation *inv, failure *why) {
    bool of_recording = invocation_has_option(inv, "--recording");
    if (!of_recording && invocation_has_option(inv, "--until"))
        return usage_failed(inv, why, "--until needs --recording");
    if (!of_recording && !(check_start(inv, why) && remote_connect(inv, NULL, why))) return false;
    const char *words[MAX_WORDS] = {0};
    size_t count = invocation_pass_options_on(inv, words);
    words[count] = arena_format(&inv->memory, "--screenshot=%s", inv->arguments[0]);
    if (!of_recording)
        words[count + 1] =
            arena_format(&inv->memory, "--session=%u", bus_state(inv->bus)->connection->session);
    return process_exec("uiproc", words, why);
}

// clang-format off
static const command commands[] = {
    {"ui", .run = window_run,
     .summary = "Run another window on the running client, in the foreground.",
     .details = "If Arwic was only waiting for its last game to leave, it stays until this window is closed.",
     .options = {SKIN_OPTION}},
    {"screenshot", "FILE.png", .run = run_screenshot,
     .summary = "Render the current screen, or a recording's. Needs no display.",
     .details = "With --recording it needs nothing running, reads none of your settings, accounts or ledger, "
                "and gives the same bytes every time.",
     .options = {{"--recording", "FILE", "Show the end of this recording."},
                 {"--until", "LINE", "Or the moment after this line of it."},
                 {"--size", "WxH", "In pixels."},
                 {"--window", "main|overlay", "Which window to render; the main one by default."},
                 {"--scale", "X", "Of the contents, such as 1.5."},
                 SKIN_OPTION,
                 {"--elements", "FILE.json", "Also list each visible element with its text and rectangle."}}},
};
// clang-format on

const command_group window_commands = {"Running", commands, COUNT_OF(commands)};
