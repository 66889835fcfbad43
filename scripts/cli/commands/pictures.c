// `arwic map` and `arwic view`: the world as a picture.
#include <strings.h>

#include "common/rules/place_text.h"
#include "scripts/cli/game_data.h"
#include "scripts/cli/process.h"
#include "scripts/cli/remote.h"

static bool check_place(invocation *inv, const char *where, failure *why) {
    typed_place typed;
    if (place_text_parse(where, &typed, why)) return true;
    invocation_mark_usage_error(inv);
    return false;
}

// Has uiproc draw it: from the game data alone when `has_places`, and otherwise from the running session.
static bool draw(invocation *inv, const char *kind, const char *where, bool has_places, failure *why) {
    static const char *const passed_on[] = {"--size", "--scale", "--metres", "--from", "--to"};
    const char *words[COUNT_OF(passed_on) + 4] = {
        arena_format(&inv->memory, "--%s=%s", kind, invocation_option(inv, "--out"))};
    if (has_places) {
        file_path folder;
        if (!game_data_choose(inv, &folder, why)) return false;
        words[1] = arena_format(&inv->memory, "--dat-dir=%s", folder.text);
    } else {
        if (!remote_connect(inv, NULL, why)) return false;
        words[1] = arena_format(&inv->memory, "--session=%u", bus_state(inv->bus)->connection->session);
    }
    size_t count = 2;
    for (size_t i = 0; i < COUNT_OF(passed_on); i++) {
        if (!invocation_has_option(inv, passed_on[i])) continue;
        words[count] =
            arena_format(&inv->memory, "%s=%s", passed_on[i], invocation_option(inv, passed_on[i]));
        count++;
    }
    if (where) words[count] = arena_format(&inv->memory, "--place=%s", where);
    return process_exec("uiproc", words, why);
}

static bool run_map(invocation *inv, failure *why) {
    const char *where = inv->arguments[0];
    if (where && strcasecmp(where, "world") != 0 && !check_place(inv, where, why)) return false;
    return draw(inv, "map", where, where != NULL, why);
}

static bool run_view(invocation *inv, failure *why) {
    const char *from = invocation_option(inv, "--from"), *to = invocation_option(inv, "--to");
    if (!from != !to) {
        invocation_mark_usage_error(inv);
        return failed(why, "give both --from and --to, or neither");
    }
    if (from && !(check_place(inv, from, why) && check_place(inv, to, why))) return false;
    return draw(inv, "view", NULL, from != NULL, why);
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
    {"view", .run = run_view,
     .summary = "Draw the world in 3D as a picture. Needs no display.",
     .details = "It draws what the running client's character sees. With --from and --to, each a PLACE as for `go`, "
                "it needs nothing running. The picture is 60 degrees high.",
     .options = {{"--out", "FILE.png", "The picture to write.", .required = true},
                 {"--from", "PLACE", "Where the eye is."},
                 {"--to", "PLACE", "What it looks at."},
                 {"--size", "WxH", "In pixels; 1280x720 by default."}}},
};
// clang-format on

const command_group pictures_commands = {"Playing", commands, COUNT_OF(commands)};
