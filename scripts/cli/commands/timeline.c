// The command that opens the timeline. The program `timeline` does the work, since it needs Vulkan.
#include "scripts/cli/display.h"
#include "scripts/cli/process.h"

static bool run_timeline(invocation *inv, failure *why) {
    bool has_window = !invocation_has_option(inv, "--save") && !invocation_has_option(inv, "--screenshot");
    if (has_window && !display_exists())
        return failed(why, "there is no display to open a window on; --screenshot and --save need none");
    const char *words[COMMAND_MAX_OPTIONS + 3] = {0};
    size_t count = invocation_pass_options_on(inv, words);
    if (inv->argument_count) words[count] = arena_format(&inv->memory, "--file=%s", inv->arguments[0]);
    return process_exec("timeline", words, why);
}

// clang-format off
static const command commands[] = {
    {"timeline", "[FILE|-]", .run = run_timeline,
     .summary = "Step through a recording, a report or a capture, and cut a test from it.",
     .details = "With no file it opens the running instance's journal. It shows each entry's fields, what it "
                "changed and the screen at that moment. A saved range starts with the state before it, so it "
                "stands alone.",
     .options = {{"--at", "LINE", "Open at this line."},
                 {"--filter", "TEXT", "List only the entries with these words; -WORD leaves out a type."},
                 {"--from", "LINE", "The range starts with this line."},
                 {"--until", "LINE", "The range ends with this line."},
                 {"--save", "FILE", "Save the range, with no window."},
                 FORCE_OPTION,
                 {"--screenshot", "FILE.png", "Draw the timeline there, with no window."},
                 {"--elements", "FILE.json", "List what is on the screen."}}},
};
// clang-format on

const command_group timeline_commands = {"Testing and inspecting", commands, COUNT_OF(commands)};
