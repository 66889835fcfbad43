// The commands that show the running instance: in another window, or as a screenshot.
#include "scripts/cli/commands/window.h"

#include "scripts/cli/process.h"
#include "scripts/cli/supervisor/control.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"

// Runs uiproc in place of this process, passing on the command's own options. `screenshot` may be NULL.
static bool exec_uiproc(invocation *inv, const char *screenshot, failure *why) {
    unsigned skin;
    if (!invocation_option_choice(inv, "--skin", skin_kind_choice(), &skin, why)) return false;
    if (!instance_require_running(why)) return false;
    const char *arguments[COMMAND_MAX_OPTIONS + 2] = {0};
    size_t count = 0;
    for (const option_spec *option = inv->command->options; option->name; option++) {
        if (!invocation_has_option(inv, option->name)) continue;
        arguments[count] =
            arena_format(&inv->memory, "%s=%s", option->name, invocation_option(inv, option->name));
        count++;
    }
    if (screenshot) arguments[count] = arena_format(&inv->memory, "--screenshot=%s", screenshot);
    if (!screenshot) control_offer_window();
    return process_exec("uiproc", arguments, why);
}

bool window_run(invocation *inv, failure *why) { return exec_uiproc(inv, NULL, why); }

static bool run_screenshot(invocation *inv, failure *why) { return exec_uiproc(inv, inv->arguments[0], why); }

// clang-format off
static const command commands[] = {
    {"ui", .run = window_run,
     .summary = "Run another window on the running client, in the foreground.",
     .details = "If Arwic was only waiting for its last game to leave, it stays until this window is closed.",
     .options = {SKIN_OPTION}},
    {"screenshot", "FILE.png", .run = run_screenshot,
     .summary = "Render the current screen. Needs no display.",
     .options = {{"--size", "WxH", "In pixels."},
                 {"--window", "main|overlay", "Which window to render; the main one by default."},
                 {"--scale", "X", "Of the contents, such as 1.5."},
                 SKIN_OPTION,
                 {"--elements", "FILE.json", "Also list each visible element with its text and rectangle."}}},
};
// clang-format on

const command_group window_commands = {"Running", commands, COUNT_OF(commands)};
