// `arwic map`: a map as a picture.
#include <strings.h>

#include "common/rules/place_text.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/process.h"
#include "scripts/cli/remote.h"

static bool check_place(invocation *inv, const char *where, failure *why) {
    typed_place typed;
    if (strcasecmp(where, "world") == 0 || place_text_parse(where, &typed, why)) return true;
    invocation_mark_usage_error(inv);
    return false;
}

static bool run_map(invocation *inv, failure *why) {
    static const char *const passed_on[] = {"--size", "--scale", "--metres"};
    const char *where = inv->arguments[0], *words[COUNT_OF(passed_on) + 4] = {0};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(passed_on); i++) {
        if (!invocation_has_option(inv, passed_on[i])) continue;
        words[count] =
            arena_format(&inv->memory, "%s=%s", passed_on[i], invocation_option(inv, passed_on[i]));
        count++;
    }
    words[count] = arena_format(&inv->memory, "--map=%s", invocation_option(inv, "--out"));
    if (where) {
        file_path folder;
        if (!check_place(inv, where, why) || !game_data_choose(inv, &folder, why)) return false;
        words[count + 1] = arena_format(&inv->memory, "--place=%s", where);
        words[count + 2] = arena_format(&inv->memory, "--dat-dir=%s", folder.text);
    } else {
        if (!remote_connect(inv, NULL, why)) return false;
        words[count + 1] =
            arena_format(&inv->memory, "--session=%u", bus_state(inv->bus)->connection->session);
    }
    return process_exec("uiproc", words, why);
}

// clang-format off
static const command commands[] = {
    {"map", "[PLACE|world...]", .run = run_map,
     .summary = "Draw a map as a picture. Needs no display.",
     .details = "With a PLACE, as for `go`, or with `world`, it needs nothing running. Otherwise it draws what the "
                "running client's map shows.",
     .options = {{"--out", "FILE.png", "The picture to write.", .required = true},
                 {"--size", "WxH", "In pixels; 1024x1024 by default."},
                 {"--metres", "M", "How far it is from the picture's left to its right."},
                 {"--scale", "X", "Of the labels and lines, such as 2."}}},
};
// clang-format on

const command_group map_commands = {"Playing", commands, COUNT_OF(commands)};
