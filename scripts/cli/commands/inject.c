// The command that puts a recording on the bus.
#include "common/base/files.h"
#include "scripts/cli/injection.h"
#include "scripts/cli/live_guard.h"
#include "scripts/cli/supervisor/instance_lifecycle.h"

static void show_checking(void *p, size_t bytes) { progress_show(p, "Checking", bytes >> 20, " MB"); }

static bool choose_range(invocation *inv, uint32_t from, uint32_t until, injection_desc *desc, failure *why) {
    recording *r = desc->recording;
    desc->from = from ? recording_count_through(r, from - 1) : 0;
    desc->until = recording_count_through(r, until);
    if (!invocation_has_option(inv, "--until") && !invocation_has_option(inv, "--to-end"))
        desc->until = recording_count_in_play(r);
    if (desc->from >= desc->until && (from || until != UINT32_MAX))
        return failed(why, "it has no event or command among those lines");
    for (size_t i = desc->from; i < desc->until; i++)
        if (r->entries.items[i].is_input)
            return failed(
                why,
                "line %u works the window, which `arwic test` and `arwic screenshot --recording` do; "
                "--until %u stops before it",
                r->entries.items[i].line, r->entries.items[i].line - 1);
    return true;
}

static bool run_inject(invocation *inv, failure *why) {
    recording r;
    progress shown = progress_begin();
    injection_desc desc = {.recording = &r, .progress = &shown};
    uint32_t from = 0, until = UINT32_MAX;
    if (!invocation_option_positive(inv, "--speed", &desc.speed, why) ||
        !invocation_option_u32(inv, "--from", &from, why) ||
        !invocation_option_u32(inv, "--until", &until, why))
        return false;
    if (from > until) return usage_failed(inv, why, "--from %u comes after --until %u", from, until);
    if (!instance_require_running(why)) return false;
    const char *path = inv->arguments[0];
    bool done = recording_open(&r, path, show_checking, &shown, why);
    progress_clear(&shown);
    invocation_restart_timeout(inv);
    if (done && !(choose_range(inv, from, until, &desc, why) && injection_run(inv, &desc, why)))
        done = failed(why, "%s: %s", file_display_name(path), why->text);
    recording_close(&r);
    return done;
}

// clang-format off
static const command commands[] = {
    {"inject", "FILE|-", .run = run_inject,
     .summary = "Put recorded or hand-written events on the bus.",
     .details = "The whole file is checked before any of it is applied, and countdowns read as they did at "
                "its end. It fails if a line written by hand is refused or ignored. A line needs only its "
                "type and the fields that matter:\n"
                "{\"type\": \"contract_update\", \"id\": 1, \"stage\": 3, \"repeats_in\": 90}",
     .options = {SPEED_OPTION,
                 {"--from", "LINE", "Leave out the lines before this one."},
                 {"--until", "LINE", "Stop after this line."},
                 {"--to-end", NULL, "Also apply the `arwic stop` that ended the recording."},
                 INTO_LIVE_OPTION}},
};
// clang-format on

const command_group inject_commands = {"Testing and inspecting", commands, COUNT_OF(commands)};
